import { boundedStep, solve } from './newton-step.ts';
import { Point, zeros, type Objective } from './objective.ts';
import { SIZE } from './values.ts';

/** The trust region's largest half-width, in radians. */
const MAX_RADIUS = 0.3;
const MAX_STEPS = 300;
/** With a gain and a step below these, Newton's method is taken to converge quadratically. */
const CLOSE_GAIN = 0.05;
const CLOSE_STEP = 0.003;
export const NONE_HELD = -1;

const step = zeros(SIZE);
const first = new Point();
const second = new Point();

/**
 * Newton's method in a trust region (after Nocedal & Wright 2006, Algorithm 4.1), from `angles` to a
 * local maximum, which it leaves in `angles`. With gradient g and curvature C, a step s has the
 * predicted gain g·s − ½ sᵀCs. The search stops when that is below `tolerance`, and returns the
 * predicted log-posterior at the maximum.
 *
 * @param held The place, among the free parameters, of one that must not move.
 * @param maximum One found earlier. A search that is plainly converging to it returns −∞.
 */
export function optimise(
  objective: Objective,
  angles: number[],
  tolerance: number,
  held = NONE_HELD,
  maximum?: Point,
): number {
  const { free } = objective;
  const n = free.length;
  let here = first;
  let trial = second;
  let radius = MAX_RADIUS;
  let finalGain = 0;
  let lastGain = 0;
  for (let j = 0; j < SIZE; j++) here.angles[j] = angles[j];
  objective.confine(here.angles, held === NONE_HELD ? undefined : free[held]);
  objective.evaluate(here);
  for (let count = 0; count < MAX_STEPS; count++) {
    const newton = solve(n, here.curvature, here.gradient, held, step) && longest(n) <= radius;
    let gain = 0;
    if (newton) for (let a = 0; a < n; a++) gain += 0.5 * step[a] * here.gradient[a];
    else gain = boundedStep(n, here.curvature, here.gradient, held, radius, step);
    for (let j = 0; j < SIZE; j++) trial.angles[j] = here.angles[j];
    for (let a = 0; a < n; a++) trial.angles[free[a]] += step[a];
    // Under quadratic convergence, the gain after this one would be gain³ / lastGain².
    const converging = newton && gain < CLOSE_GAIN && longest(n) < CLOSE_STEP;
    if (!(gain > tolerance) || (converging && gain ** 3 < tolerance * lastGain ** 2)) {
      // A short Newton step is safe to take without evaluating its end.
      if (newton && longest(n) < MAX_RADIUS / 4) finalGain = gain;
      break;
    }
    if (newton && maximum && leadsTo(maximum, trial.angles, here.logPosterior + gain, free)) {
      return -Infinity;
    }
    objective.evaluate(trial);
    // The actual gain over the predicted one decides whether the region shrinks or grows.
    const agreement = (trial.logPosterior - here.logPosterior) / gain;
    lastGain = newton && agreement > 0.7 ? gain : 0;
    if (!(agreement > 0.25)) radius = Math.min(radius, longest(n)) / 2.5;
    else if (agreement > 0.7) radius = Math.min(2 * radius, MAX_RADIUS);
    if (agreement > 0) {
      const left = here;
      here = trial;
      trial = left;
    }
  }
  const end = finalGain > 0 ? trial : here;
  for (let j = 0; j < SIZE; j++) angles[j] = end.angles[j];
  return here.logPosterior + finalGain;
}

function longest(n: number): number {
  let length = 0;
  for (let a = 0; a < n; a++) length = Math.max(length, Math.abs(step[a]));
  return length;
}

/** Whether a step ends within a Mahalanobis distance of 1 from `maximum`, and predicts no more. */
function leadsTo(maximum: Point, angles: number[], logPosterior: number, free: number[]): boolean {
  let distance = 0;
  for (let a = 0; a < free.length; a++) {
    const offset = angles[free[a]] - maximum.angles[free[a]];
    if (Math.abs(offset) > MAX_RADIUS / 2) return false;
    for (let b = 0; b < free.length; b++) {
      distance +=
        offset * maximum.curvature[SIZE * a + b] * (angles[free[b]] - maximum.angles[free[b]]);
    }
  }
  return distance < 1 && logPosterior < maximum.logPosterior + 0.1;
}
