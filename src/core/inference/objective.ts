/** Turns a Problem into one function of one vector of working values, with its priors added. */
import { clamp } from '../math/clamp.ts';
import { addGapPenalty, addPenalty, keepGap, termsOf, type Terms } from './penalties.ts';
import { keepsGap, rangeOf, type Limits, type Range } from './policy.ts';
import { createColumn, type Block, type Column, type Problem } from './problem.ts';
import { scaleOf, type Scale } from './scales.ts';

/** A block that is free to move, and its place in the working vector. */
export interface Segment {
  readonly name: string;
  readonly block: Block;
  readonly column: Column;
  readonly offset: number;
  readonly scale: Scale;
  readonly penalty?: Terms;
  readonly bounds: Range;
}

/** The objective at `x`. Every array is on the working scale. */
export interface Point {
  readonly x: Float64Array;
  /** The log-posterior, up to a constant. */
  readonly value: number;
  readonly logLikelihood: number;
  readonly gradient: Float64Array;
  /** The model's hint, or zeros. */
  readonly curvature: Float64Array;
  readonly priorCurvature: Float64Array;
}

export interface Objective {
  readonly segments: readonly Segment[];
  /** Guess and slip, where each guess is kept below 1 − its slip. */
  readonly pair: readonly Segment[];
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  at(x: Float64Array): Point;
  /** Moves a start, or a step `from` a point, to where the priors allow it. Returns `x`. */
  confine(x: Float64Array, from?: Float64Array): Float64Array;
}

const OPEN_BOUND = 1e-6;

export function createObjective(problem: Problem, limits: Limits): Objective {
  const columns: Record<string, Column> = {};
  const segments: Segment[] = [];
  let size = 0;
  for (const [name, block] of Object.entries(problem.blocks)) {
    const column = (columns[name] = createColumn(block.keys.length));
    const bounds = rangeOf(block.spec, limits);
    if (bounds[0] === bounds[1]) {
      column.value.fill(bounds[0]);
      continue;
    }
    const penalty = limits.mle ? undefined : termsOf(block, bounds);
    // Barriers keep a value off its bounds. Without them it must be able to reach one.
    const scale = scaleOf(block.spec, penalty && 'barriers' in penalty ? bounds : undefined);
    segments.push({
      name,
      block,
      column,
      scale,
      offset: size,
      penalty,
      bounds,
    });
    size += block.keys.length;
  }
  const noise = segments.filter(({ block }) => block.spec.partner);
  const paired =
    keepsGap(limits) &&
    noise.length === 2 &&
    noise[0].block.keys.length === noise[1].block.keys.length;
  const edge = (side: 0 | 1): Float64Array =>
    gather(segments, ({ scale, bounds, penalty, block }) => {
      // A normal prior has no barrier, so guess and slip stop just short of their upper bounds.
      const open = side === 1 && block.spec.partner && penalty && 'sd' in penalty;
      return clamp(scale.toWorking(bounds[side]), ...scale.limits) - (open ? OPEN_BOUND : 0);
    });

  function at(x: Float64Array): Point {
    for (const segment of segments) writeValues(segment, x);
    for (const column of Object.values(columns)) {
      column.gradient.fill(0);
      column.curvature.fill(0);
    }
    const logLikelihood = problem.logLikelihood(columns);
    const [gradient, curvature, priorCurvature] = [0, 1, 2].map(() => new Float64Array(size));
    const point = { x, value: logLikelihood, logLikelihood, gradient, curvature, priorCurvature };
    for (const segment of segments) {
      readDerivatives(segment, point);
      point.value += addPenalty(segment, point);
    }
    if (paired) point.value += addGapPenalty(noise, point);
    return point;
  }
  const confine: Objective['confine'] = (x, from) => {
    if (paired) keepGap(noise, x, from);
    return x;
  };
  return { segments, lower: edge(0), upper: edge(1), at, confine, pair: paired ? noise : [] };
}

/** Whether a bound is active: the value lies on it, and the gradient points outwards. */
export function isPinned({ lower, upper }: Objective, { x, gradient }: Point, i: number): boolean {
  return gradient[i] > 0 ? x[i] >= upper[i] : x[i] <= lower[i];
}

/** One number for each working value. */
export function gather(
  segments: readonly Segment[],
  numberFor: (segment: Segment, index: number) => number,
): Float64Array {
  return Float64Array.from(segments.flatMap((s) => s.block.keys.map((_, i) => numberFor(s, i))));
}

const START_INSET = 1e-3;

export function startingPoint({ segments, lower, upper }: Objective, other = false): Float64Array {
  return gather(segments, ({ block, scale, offset, bounds }, i) => {
    const { typical } = block.spec;
    const usual = typical.reduce((sum, value) => sum + value) / typical.length;
    const start = (other ? block.otherStart : undefined) ?? block.start ?? usual;
    const value = typeof start === 'number' ? start : start[i];
    // On the scale of its range, a probability that starts at a bound would lie on a plateau.
    const inset = block.spec.scale === 'probability' ? START_INSET * (bounds[1] - bounds[0]) : 0;
    const working = scale.toWorking(clamp(value, bounds[0] + inset, bounds[1] - inset));
    return clamp(working, lower[offset + i], upper[offset + i]);
  });
}

/** Sets a segment's natural values from the working vector. */
function writeValues({ column, scale, offset }: Segment, x: Float64Array): void {
  const { value } = column;
  for (let i = 0; i < value.length; i++) value[i] = scale.toNatural(x[offset + i]);
}

function readDerivatives({ column, scale, offset }: Segment, point: Point): void {
  for (let i = 0; i < column.value.length; i++) {
    const slope = scale.slope(column.value[i]);
    point.gradient[offset + i] = column.gradient[i] * slope;
    point.curvature[offset + i] = column.curvature[i] * slope * slope;
  }
}
