/** Plain EM (Baum–Welch), for the paper's protocol and for showing EM's path. */
import type { Expectation } from '../../hmm/tree-forward-backward.ts';
import { SIZE } from '../../hmm/values.ts';

/** Coetzee 2014, Section 3. */
const PAPER_TOLERANCE = 1e-12;

const counts = new Float64Array(2 * SIZE);

/** Moves `values` until an iteration gains less than the paper's tolerance. Says whether one did. */
export function runEm(expect: Expectation, values: Float64Array, iterations: number): boolean {
  for (let iteration = 0; iteration < iterations; iteration++) {
    expect(values, counts);
    // The gain in log-likelihood is taken as score × step = Σ trials × step² / p(1 − p). At this
    // tolerance, the difference of two log-likelihoods would be lost in rounding.
    let gain = 0;
    for (let j = 0; j < 4; j++) {
      const trials = counts[2 * j] + counts[2 * j + 1];
      const before = values[j];
      if (trials > 0) values[j] = counts[2 * j + 1] / trials;
      const step = values[j] - before;
      if (gain < PAPER_TOLERANCE && step !== 0) {
        gain += (trials * step * step) / (before * (1 - before));
      }
    }
    if (gain < PAPER_TOLERANCE) return true;
  }
  return false;
}
