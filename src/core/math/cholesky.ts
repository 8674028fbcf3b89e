/** Dense symmetric matrices, row by row. Every inner loop is a dot product along two rows. */

/** Of `length` entries from x[from] and y[to]. Four sums keep the processor from waiting on one. */
export function dotAlong(
  x: Float64Array,
  from: number,
  y: Float64Array,
  to: number,
  length: number,
): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    first += x[from + i] * y[to + i];
    second += x[from + i + 1] * y[to + i + 1];
    third += x[from + i + 2] * y[to + i + 2];
    fourth += x[from + i + 3] * y[to + i + 3];
  }
  for (; i < length; i++) first += x[from + i] * y[to + i];
  return first + second + third + fourth;
}

/** The lower Cholesky factor of a matrix's symmetric part, or undefined if that is not positive definite. */
export function cholesky(matrix: Float64Array, size: number): Float64Array | undefined {
  const factor = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const symmetric = (matrix[i * size + j] + matrix[j * size + i]) / 2;
      const entry = symmetric - dotAlong(factor, i * size, factor, j * size, j);
      if (j === i && !(entry > 0)) return undefined;
      factor[i * size + j] = j === i ? Math.sqrt(entry) : entry / factor[j * size + j];
    }
  }
  return factor;
}

/** The inverse of a matrix, from its Cholesky factor, in O(size³). */
export function inverseFrom(lower: Float64Array, size: number): Float64Array {
  // The factor's inverse, transposed.
  const upper = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    for (let i = j; i < size; i++) {
      const earlier = dotAlong(lower, i * size + j, upper, j * size + j, i - j);
      upper[j * size + i] = (Number(i === j) - earlier) / lower[i * size + i];
    }
  }
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const entry = dotAlong(upper, i * size + i, upper, j * size + i, size - i);
      inverse[i * size + j] = inverse[j * size + i] = entry;
    }
  }
  return inverse;
}
