/**
 * Knowledge tracing, one answer at a time (Corbett & Anderson 1995). A belief is the log-odds that
 * the skill is known, because on a long streak the probability rounds to 1 and could never come back.
 */
import { logistic } from '../math/logistic.ts';

/** The chance of a right answer. */
export function predictCorrect(belief: number, guess: number, slip: number): number {
  return guess + (1 - slip - guess) * logistic(belief);
}

/** Bayes' rule. An answer that the parameters hold impossible leaves the belief as it was. */
export function condition(belief: number, correct: number, guess: number, slip: number): number {
  const posterior = belief + Math.log(correct ? (1 - slip) / guess : slip / (1 - guess));
  return Number.isNaN(posterior) ? belief : posterior;
}

/** One chance to learn or forget: P(known) becomes P(known) (1 − forget) + P(unknown) learn. */
export function transition(belief: number, learn: number, forget = 0): number {
  const logKnown = Math.min(belief, 0);
  const logUnknown = Math.min(-belief, 0);
  return (
    logMixture(logKnown, 1 - forget, logUnknown, learn) -
    logMixture(logKnown, forget, logUnknown, 1 - learn)
  );
}

/** ln(a·eˣ + b·eʸ) for x, y ≤ 0, of which one is 0. A lone term keeps its exponent. */
function logMixture(x: number, a: number, y: number, b: number): number {
  if (a === 0) return y + Math.log(b);
  if (b === 0) return x + Math.log(a);
  return Math.log(a * Math.exp(x) + b * Math.exp(y));
}
