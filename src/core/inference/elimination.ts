/**
 * Exact variances where most values, such as students' proficiencies, are linked only through a few
 * shared ones. Their part of the information is diagonal, so one product with a vector of ones gives
 * all of it, and each shared value takes one more.
 */
import { arrowhead } from './arrowhead.ts';
import type { Uncertainty } from './covariance.ts';
import type { Information } from './information.ts';

export function byElimination(
  { prior, times }: Information,
  own: readonly number[],
  shared: readonly number[],
): Uncertainty {
  const sumOfColumns = (members: readonly number[]): Float64Array => {
    const ones = new Float64Array(prior.length);
    for (const at of members) ones[at] = 1;
    return times(ones);
  };
  const diagonal = sumOfColumns(own);
  const columns = shared.map((at) => sumOfColumns([at]));
  const inverse = arrowhead(own.length, 1, shared.length, (n, matrix) => {
    matrix[0] = diagonal[own[n]];
    columns.forEach((column, s) => {
      const row = (1 + s) * (1 + shared.length);
      matrix[row] = column[own[n]];
      // The shared values' own part goes in once.
      if (n === 0) shared.forEach((at, r) => (matrix[row + 1 + r] = column[at]));
    });
  });
  const [variance, fromPrior] = [0, 1].map(() => new Float64Array(prior.length));
  [...own, ...shared].forEach((at, i) => {
    const moments = inverse.momentsOf(i);
    variance[at] = moments.variance;
    moments.withShared.forEach((covariance, s) => {
      fromPrior[at] += covariance ** 2 * prior[shared[s]];
      if (i < own.length) fromPrior[shared[s]] += covariance ** 2 * prior[at];
    });
    // The priors of the other unlinked values add next to nothing.
    if (i < own.length) fromPrior[at] += moments.variance ** 2 * prior[at];
  });
  return { variance, fromPrior };
}
