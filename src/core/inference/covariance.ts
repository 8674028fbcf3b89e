/** Inverting the information, whole or in blocks. */
import { createRandom } from '../math/random.ts';
import { cholesky, inverseFrom } from '../math/cholesky.ts';
import type { Information } from './information.ts';

const MOST_PRIOR_MULTIPLE = 1e4;

/** The inverse of the information among a few working values. */
export interface CovarianceBlock {
  readonly members: readonly number[];
  readonly covariance: Float64Array;
  /** The part of the inverted matrix's diagonal that did not come from the answers. */
  readonly prior: Float64Array;
}

/**
 * The inverse of each group's diagonal block of the information H. The groups of a batch are probed
 * together, by products of H with random signs (Bekas, Kokiopoulou & Saad 2007). That is exact for
 * one group or for groups that do not interact, and otherwise estimates each block without bias.
 */
export function covarianceBlocks(
  information: Information,
  groups: readonly (readonly number[])[],
  batches = 1,
): CovarianceBlock[] {
  const { prior } = information;
  const random = createRandom(0);
  const matrices = groups.map((group) => new Float64Array(group.length ** 2));
  for (let batch = 0; batch < batches; batch++) {
    for (let slot = 0; ; slot++) {
      const probed = [...groups.keys()].filter(
        (g) => g % batches === batch && slot < groups[g].length,
      );
      if (probed.length === 0) break;
      const signs = new Float64Array(prior.length);
      for (const g of probed) signs[groups[g][slot]] = random() < 0.5 ? -1 : 1;
      const product = information.times(signs);
      for (const g of probed) {
        const group = groups[g];
        const row = group.map((at) => signs[group[slot]] * product[at]);
        matrices[g].set(row, slot * group.length);
      }
    }
  }
  return groups.map((members, g) => invert(information, members, matrices[g]));
}

/**
 * A value at an active bound is treated as independent of the others. Where the likelihood is not
 * concave, the priors' precisions are tripled until half of them make the matrix positive definite.
 */
function invert(
  information: Information,
  members: readonly number[],
  matrix: Float64Array,
): CovarianceBlock {
  const size = members.length;
  const prior = Float64Array.from(members, (at) => information.prior[at]);
  members.forEach((at, i) => {
    if (!information.pinned[at]) return;
    const own = Math.max(matrix[i * size + i], prior[i]);
    for (let j = 0; j < size; j++) matrix[i * size + j] = matrix[j * size + i] = i === j ? own : 0;
  });
  const factorWith = (multiple: number): Float64Array | undefined => {
    const shifted = matrix.slice();
    prior.forEach((precision, i) => (shifted[i * size + i] += (multiple - 1) * precision));
    return cholesky(shifted, size);
  };
  for (let multiple = 1; multiple < MOST_PRIOR_MULTIPLE; multiple *= 3) {
    const factor = factorWith(multiple / 2) && factorWith(multiple);
    if (factor)
      return {
        members,
        covariance: inverseFrom(factor, size),
        prior: prior.map((p) => p * multiple),
      };
  }
  // No usable curvature: the priors alone are left, which marks every value as undetermined.
  const covariance = new Float64Array(size * size);
  prior.forEach((precision, i) => (covariance[i * size + i] = 1 / precision));
  return { members, covariance, prior };
}

export function timesBlocks(
  blocks: readonly CovarianceBlock[],
  vector: Float64Array,
): Float64Array {
  const product = new Float64Array(vector.length);
  for (const { members, covariance } of blocks) {
    for (let i = 0, at = 0; i < members.length; i++) {
      for (const member of members) product[members[i]] += covariance[at++] * vector[member];
    }
  }
  return product;
}

export interface Uncertainty {
  readonly variance: Float64Array;
  /** The diagonal of Σ P Σ, for covariance Σ and prior precision P: the priors' part of each variance. */
  readonly fromPrior: Float64Array;
  /** Set where conjugate gradients ran out of steps, so that some variances may be too small. */
  readonly rough?: boolean;
  /** The whole covariance matrix, where it was worked out. */
  readonly whole?: CovarianceBlock;
}

/** A value in no block keeps its prior's variance. */
export function withinBlocks(
  blocks: readonly CovarianceBlock[],
  information: Information,
): Uncertainty {
  const variance = information.prior.map((precision) => 1 / precision);
  const fromPrior = variance.slice();
  for (const { members, covariance, prior } of blocks) {
    members.forEach((at, i) => {
      const row = covariance.subarray(i * members.length, (i + 1) * members.length);
      variance[at] = row[i];
      fromPrior[at] = row.reduce((sum, c, j) => sum + c * c * prior[j], 0);
    });
  }
  return { variance, fromPrior };
}
