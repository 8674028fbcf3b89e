import { clamp } from './clamp.ts';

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

/** Past this, σ is 0 or 1 to any purpose, and its odds can still be multiplied without overflow. */
export const MAX_LOGIT = 200;

/** The odds against σ(1.7 a (θ − b)). An infinite `a` gives even odds at θ = b. */
export function oddsAgainst(theta: number, a: number, b: number): number {
  return Math.exp(-clamp(OGIVE_SCALE * a * (theta - b) || 0, -MAX_LOGIT, MAX_LOGIT));
}
