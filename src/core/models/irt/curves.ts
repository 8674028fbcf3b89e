import { TINY } from '../../math/underflow.ts';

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

/** The 3PL chance of an answer. That of a wrong one keeps its precision when it is tiny. */
export function answerChance(odds: number, c: number, correct: number): number {
  return Math.max((correct ? 1 + c * odds : (1 - c) * odds) / (1 + odds), TINY);
}

export function curveOf({ a, b, c }: Curves, item: number): Curve {
  return { a: a[item], b: b[item], c: c[item] };
}
