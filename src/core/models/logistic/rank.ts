import { crossProducts, type DesignMatrix } from './design-matrix.ts';

/** A column is aliased once the earlier ones leave less than this share of its sum of squares. */
const ALIASED = 1e-9;
/** Beyond this many columns in use, all count. The elimination takes their cube in time. */
const MOST_COLUMNS = 3000;

/**
 * How many weights the answers can tell apart, which is what R's `glm` counts for AIC: the rank of
 * the first `width` columns, by Gaussian elimination on XᵀX. With `start`, each student has a
 * constant of their own too, and those are eliminated first.
 */
export function rankOf(matrix: DesignMatrix, width: number, start?: Int32Array): number {
  const { first, column, level } = matrix;
  const used = [...new Set(column.subarray(0, first.at(-1)))].filter((at) => at < width);
  const [size, students] = [used.length, start ? start.length - 1 : 0];
  if (size > MOST_COLUMNS) return size + students;
  const placeOf = Array.from({ length: width + students }, () => -1);
  used.forEach((at, place) => (placeOf[at] = place));
  const gram = crossProducts(matrix, new Float64Array(first.length - 1).fill(1), placeOf, size);
  const squares = used.map((_, x) => gram[x * size + x]);
  for (let n = 0; start && n < students; n++) {
    const sums = new Map<number, number>();
    for (let at = first[start[n]]; at < first[start[n + 1]]; at++) {
      const x = placeOf[column[at]];
      if (x >= 0) sums.set(x, (sums.get(x) ?? 0) + level[at]);
    }
    for (const [x, one] of sums) {
      for (const [y, other] of sums)
        gram[x * size + y] -= (one * other) / (start[n + 1] - start[n]);
    }
  }
  let rank = students;
  for (let x = 0; x < size; x++) {
    const pivot = gram[x * size + x];
    if (pivot <= ALIASED * squares[x]) continue;
    rank++;
    for (let y = x + 1; y < size; y++) {
      const factor = gram[x * size + y] / pivot;
      if (factor !== 0)
        for (let z = y; z < size; z++) gram[y * size + z] -= factor * gram[x * size + z];
    }
  }
  return rank;
}
