/** The policy's priors, as terms that are added to a log-likelihood on the working scale. */
import type { Point, Segment } from './objective.ts';
import { END_COUNT, GAP_POWER, logGapPrior, type Range } from './policy.ts';
import type { Block, Penalty } from './problem.ts';

/** A term count × ln |value − end|. */
interface Barrier {
  readonly end: number;
  readonly count: number;
}

export type Terms = Extract<Penalty, { sd: number }> | { readonly barriers: readonly Barrier[] };

/** Beside a model's own prior, such as one that pools items, the policy's only keeps the bounds. */
const COUNT_BESIDE_OWN = 0.1;

export function termsOf({ spec: { scale, domain }, penalty }: Block, range: Range): Terms {
  if (penalty && 'sd' in penalty) return penalty;
  if (scale !== 'probability') return { mean: 0, sd: scale === 'positive' ? 1 : 2 };
  if (!penalty) return { barriers: range.map((end) => ({ end, count: END_COUNT })) };
  const inner = range.filter((end, side) => end !== domain[side]);
  return {
    barriers: [
      { end: 0, count: penalty.successes },
      { end: 1, count: penalty.failures },
      ...inner.map((end) => ({ end, count: COUNT_BESIDE_OWN })),
    ],
  };
}

/** Adds a segment's derivatives to `point`, and returns its log prior. */
export function addPenalty(segment: Segment, point: Point): number {
  const { penalty, column, offset, scale } = segment;
  if (!penalty) return 0;
  const { x, gradient, priorCurvature } = point;
  let total = 0;
  for (let i = 0, at = offset; i < column.value.length; i++, at++) {
    if ('sd' in penalty) {
      const z = (x[at] - penalty.mean) / penalty.sd;
      total -= 0.5 * z * z;
      gradient[at] -= z / penalty.sd;
      priorCurvature[at] = penalty.sd ** -2;
      continue;
    }
    const p = column.value[i];
    const [slope, second] = [scale.slope(p), scale.secondDerivative(p)];
    for (const { end, count } of penalty.barriers) {
      const distance = p - end;
      total += count * Math.log(Math.abs(distance));
      gradient[at] += (count * slope) / distance;
      priorCurvature[at] += count * Math.max((slope / distance) ** 2 - second / distance, 0);
    }
  }
  return total + addBorrowed(segment, point);
}

/**
 * n pseudo-observations at the rate f add n (f ln p + (1 − f) ln(1 − p)). For a value that is no
 * probability they add a normal prior of precision n / 4, the information of n answers at even odds.
 */
function addBorrowed({ block, column, offset, scale }: Segment, point: Point): number {
  if (!block.borrowed) return 0;
  const { from, answers } = block.borrowed;
  const { x, gradient, priorCurvature } = point;
  return answers.reduce((total, count, i) => {
    const [at, p] = [offset + i, column.value[i]];
    if (count === 0) return total;
    if (block.spec.scale !== 'probability') {
      const distance = x[at] - scale.toWorking(from);
      gradient[at] -= (count / 4) * distance;
      priorCurvature[at] += count / 4;
      return total - (count / 8) * distance * distance;
    }
    const weight = (count * scale.slope(p)) / (p * (1 - p));
    gradient[at] += weight * (from - p);
    priorCurvature[at] += weight * scale.slope(p);
    return total + count * (from * Math.log(p) + (1 - from) * Math.log1p(-p));
  }, 0);
}

/** Adds GAP_POWER × ln(1 − slip − guess), with the Gauss–Newton diagonal as its curvature. */
export function addGapPenalty(pair: readonly Segment[], point: Point): number {
  const [guess, slip] = pair.map(({ column }) => column.value);
  let total = 0;
  for (let i = 0; i < guess.length; i++) {
    total += logGapPrior(guess[i], slip[i]);
    for (const { scale, column, offset } of pair) {
      const fall = scale.slope(column.value[i]) / (1 - guess[i] - slip[i]);
      point.gradient[offset + i] -= GAP_POWER * fall;
      point.priorCurvature[offset + i] += GAP_POWER * fall * fall;
    }
  }
  return total;
}

/** The least 1 − slip − guess at a start, and the least share of it that one step may leave. */
const ROOM = { start: 1e-4, step: 0.2 };
const MOST_RETREATS = 40;

/** Keeps each guess below 1 − slip, by shortening its step `from` a point, or else by lowering both. */
export function keepGap(pair: readonly Segment[], x: Float64Array, from?: Float64Array): void {
  const [guess, slip] = pair;
  const gapAt = (at: Float64Array, i: number): number =>
    1 - guess.scale.toNatural(at[guess.offset + i]) - slip.scale.toNatural(at[slip.offset + i]);
  for (let i = 0; i < guess.column.value.length; i++) {
    const least = from ? ROOM.step * gapAt(from, i) : ROOM.start;
    for (let count = 0; gapAt(x, i) < least && count < MOST_RETREATS; count++) {
      for (const { offset } of pair) {
        const at = offset + i;
        x[at] = from ? (x[at] + from[at]) / 2 : x[at] - 1;
      }
    }
  }
}
