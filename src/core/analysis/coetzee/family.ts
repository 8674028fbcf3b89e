/** The parameter sets that share one average learning curve: Coetzee 2014, Section 6. */
import { clamp } from '../../math/clamp.ts';
import { logistic, logit } from '../../math/logistic.ts';
import { condition, predictCorrect, transition } from '../../hmm/filter.ts';
import type { ByParameter } from './design.ts';

/** A = (1 − slip − guess)(1 − prior): how far below its ceiling the average curve starts. */
export function curveGap({ prior, guess, slip }: ByParameter): number {
  return (1 - slip - guess) * (1 - prior);
}

/** The share of right answers at each step, averaged over students. */
export function learningCurve(values: ByParameter, steps: number): number[] {
  const { learn, slip } = values;
  return Array.from({ length: steps }, (_, t) => 1 - slip - curveGap(values) * (1 - learn) ** t);
}

/** The highest prior in the family. Beyond it, guess would have to leave [0, 1]. */
export function highestPrior(values: ByParameter): number {
  const gap = curveGap(values);
  return gap === 0 ? 1 : 1 - gap / (gap > 0 ? 1 - values.slip : -values.slip);
}

/** The member of the family that has the given prior, from 0 to `highestPrior`. */
export function familyMember(values: ByParameter, prior: number): ByParameter {
  const gap = curveGap(values);
  const guess = 1 - values.slip - (gap === 0 ? 0 : gap / (1 - prior));
  return { ...values, prior, guess: clamp(guess, 0, 1) };
}

/**
 * The chance of a sequence, and the chance of knowing the skill before it and after each answer.
 * Those end before any answer that is impossible.
 */
export function followSequence(
  { prior, learn, guess, slip }: ByParameter,
  answers: readonly number[],
): { probability: number; mastery: number[] } {
  let belief = logit(prior);
  let probability = 1;
  const mastery = [prior];
  for (const correct of answers) {
    const right = predictCorrect(belief, guess, slip);
    probability *= correct ? right : 1 - right;
    if (probability === 0) break;
    belief = transition(condition(belief, correct, guess, slip), learn);
    mastery.push(logistic(belief));
  }
  return { probability, mastery };
}

/** Every sequence of the given length, from all wrong to all right. */
export function allSequences(steps: number): number[][] {
  return Array.from({ length: 2 ** steps }, (_, pattern) =>
    Array.from({ length: steps }, (__, t) => (pattern >> (steps - 1 - t)) & 1),
  );
}
