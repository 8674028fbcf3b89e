/** Arrays indexed by mastery pattern, of which only the patterns within a mask of skills are in use. */
import { TINY } from '../../../math/underflow.ts';

/** Extends values over the patterns of `from` to those of `to`, whose other skills do not matter. */
export function widen(values: Float64Array, from: number, to: number): void {
  for (let s = to; s > 0; s = (s - 1) & to) values[s] = values[s & from];
}

/** Sums a distribution over the patterns of `from` into those of the fewer skills in `to`. */
export function narrow(values: Float64Array, from: number, to: number): void {
  for (let s = from; s > 0; s = (s - 1) & from) if (s & ~to) values[s & to] += values[s];
}

/** Divides by the largest value and returns its logarithm, or NaN if the least is too small. */
export function rescale(values: Float64Array, mask: number): number {
  let most = values[0];
  let least = most;
  for (let s = mask; s > 0; s = (s - 1) & mask) {
    if (values[s] > most) most = values[s];
    if (values[s] < least) least = values[s];
  }
  for (let s = mask; s > 0; s = (s - 1) & mask) values[s] /= most;
  values[0] /= most;
  return least >= TINY * most ? Math.log(most) : NaN;
}
