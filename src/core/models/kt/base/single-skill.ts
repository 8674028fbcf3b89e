/** A student in the models where each answer depends on one hidden state: its skill set's. */
import type { Design } from '../../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../../data/qmatrix.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import { bernoulli, type Random } from '../../../math/random.ts';
import type { Switches } from '../../../inference/types.ts';
import type { Learner, Model, Tracer } from '../../base/model.ts';
import type { Parameters } from '../../../inference/parameters.ts';
import { condition, predictCorrect, transition } from '../../../hmm/filter.ts';
import type { PerName } from '../../../hmm/values.ts';

/** Stands for the item before a sequence's first. */
export const NO_ITEM = -1;

/** One student's value of a parameter, at an answer to `item` that follows one to `previous`. */
export type ValueAt = (skill: number, item: number, previous: number) => number;
/** `prior` is read with the skill alone. */
export type HmmValues = PerName<ValueAt>;

/** @param sets The result of `combineSkills`. */
function hmmTracer(sets: QMatrix, values: HmmValues): Required<Tracer> {
  const states = new Map<number, { belief: number; previous: number }>();
  const stateOf = (skill: number): { belief: number; previous: number } => {
    let state = states.get(skill);
    if (state) return state;
    state = { belief: logit(values.prior(skill, NO_ITEM, NO_ITEM)), previous: NO_ITEM };
    states.set(skill, state);
    return state;
  };
  const mastery = (skill: number): number => logistic(stateOf(skill).belief);
  return {
    predict(item) {
      const skill = sets.skillsOf[item][0];
      const { belief, previous } = stateOf(skill);
      const guess = values.guess(skill, item, previous);
      return predictCorrect(belief, guess, values.slip(skill, item, previous));
    },
    update(item, correct) {
      const skill = sets.skillsOf[item][0];
      const state = stateOf(skill);
      const { belief, previous } = state;
      const guess = values.guess(skill, item, previous);
      const seen = condition(belief, correct, guess, values.slip(skill, item, previous));
      const learn = values.learn(skill, item, previous);
      state.belief = transition(seen, learn, values.forget(skill, item, previous));
      state.previous = item;
    },
    mastery,
    ready: (item) => mastery(sets.skillsOf[item][0]),
  };
}

function hmmLearner(
  sets: QMatrix,
  values: HmmValues,
  random: Random,
): Required<Omit<Learner, 'drawn' | 'chance'>> {
  const known = sets.skills.map((_, k) => bernoulli(random, values.prior(k, NO_ITEM, NO_ITEM)));
  const previous = sets.skills.map(() => NO_ITEM);
  return {
    answer(item) {
      const skill = sets.skillsOf[item][0];
      const happens = (value: ValueAt): 0 | 1 =>
        bernoulli(random, value(skill, item, previous[skill]));
      const correct = known[skill] ? 1 - happens(values.slip) : happens(values.guess);
      known[skill] ^= happens(known[skill] ? values.forget : values.learn);
      previous[skill] = item;
      return correct;
    },
    knows: (skill) => known[skill] === 1,
  };
}

/** The parts of a catalogue entry that follow from each student's values. */
export function hmmModel(
  read: (
    design: Design,
    sets: QMatrix,
    parameters: Parameters,
    switches: Switches,
  ) => (student: number) => HmmValues,
): Pick<Model, 'tracks' | 'tracer' | 'learner'> {
  return {
    tracks: 'skill sets',
    tracer(design, parameters, switches) {
      const sets = combineSkills(design.q);
      const valuesOf = read(design, sets, parameters, switches);
      return (student) => hmmTracer(sets, valuesOf(student));
    },
    learner(design, parameters, switches) {
      const sets = combineSkills(design.q);
      const valuesOf = read(design, sets, parameters, switches);
      return (student, random) => hmmLearner(sets, valuesOf(student), random);
    },
  };
}
