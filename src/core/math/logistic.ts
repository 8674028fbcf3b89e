export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** Past these log-odds, a chance rounds to 1. */
export const CERTAIN = 37;

export function logit(p: number): number {
  return Math.log(p / (1 - p));
}

/** ln(1 + eˣ) without overflow. ln logistic(x) is −softplus(−x). */
export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}

/** The factor that brings the logistic curve close to the normal ogive. */
export const OGIVE_SCALE = 1.7;

/** The 2PL curve: Xu & Mostow 2014, Equations 1 and 3. */
export function twoPl(proficiency: number, discrimination: number, difficulty: number): number {
  return logistic(OGIVE_SCALE * discrimination * (proficiency - difficulty));
}
