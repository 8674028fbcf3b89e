/** The limits that keep long products of probabilities within the range of a double, 1e±308. */
import { clamp } from './clamp.ts';

/**
 * A running product is rescaled, or moved into its logarithm, once it leaves the range from `TINY`
 * to `HUGE`. Three numbers from that range can be multiplied without underflow or overflow.
 */
export const HUGE = 1e100;
export const LOG_HUGE = Math.log(HUGE);

/** Also the floor of a weight or a belief, so that later answers can still revive it. */
export const TINY = 1 / HUGE;

/** A product that is never rescaled is taken in logarithms instead, if it could fall below this. */
export const LEAST_PRODUCT = 1e-280;

/**
 * The floor of a weight or of odds in KT's filters. It decides how soon a belief returns after a run
 * of hundreds of answers, so changing it changes the predictions of saved parameters.
 */
export const LEAST_WEIGHT = 1e-150;

/** Stands in for a probability of 0, so that impossible answers have a finite log-likelihood. */
export const LEAST_PROBABILITY = 1e-30;

/** Added to a divisor that may be 0, which turns 0 / 0 into 0 without a branch. */
export const LEAST_DIVISOR = 1e-300;

/** Keeps inference defined when an answer turns up that the parameters hold impossible. */
export function offEdges(probability: number): number {
  return clamp(probability, 1e-13, 1 - 1e-13);
}

/** ln(1 − learn), kept finite. */
export function logStayOf(learn: number): number {
  return Math.log1p(-Math.min(learn, offEdges(1)));
}

/** The logarithm of a long product, at the cost of one `Math.log` each time it nears overflow or underflow. */
export class LogProduct {
  private sum = 0;
  private product = 1;

  times(factor: number): void {
    this.product *= factor;
    if (this.product < HUGE && this.product > TINY) return;
    this.sum += Math.log(this.product);
    this.product = 1;
  }

  log(): number {
    return this.sum + Math.log(this.product);
  }
}
