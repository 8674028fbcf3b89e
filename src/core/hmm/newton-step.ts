/**
 * Steps for Newton's method in at most SIZE dimensions. Matrices have a row length of SIZE. A whole
 * fit can take a few microseconds, so the factorisations are written out and allocate nothing.
 */
import { scratch } from '../math/scratch.ts';
import { SIZE } from './values.ts';

/** A curvature smaller than this counts as flat. */
const FLAT = 1e-7;

const work = scratch(SIZE * SIZE);
const axes = scratch(SIZE * SIZE);

/**
 * Solves matrix·x = vector by Gaussian elimination, with entry `held` of x kept at 0. Returns false, leaving
 * x undefined, unless the matrix is positive definite.
 */
export function solve(
  n: number,
  matrix: readonly number[],
  vector: readonly number[],
  held: number,
  x: number[],
): boolean {
  load(n, matrix, held);
  for (let a = 0; a < n; a++) x[a] = a === held ? 0 : vector[a];
  for (let a = 0; a < n; a++) {
    const pivot = work[SIZE * a + a];
    if (!(pivot > FLAT)) return false;
    for (let b = a + 1; b < n; b++) {
      const factor = work[SIZE * a + b] / pivot;
      for (let c = b; c < n; c++) work[SIZE * b + c] -= factor * work[SIZE * a + c];
      x[b] -= factor * x[a];
    }
  }
  for (let a = n - 1; a >= 0; a--) {
    for (let b = a + 1; b < n; b++) x[a] -= work[SIZE * a + b] * x[b];
    x[a] /= work[SIZE * a + a];
  }
  return true;
}

/**
 * Maximises g·s − ½ sᵀCs, for any symmetric C, over steps s of at most `radius` along each of C's
 * eigenvectors. Along one with eigenvalue λ, the step is slope / λ cut to the radius, or the whole
 * radius if λ < 0, which leaves a saddle point. Returns the predicted gain.
 */
export function boundedStep(
  n: number,
  curvature: readonly number[],
  gradient: readonly number[],
  held: number,
  radius: number,
  step: number[],
): number {
  load(n, curvature, held);
  diagonalise(n);
  for (let a = 0; a < n; a++) step[a] = 0;
  let gain = 0;
  for (let axis = 0; axis < n; axis++) {
    const eigenvalue = work[SIZE * axis + axis];
    let slope = 0;
    for (let a = 0; a < n; a++) if (a !== held) slope += axes[SIZE * axis + a] * gradient[a];
    const reach =
      eigenvalue < -FLAT ? radius : Math.min(radius, Math.abs(slope) / Math.max(eigenvalue, FLAT));
    const length = slope < 0 ? -reach : reach;
    gain += length * (slope - 0.5 * eigenvalue * length);
    for (let a = 0; a < n; a++) step[a] += length * axes[SIZE * axis + a];
  }
  return gain;
}

function load(n: number, matrix: readonly number[], held: number): void {
  for (let a = 0; a < n; a++) {
    for (let b = 0; b < n; b++) {
      work[SIZE * a + b] = a === held || b === held ? Number(a === b) : matrix[SIZE * a + b];
    }
  }
}

/**
 * The cyclic Jacobi method (Golub & Van Loan 2013, Section 8.5), to the low accuracy that a step
 * needs. It leaves the eigenvalues on `work`'s diagonal, and the eigenvectors in the rows of `axes`.
 */
function diagonalise(n: number): void {
  for (let a = 0; a < n; a++) for (let b = 0; b < n; b++) axes[SIZE * a + b] = a === b ? 1 : 0;
  for (let sweep = 0, turned = true; turned && sweep < 12; sweep++) {
    turned = false;
    for (let a = 0; a < n; a++) {
      for (let b = a + 1; b < n; b++) {
        const off = work[SIZE * a + b];
        if (off * off <= 1e-4 * Math.abs(work[SIZE * a + a] * work[SIZE * b + b]) + 1e-24) continue;
        rotate(n, a, b);
        turned = true;
      }
    }
  }
}

function rotate(n: number, a: number, b: number): void {
  const off = work[SIZE * a + b];
  const cotTwice = (work[SIZE * b + b] - work[SIZE * a + a]) / (2 * off);
  const tan = (cotTwice < 0 ? -1 : 1) / (Math.abs(cotTwice) + Math.sqrt(cotTwice * cotTwice + 1));
  const cos = 1 / Math.sqrt(tan * tan + 1);
  const sin = tan * cos;
  work[SIZE * a + a] -= tan * off;
  work[SIZE * b + b] += tan * off;
  work[SIZE * a + b] = work[SIZE * b + a] = 0;
  for (let c = 0; c < n; c++) {
    const first = axes[SIZE * a + c];
    axes[SIZE * a + c] = cos * first - sin * axes[SIZE * b + c];
    axes[SIZE * b + c] = sin * first + cos * axes[SIZE * b + c];
    if (c === a || c === b) continue;
    const upper = work[SIZE * a + c];
    work[SIZE * a + c] = work[SIZE * c + a] = cos * upper - sin * work[SIZE * b + c];
    work[SIZE * b + c] = work[SIZE * c + b] = sin * upper + cos * work[SIZE * b + c];
  }
}
