import { clamp } from '../../math/clamp.ts';
import { OGIVE_SCALE } from '../../math/logistic.ts';

/** Each item's a, b and c in P = c + (1 − c) σ(1.7 a (θ − b)). */
export interface Curves<Values = Float64Array> {
  readonly a: Values;
  readonly b: Values;
  readonly c: Values;
}

export interface Curve {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** Past this, σ is 0 or 1 to any purpose, and its odds can still be multiplied without overflow. */
export const MAX_LOGIT = 200;
/** The chance given to an answer that the parameters rule out, so that belief survives it. */
const LEAST_CHANCE = 1e-100;

/** The odds against σ(1.7 a (θ − b)). An infinite `a` gives even odds at θ = b. */
export function oddsAgainst(theta: number, a: number, b: number): number {
  return Math.exp(-clamp(OGIVE_SCALE * a * (theta - b) || 0, -MAX_LOGIT, MAX_LOGIT));
}

/** The 3PL chance of an answer. That of a wrong one keeps its precision when it is tiny. */
export function answerChance(odds: number, c: number, correct: number): number {
  return Math.max((correct ? 1 + c * odds : (1 - c) * odds) / (1 + odds), LEAST_CHANCE);
}

export function curveOf({ a, b, c }: Curves, item: number): Curve {
  return { a: a[item], b: b[item], c: c[item] };
}
