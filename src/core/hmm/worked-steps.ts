/** One student on one skill, with every intermediate number kept for showing. */
import { logistic, logit } from '../math/logistic.ts';
import { bernoulli, createRandom } from '../math/random.ts';
import { condition, predictCorrect, transition } from './filter.ts';
import type { PerName } from './values.ts';

export type SkillValues = PerName<number>;

export interface WorkedStep {
  readonly correct: number;
  /** The chance that the skill is known before the answer. */
  readonly before: number;
  /** 1 − `before`, which keeps its digits where `before` rounds to 1. */
  readonly doubt: number;
  /** The chance of a right answer. */
  readonly prediction: number;
  /** Set where the values rule this answer out, so that it leaves the belief as it was. */
  readonly impossible: boolean;
  /** The chance that the skill is known, given the answer. */
  readonly seen: number;
  /** The same after the chance to learn or forget. */
  readonly after: number;
}

export function workSteps(values: SkillValues, answers: readonly number[]): WorkedStep[] {
  const { prior, learn, guess, slip, forget } = values;
  let belief = logit(prior);
  return answers.map((correct) => {
    const before = belief;
    const seen = condition(before, correct, guess, slip);
    belief = transition(seen, learn, forget);
    const [ifKnown, ifUnknown] = correct ? [1 - slip, guess] : [slip, 1 - guess];
    return {
      correct,
      before: logistic(before),
      doubt: logistic(-before),
      prediction: predictCorrect(before, guess, slip),
      impossible: logistic(before) * ifKnown + logistic(-before) * ifUnknown === 0,
      seen: logistic(seen),
      after: logistic(belief),
    };
  });
}

export interface PlayedStudent {
  readonly answers: readonly number[];
  /** Whether the skill was truly known at each answer, and lastly after them all. */
  readonly known: readonly boolean[];
}

/** The draws do not depend on the values, so a small change in them changes few answers. */
export function playStudent(
  values: SkillValues,
  steps: number,
  seed: number,
  student: number,
): PlayedStudent {
  const random = createRandom(seed, student);
  const happens = (chance: number): boolean => bernoulli(random, chance) === 1;
  const known = [happens(values.prior)];
  const answers = Array.from({ length: steps }, (_, t) => {
    const correct = Number(known[t] ? !happens(values.slip) : happens(values.guess));
    known.push(known[t] ? !happens(values.forget) : happens(values.learn));
    return correct;
  });
  return { answers, known };
}
