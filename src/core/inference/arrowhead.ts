/**
 * The inverse of an information matrix made of small blocks, such as skills, that are linked only
 * through a few shared values. Eliminating the blocks leaves their Schur complement, so the work is
 * linear in their number. A vector lists each block's values in turn, and then the shared ones.
 */
import { cholesky, inverseFrom } from '../math/cholesky.ts';
import { addScaled, dot } from '../math/vectors.ts';

export interface Arrowhead {
  solve(vector: Float64Array): Float64Array;
  /** A value's variance, and its covariance with each shared value. */
  momentsOf(index: number): { variance: number; withShared: Float64Array };
}

/**
 * @param fill Adds a block's terms to the lower triangle of a matrix of zeros: its `own` values
 *   first, and then the `shared` ones.
 */
export function arrowhead(
  blocks: number,
  own: number,
  shared: number,
  fill: (block: number, matrix: Float64Array) => void,
): Arrowhead {
  const size = own + shared;
  const matrix = new Float64Array(size * size);
  const complement = new Float64Array(shared * shared);
  const inverses: Float64Array[] = [];
  /** For each block's values: how far each falls when each shared value rises by one. */
  const links = new Float64Array(blocks * own * shared);
  for (let block = 0; block < blocks; block++) {
    fill(block, matrix.fill(0));
    const inverse = (inverses[block] = invert(matrix, size, own));
    for (let s = 0; s < shared; s++) {
      const row = (own + s) * size;
      for (let i = 0; i < own; i++) {
        let link = 0;
        for (let j = 0; j < own; j++) link += inverse[i * own + j] * matrix[row + j];
        links[(block * own + i) * shared + s] = link;
      }
      for (let r = 0; r <= s; r++) {
        let left = matrix[row + own + r];
        for (let i = 0; i < own; i++)
          left -= matrix[row + i] * links[(block * own + i) * shared + r];
        complement[s * shared + r] += left;
      }
    }
  }
  const covariance = invert(complement, shared, shared);
  const first = blocks * own;
  const linkOf = Array.from({ length: first }, (_, i) => rowOf(links, i, shared));
  return {
    solve(vector) {
      const left = vector.slice(first);
      linkOf.forEach((link, i) => addScaled(left, -vector[i], link));
      const common = times(covariance, left);
      const solution = new Float64Array(vector.length);
      inverses.forEach((inverse, b) =>
        solution.set(times(inverse, rowOf(vector, b, own)), b * own),
      );
      linkOf.forEach((link, i) => (solution[i] -= dot(link, common)));
      solution.set(common, first);
      return solution;
    },
    momentsOf(index) {
      if (index >= first) {
        const withShared = rowOf(covariance, index - first, shared);
        return { variance: withShared[index - first], withShared };
      }
      const withShared = times(covariance, linkOf[index], -1);
      const within = inverses[Math.floor(index / own)][(index % own) * (own + 1)];
      return { variance: within - dot(linkOf[index], withShared), withShared };
    },
  };
}

function rowOf(matrix: Float64Array, row: number, width: number): Float64Array {
  return matrix.subarray(row * width, (row + 1) * width);
}

function times(matrix: Float64Array, vector: Float64Array, factor = 1): Float64Array {
  const product = new Float64Array(vector.length);
  for (let i = 0, at = 0; i < vector.length; i++) {
    let sum = 0;
    for (let j = 0; j < vector.length; j++) sum += matrix[at++] * vector[j];
    product[i] = factor * sum;
  }
  return product;
}

/** Of the top left `size` rows and columns of a lower triangle. A ridge outweighs any round-off. */
export function invert(lower: Float64Array, width: number, size: number): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let ridge = 1e-12; ridge < 1e12; ridge *= 100) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++)
        matrix[i * size + j] = matrix[j * size + i] = lower[i * width + j];
      matrix[i * size + i] = lower[i * width + i] * (1 + ridge) + ridge;
    }
    const factor = cholesky(matrix, size);
    if (factor) return inverseFrom(factor, size);
  }
  throw new Error('The information matrix is not finite.');
}
