/** Turns a Problem into one function of one vector of working values, with its priors added. */
import { clamp } from '../math/clamp.ts';
import type { FitOptions } from '../models/model.ts';
import { createColumn, type Block, type Column, type Penalty, type Problem } from './problem.ts';
import { defaultBounds, defaultPenalty, scaleOf, type Scale } from './scales.ts';

type Limits = Pick<FitOptions, 'mle' | 'fixed' | 'bounds'>;

/** A block that is free to move, and its place in the working vector. */
export interface Segment {
  readonly name: string;
  readonly block: Block;
  readonly column: Column;
  readonly offset: number;
  readonly scale: Scale;
  readonly penalty?: Penalty;
  readonly bounds: readonly [number, number];
}

/** The objective at `x`. Every array is on the working scale. */
export interface Point {
  readonly x: Float64Array;
  readonly value: number;
  readonly logLikelihood: number;
  readonly gradient: Float64Array;
  /** The model's hint, or zeros. */
  readonly curvature: Float64Array;
  readonly priorCurvature: Float64Array;
}

export interface Objective {
  readonly segments: readonly Segment[];
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  at(x: Float64Array): Point;
}

export function createObjective(problem: Problem, { mle, fixed, bounds }: Limits): Objective {
  const columns: Record<string, Column> = {};
  const segments: Segment[] = [];
  let size = 0;
  for (const [name, block] of Object.entries(problem.blocks)) {
    const column = (columns[name] = createColumn(block.keys.length));
    if (block.spec.name in fixed) {
      column.value.fill(fixed[block.spec.name]);
      continue;
    }
    const scale = scaleOf(block);
    segments.push({
      name,
      block,
      column,
      scale,
      offset: size,
      penalty: mle ? undefined : defaultPenalty(block),
      bounds: bounds[block.spec.name] ?? (mle ? block.spec.domain : defaultBounds(block)),
    });
    size += block.keys.length;
  }
  const edge = (side: 0 | 1): Float64Array =>
    gather(segments, ({ scale, ...segment }) =>
      clamp(scale.toWorking(segment.bounds[side]), ...scale.limits),
    );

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
    return point;
  }
  return { segments, lower: edge(0), upper: edge(1), at };
}

/** Whether a value rests on a bound with the gradient pressing it there. */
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

export function startingPoint({ segments, lower, upper }: Objective): Float64Array {
  return gather(segments, ({ block, scale, offset }, i) => {
    const { typical } = block.spec;
    const usual = typical.reduce((sum, value) => sum + value) / typical.length;
    const start = block.start ?? usual;
    const working = scale.toWorking(typeof start === 'number' ? start : start[i]);
    return clamp(working, lower[offset + i], upper[offset + i]);
  });
}

/** Sets a segment's natural values from the working vector. */
export function writeValues({ column, scale, offset }: Segment, x: Float64Array): void {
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

function addPenalty({ penalty, column, offset }: Segment, point: Point): number {
  if (!penalty) return 0;
  const { x, gradient, priorCurvature } = point;
  let total = 0;
  for (let i = 0, at = offset; i < column.value.length; i++, at++) {
    const p = column.value[i];
    if ('sd' in penalty) {
      const z = (x[at] - penalty.mean) / penalty.sd;
      total -= 0.5 * z * z;
      gradient[at] -= z / penalty.sd;
      priorCurvature[at] = penalty.sd ** -2;
    } else {
      total += penalty.successes * Math.log(p) + penalty.failures * Math.log1p(-p);
      gradient[at] += penalty.successes * (1 - p) - penalty.failures * p;
      priorCurvature[at] = (penalty.successes + penalty.failures) * p * (1 - p);
    }
  }
  return total;
}
