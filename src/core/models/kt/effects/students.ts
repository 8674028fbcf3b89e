/** Following and simulating one student. hmm/level-filter.ts is the same filter, made for fitting. */
import type { Design } from '../../../data/dataset.ts';
import { condition, predictCorrect, transition } from '../../../hmm/filter.ts';
import { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP } from '../../../hmm/values.ts';
import type { Parameters } from '../../../inference/parameters.ts';
import { logistic } from '../../../math/logistic.ts';
import { bernoulli, drawIndex, randomIndex, type Random } from '../../../math/random.ts';
import { LEAST_PROBABILITY, LEAST_WEIGHT } from '../../../math/underflow.ts';
import type { Population } from '../../../hmm/level-filter.ts';
import type { Learner, Tracer } from '../../base/model.ts';
import { historyEffect, layoutOf, populationOf, readEffects } from './effects.ts';
import { covariatesOf, gapSituation, History, type Skills } from './history.ts';
import type { Structure } from './terms.ts';

/** Stands for the item of a skill that is asked about before it is met. */
const NO_ITEM = -1;

/** A model's values on one design. */
export interface Course extends Population, Skills {
  readonly skills: number;
  /** Of the parameter in `column`, at level 0. */
  logOdds(student: number, column: number, skill: number, item: number, situation: number): number;
}

export function courseOf(structure: Structure, design: Design, parameters: Parameters): Course {
  const layout = layoutOf(design);
  const effects = readEffects(structure, design, layout, parameters);
  const covariates = new Map<number, number[]>();
  return {
    ...populationOf(structure, effects),
    skills: layout.keys.skill.length,
    skillOf: layout.skillOf,
    skillsOf: layout.skillsOf,
    logOdds(student, column, skill, item, situation) {
      let x = covariates.get(situation);
      if (!x) covariates.set(situation, (x = covariatesOf(situation)));
      return (
        effects.skill[skill * SIZE + column] +
        effects.group[layout.groupOf[student] * SIZE + column] +
        (item === NO_ITEM ? 0 : effects.item[item * SIZE + column]) +
        historyEffect(effects, column, x)
      );
    },
  };
}

/** A skill's last answer. The learning and forgetting since then depend on how long ago it was. */
interface Met {
  readonly item: number;
  readonly step: number;
}

/** For each level, just before an answer to `item`. Beliefs are log-odds. */
interface Outlook extends Record<'beliefs' | 'guess' | 'slip' | 'chances', readonly number[]> {
  readonly item: number;
}

export function levelTracer(course: Course, student: number): Required<Tracer> {
  const { skillOf, shifts, drift, memory } = course;
  const [weights, past] = [[...course.weights], [...course.weights]];
  const met = new Map<number, Met & { readonly beliefs: readonly number[] }>();
  const history = new History(course);
  let step = 0;

  function byLevel(column: number, skill: number, item: number, situation: number): number[] {
    const logOdds = course.logOdds(student, column, skill, item, situation);
    return weights.map((_, n) => logOdds + shifts[n * SIZE + column]);
  }
  function beliefsOf(skill: number, item: number, steps?: number): number[] {
    const last = met.get(skill);
    if (!last) return byLevel(PRIOR, skill, item, 0);
    const gap = gapSituation(steps ?? step - last.step);
    const learn = byLevel(LEARN, skill, last.item, gap);
    const forget = byLevel(FORGET, skill, last.item, gap);
    return last.beliefs.map((belief, n) =>
      transition(belief, logistic(learn[n]), logistic(forget[n])),
    );
  }
  /** Kept from `predict` for the `update` that follows it. */
  let outlook: Outlook | undefined;
  function outlookOf(item: number): Outlook {
    if (outlook?.item === item) return outlook;
    const situation = history.situationOf(item);
    const guess = byLevel(GUESS, skillOf[item], item, situation).map(logistic);
    const slip = byLevel(SLIP, skillOf[item], item, situation).map(logistic);
    const beliefs = beliefsOf(skillOf[item], item);
    const chances = beliefs.map((belief, n) => predictCorrect(belief, guess[n], slip[n]));
    return (outlook = { item, beliefs, guess, slip, chances });
  }
  const mean = (values: readonly number[]): number =>
    Math.min(
      values.reduce((sum, value, n) => sum + weights[n] * value, 0),
      1,
    );

  return {
    predict: (item) => mean(outlookOf(item).chances),
    update(item, correct) {
      const { beliefs, guess, slip, chances } = outlookOf(item);
      outlook = undefined;
      const after = beliefs.map((belief, n) => condition(belief, correct, guess[n], slip[n]));
      met.set(skillOf[item], { item, step: step++, beliefs: after });
      history.record(item, correct);
      const total = chances.reduce(
        (sum, p, n) => sum + (weights[n] *= (correct ? p : 1 - p) + LEAST_PROBABILITY),
        0,
      );
      for (let n = 0; n < weights.length; n++) {
        // The floor lets a level that a long run ruled out come back.
        const posterior = Math.max(weights[n] / total, LEAST_WEIGHT);
        past[n] += (posterior - past[n]) / (memory + step);
        weights[n] = posterior + drift * (past[n] - posterior);
      }
    },
    // As of the skill's last practice, so that it does not fade while the student works on others.
    mastery: (skill) => mean(beliefsOf(skill, NO_ITEM, 1).map(logistic)),
    ready: (item) => mean(outlookOf(item).beliefs.map(logistic)),
  };
}

/** `level` is the one that the student had at their last answer. */
export function levelLearner(
  course: Course,
  student: number,
  random: Random,
): Learner & { level(): number } {
  const { skillOf, shifts, weights, drift, memory } = course;
  let level = drawIndex(random, weights);
  const levels: number[] = [];
  // A skill's next move is drawn ahead, as a uniform number that its chance is compared with.
  const draws = Array.from({ length: course.skills }, () => random());
  const met = new Map<number, Met & { readonly known: boolean }>();
  const history = new History(course);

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
  return {
    answer(item) {
      const skill = skillOf[item];
      const known = knows(skill, item);
      const luck = chance(known ? SLIP : GUESS, skill, item, history.situationOf(item));
      const correct = Number(known) ^ bernoulli(random, luck);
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
    knows: (skill) => knows(skill),
    level: () => levels.at(-1) ?? level,
  };
}
