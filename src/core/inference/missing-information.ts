/** Louis's (1982) missing information, where θ is summed over nodes. */
import { dotAlong } from '../math/cholesky.ts';

/**
 * Subtracts the covariance of a student's score s(θ), over their posterior of θ, from the lower
 * triangle of `matrix`, which is size × size.
 *
 * @param places The rows of the values that the student's answers bear on, ascending.
 * @param scores s(θ), by place × nodes + node. It is left at 0.
 * @param students How many share the posterior `weights`.
 */
export function subtractCovariance(
  matrix: Float64Array,
  size: number,
  places: Int32Array,
  scores: Float64Array,
  weights: Float64Array,
  students = 1,
): void {
  const nodes = weights.length;
  const roots = weights.map((weight) => Math.sqrt(students * weight));
  for (let i = 0; i < places.length; i++) {
    // A row becomes √w(θ) × (s(θ) − E s), so that a covariance is the dot product of two rows.
    const row = places[i] * nodes;
    const mean = dotAlong(scores, row, weights, 0, nodes);
    for (let g = 0; g < nodes; g++) scores[row + g] = roots[g] * (scores[row + g] - mean);
    for (let j = 0; j <= i; j++) {
      matrix[places[i] * size + places[j]] -= dotAlong(
        scores,
        row,
        scores,
        places[j] * nodes,
        nodes,
      );
    }
  }
  for (const place of places) scores.fill(0, place * nodes, (place + 1) * nodes);
}

/** Copies the lower triangle over the upper. */
export function mirror(matrix: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) matrix[j * size + i] = matrix[i * size + j];
  }
}
