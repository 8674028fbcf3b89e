/** Following and simulating one student. hmm/level-filter.ts is the same filter, made for fitting. */
import type { Design } from '../../../data/dataset.ts';
import { condition, predictCorrect, transition } from '../../../hmm/filter.ts';
import { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP } from '../../../hmm/values.ts';
import type { Parameters } from '../../../inference/parameters.ts';
import { logistic } from '../../../math/logistic.ts';
import { bernoulli, drawIndex, randomIndex, type Random } from '../../../math/random.ts';
import { LEAST_PROBABILITY, LEAST_WEIGHT } from '../../../math/underflow.ts';
import { dot, sumOf } from '../../../math/vectors.ts';
import type { Population } from '../../../hmm/level-filter.ts';
import type { Learner, Tracer } from '../../model.ts';
import { layoutOf, populationOf, readEffects, situationEffects } from './effects.ts';
import { gapSituation, History } from './history.ts';
import type { Structure } from './terms.ts';

/** Stands for the item of a skill that is asked about before it is met. */
const NO_ITEM = -1;

/** A model's values on one design. */
export interface Course extends Population {
  readonly skills: number;
  readonly skillOf: Int32Array;
  /** Of the parameter in `column`, at level 0. */
  logOdds(student: number, column: number, skill: number, item: number, situation: number): number;
}

export function courseOf(structure: Structure, design: Design, parameters: Parameters): Course {
  const layout = layoutOf(design);
  const effects = readEffects(structure, design, layout, parameters);
  const situations = new Map<number, number[]>();
  return {
    ...populationOf(structure, effects),
    skills: layout.keys.skill?.length ?? 0,
    skillOf: layout.skillOf,
    logOdds(student, column, skill, item, situation) {
      const added = situations.get(situation) ?? situationEffects(effects, situation);
      situations.set(situation, added);
      return (
        effects.skill[skill * SIZE + column] +
        effects.group[layout.groupOf[student] * SIZE + column] +
        (item === NO_ITEM ? 0 : effects.item[item * SIZE + column]) +
        added[column]
      );
    },
  };
}

/** A skill's last answer. The learning and forgetting since then depend on how long ago it was. */
interface Met {
  readonly item: number;
  readonly step: number;
}

export function levelTracer(course: Course, student: number): Required<Tracer> {
  const { skillOf, shifts, drift, memory } = course;
  const [weights, past] = [course.weights.slice(), course.weights.slice()];
  const met = new Map<number, Met & { readonly beliefs: Float64Array }>();
  const history = new History();
  let step = 0;

  const byLevel = (column: number, skill: number, item: number, at: number): Float64Array => {
    const logOdds = course.logOdds(student, column, skill, item, at);
    return weights.map((_, n) => logOdds + shifts[n * SIZE + column]);
  };
  function beliefsOf(skill: number, item: number): Float64Array {
    const last = met.get(skill);
    if (!last) return byLevel(PRIOR, skill, item, 0);
    const gap = gapSituation(step - last.step);
    const [learn, forget] = [LEARN, FORGET].map((column) => byLevel(column, skill, last.item, gap));
    return last.beliefs.map((belief, n) =>
      transition(belief, logistic(learn[n]), logistic(forget[n])),
    );
  }
  function lookAt(item: number): Record<'beliefs' | 'guess' | 'slip' | 'chances', Float64Array> {
    const [guess, slip] = [GUESS, SLIP].map((column) =>
      byLevel(column, skillOf[item], item, history.situationOf(item)).map(logistic),
    );
    const beliefs = beliefsOf(skillOf[item], item);
    const chances = beliefs.map((belief, n) => predictCorrect(belief, guess[n], slip[n]));
    return { beliefs, guess, slip, chances };
  }
  let seen: (ReturnType<typeof lookAt> & Met) | undefined;
  function outlookOf(item: number): ReturnType<typeof lookAt> {
    if (seen?.item !== item || seen.step !== step) seen = { ...lookAt(item), item, step };
    return seen;
  }
  const mean = (values: Float64Array): number => Math.min(dot(weights, values), 1);

  return {
    predict: (item) => mean(outlookOf(item).chances),
    update(item, correct) {
      const { beliefs, guess, slip, chances } = outlookOf(item);
      const after = beliefs.map((belief, n) => condition(belief, correct, guess[n], slip[n]));
      met.set(skillOf[item], { item, step: step++, beliefs: after });
      history.record(item, correct);
      chances.forEach((p, n) => (weights[n] *= (correct ? p : 1 - p) + LEAST_PROBABILITY));
      const total = sumOf(weights);
      for (let n = 0; n < weights.length; n++) {
        // The floor lets a level that a long run ruled out come back.
        const posterior = Math.max(weights[n] / total, LEAST_WEIGHT);
        past[n] += (posterior - past[n]) / (memory + step);
        weights[n] = posterior + drift * (past[n] - posterior);
      }
    },
    mastery: (skill) => mean(beliefsOf(skill, NO_ITEM).map(logistic)),
    ready: (item) => mean(outlookOf(item).beliefs.map(logistic)),
  };
}

/** `level` is the one that the student had at their last answer. */
export function levelLearner(
  course: Course,
  student: number,
  random: Random,
): Required<Omit<Learner, 'drawn'>> & { level(): number } {
  const { skillOf, shifts, weights, drift, memory } = course;
  let level = drawIndex(random, weights);
  const levels: number[] = [];
  // A skill's next move is drawn ahead, as a uniform number that its chance is compared with.
  const draws = Array.from({ length: course.skills }, () => random());
  const met = new Map<number, Met & { readonly known: boolean }>();
  const history = new History();

  const chance = (column: number, skill: number, item: number, situation: number): number =>
    logistic(
      course.logOdds(student, column, skill, item, situation) + shifts[level * SIZE + column],
    );
  function knows(skill: number, item = NO_ITEM): boolean {
    const last = met.get(skill);
    if (!last) return draws[skill] < chance(PRIOR, skill, item, 0);
    const gap = gapSituation(levels.length - last.step);
    return last.known !== draws[skill] < chance(last.known ? FORGET : LEARN, skill, last.item, gap);
  }
  const luck = (known: boolean, item: number): number =>
    chance(known ? SLIP : GUESS, skillOf[item], item, history.situationOf(item));
  return {
    answer(item) {
      const skill = skillOf[item];
      const known = knows(skill, item);
      const correct = Number(known) ^ bernoulli(random, luck(known, item));
      met.set(skill, { item, step: levels.push(level) - 1, known });
      draws[skill] = random();
      history.record(item, correct);
      if (drift > 0 && bernoulli(random, drift)) {
        level = bernoulli(random, memory / (memory + levels.length))
          ? drawIndex(random, weights)
          : levels[randomIndex(random, levels.length)];
      }
      return correct;
    },
    chance(item) {
      const known = knows(skillOf[item], item);
      return known ? 1 - luck(known, item) : luck(known, item);
    },
    knows: (skill) => knows(skill),
    level: () => levels.at(-1) ?? level,
  };
}
