/**
 * θ is integrated by the trapezoid rule on a lattice of each student's own, which covers only their
 * posterior and halves its spacing as that narrows. For a normal posterior the relative error is
 * about 2 exp(−2π² sd² / spacing²), so a student with 100,000 answers needs no more nodes than one
 * with 10.
 */

export const WIDEST_SPACING = 0.5;
/** The largest second difference of the log posterior, (spacing / sd)², that a lattice may show. */
export const MAX_CURVATURE = 1.5;
/** A lattice this large is not refined: only a step-like curve could ask for more. */
export const MAX_NODES = 200;
/** A lattice ends where the posterior has fallen to this share of its maximum. */
export const EDGE_WEIGHT = 1e-7;
/** Curvature is ignored where the posterior is below this share of its maximum. */
const BULK_WEIGHT = 1e-3;

const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

export function logPrior(theta: number): number {
  return -0.5 * theta * theta - LOG_ROOT_TWO_PI;
}

/** The largest second difference of the log weights from `from` to before `to`, in their bulk. */
export function curvatureOf(
  weights: ArrayLike<number>,
  from: number,
  to: number,
  largest: number,
): number {
  let most = 1;
  for (let i = from + 1; i < to - 1; i++) {
    if (weights[i] < BULK_WEIGHT * largest) continue;
    const sides = weights[i - 1] * weights[i + 1];
    if (weights[i] * weights[i] > most * sides) most = (weights[i] * weights[i]) / sides;
  }
  return Math.log(most);
}
