/**
 * Projected L-BFGS (Nocedal & Wright 2006, chapter 7), preconditioned by the model's curvature hint or
 * by the inverse of its whole information. With the complete-data information as the hint this is a
 * quasi-Newton acceleration of EM. A step costs about one evaluation and O(memory × size) besides.
 */
import { clamp } from '../math/clamp.ts';
import type { Report } from '../runner.ts';
import { isPinned, type Objective, type Point } from './objective.ts';
import { addScaled, difference, dot, largest } from '../math/vectors.ts';

const MEMORY = 16;
const MAX_STEPS = 1000;
/** No working value moves further than this in a step, so that none leaps onto a plateau. */
const MAX_MOVE = 2;
/** The search ends after this many steps in a row that gain less than the tolerance. */
const QUIET_STEPS = 3;
/** Where the information can be inverted, a search that lasts does so at these steps. */
const INVERT = { from: 30, every: 10 };

/** Multiplies a vector by the inverse of the information at some point. */
type Inverse = (vector: Float64Array) => Float64Array;
export type Inverter = (point: Point) => Inverse;

interface Preconditioning {
  /** To begin with. */
  readonly inverse?: Inverse;
  readonly invertAt?: Inverter;
}

/** L-BFGS's s, y and s · y. */
interface Secant {
  readonly move: Float64Array;
  /** The fall in the gradient over `move`. */
  readonly fall: Float64Array;
  readonly product: number;
}

export interface LocalMaximum {
  readonly point: Point;
  readonly converged: boolean;
}

export function maximise(
  objective: Objective,
  start: Float64Array,
  tolerance: number,
  report: Report,
  { invertAt, inverse }: Preconditioning = {},
): LocalMaximum {
  let point = objective.at(objective.confine(start.slice()));
  let secants: Secant[] = [];
  let [quiet, firstGain, done] = [0, 0, 0];
  for (let step = 0; step < MAX_STEPS; step++) {
    if (invertAt && step >= INVERT.from && step % INVERT.every === 0)
      [inverse, secants] = [invertAt(point), []];
    const next = lineSearch(objective, point, ascent(objective, point, secants, inverse));
    if (!next) {
      if (secants.length === 0 && !inverse) return { point, converged: true };
      [inverse, secants] = [undefined, []];
      continue;
    }
    const move = difference(next.x, point.x);
    const fall = difference(point.gradient, next.gradient);
    move.forEach((distance, i) => distance === 0 && (fall[i] = 0));
    const product = dot(move, fall);
    if (product > 0) secants = [...secants.slice(1 - MEMORY), { move, fall, product }];

    const gain = next.value - point.value;
    point = next;
    quiet = gain < tolerance ? quiet + 1 : 0;
    if (quiet === QUIET_STEPS) return { point, converged: true };
    firstGain = Math.max(firstGain, gain, 2 * tolerance);
    const closed = Math.log(firstGain / gain) / Math.log(firstGain / tolerance);
    done = clamp(Math.max(closed, step / MAX_STEPS), done, 1);
    report(done);
  }
  return { point, converged: false };
}

/** The two-loop recursion (Nocedal & Wright's Algorithm 7.4), over the values not at an active bound. */
function ascent(
  objective: Objective,
  point: Point,
  secants: Secant[],
  inverse?: Inverse,
): Float64Array {
  const { x, gradient, curvature, priorCurvature } = point;
  const hinted = curvature.some((value) => value > 0);
  const diagonal = gradient.map((slope, i) => {
    if (isPinned(objective, point, i)) return 0;
    if (!hinted) return 1;
    return 1 / Math.max(curvature[i] + priorCurvature[i], Math.abs(slope) / MAX_MOVE, 1e-10);
  });
  const direction = gradient.map((slope, i) => (diagonal[i] > 0 ? slope : 0));
  const weights = secants.toReversed().map(({ move, fall, product }) => {
    const weight = dot(move, direction) / product;
    addScaled(direction, -weight, fall);
    return weight;
  });
  const last = secants.at(-1);
  const spread = last?.fall.reduce((sum, fall, i) => sum + fall * fall * diagonal[i], 0);
  const scaling = last && spread ? last.product / spread : 1;
  if (inverse) direction.set(inverse(direction));
  else for (let i = 0; i < x.length; i++) direction[i] *= scaling * diagonal[i];
  secants.forEach(({ move, fall, product }, i) => {
    addScaled(direction, weights[secants.length - 1 - i] - dot(fall, direction) / product, move);
  });
  return direction.map((distance, i) => (diagonal[i] > 0 ? distance : 0));
}

/** Backtracks to meet the Armijo condition, or extrapolates until the Wolfe curvature condition holds. */
function lineSearch(objective: Objective, from: Point, direction: Float64Array): Point | undefined {
  const { lower, upper } = objective;
  const maxLength = MAX_MOVE / largest(direction);
  const roundOff = 1e-14 * (1 + Math.abs(from.value));
  let length = Math.min(1, maxLength);
  let best: Point | undefined;
  for (let trial = 0, shrunk = false; trial < 20; trial++) {
    const x = from.x.map((value, i) => clamp(value + length * direction[i], lower[i], upper[i]));
    const move = difference(objective.confine(x, from.x), from.x);
    const predicted = dot(from.gradient, move);
    if (!(predicted > roundOff)) return best;
    const point = objective.at(x);
    const gain = point.value - from.value;
    const slope = dot(point.gradient, move);
    if (gain >= 1e-4 * predicted && Number.isFinite(slope) && point.value > (best ?? from).value) {
      if (shrunk || slope < 0.9 * predicted || length >= maxLength) return point;
      best = point;
      length = Math.min(4 * length, maxLength);
    } else {
      if (best) return best;
      shrunk = true;
      length *= clamp(predicted / (2 * (predicted - gain)) || 0, 0.1, 0.5);
    }
  }
  return best;
}
