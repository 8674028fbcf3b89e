import { Z_95 } from '../../math/proportion.ts';
import type { Moments } from '../../math/quadrature.ts';
import type { Estimate } from '../../inference/types.ts';
import { proficiency } from '../../inference/specs.ts';

/** A posterior that keeps this much of the prior's variance has learned next to nothing. */
const UNDETERMINED_VARIANCE = 0.85;

/**
 * Posterior means with 95% intervals. The class itself sets the origin and the unit of θ, so the
 * sampling errors of its mean and sd, 1 / N and θ² / 2N, are added as far as the answers count.
 */
export function proficiencyEstimates(
  students: readonly string[],
  posteriors: readonly Moments[],
): Estimate[] {
  return posteriors.map(({ mean, variance }, n) => {
    const total =
      variance + (Math.max(1 - variance, 0) * (1 + (mean * mean) / 2)) / students.length;
    const half = Z_95 * Math.sqrt(total);
    return {
      name: proficiency.name,
      of: students[n],
      estimate: mean,
      low: mean - half,
      high: mean + half,
      ...(total > UNDETERMINED_VARIANCE && { undetermined: true }),
    };
  });
}
