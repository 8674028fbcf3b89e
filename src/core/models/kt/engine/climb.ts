import { boundedStep, solve } from './newton-step.ts';
import { Point, zeros, type Objective } from './objective.ts';
import { SIZE } from './values.ts';

const MAX_RADIUS = 0.3;
const MAX_STEPS = 300;
const CLOSE_GAIN = 0.05;
const CLOSE_STEP = 0.003;
export const NONE_HELD = -1;

const step = zeros(SIZE);
const first = new Point();
const second = new Point();

/**
 * Newton's method in a trust region, from `angles` to a local maximum, which it leaves in `angles`.
 * It stops when a step promises less than `tolerance`, and returns the height that it expects.
 *
 * @param held The place, among the free parameters, of one that must not move.
 * @param summit A maximum found earlier. A climb that is plainly heading there returns −∞.
 */
export function climb(
  objective: Objective,
  angles: number[],
  tolerance: number,
  held = NONE_HELD,
  summit?: Point,
): number {
  const { free } = objective;
  const n = free.length;
  let here = first;
  let trial = second;
  let radius = MAX_RADIUS;
  let promised = 0;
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
    // Near a maximum each Newton step squares the error, so the gain after this one is foreseeable.
    const closing = newton && gain < CLOSE_GAIN && longest(n) < CLOSE_STEP;
    if (!(gain > tolerance) || (closing && gain ** 3 < tolerance * lastGain ** 2)) {
      // A short Newton step is safe to take unseen.
      if (newton && longest(n) < MAX_RADIUS / 4) promised = gain;
      break;
    }
    if (newton && summit && leadsTo(summit, trial.angles, here.height + gain, free)) {
      return -Infinity;
    }
    objective.evaluate(trial);
    const success = (trial.height - here.height) / gain;
    lastGain = newton && success > 0.7 ? gain : 0;
    if (!(success > 0.25)) radius = Math.min(radius, longest(n)) / 2.5;
    else if (success > 0.7) radius = Math.min(2 * radius, MAX_RADIUS);
    if (success > 0) {
      const left = here;
      here = trial;
      trial = left;
    }
  }
  const end = promised > 0 ? trial : here;
  for (let j = 0; j < SIZE; j++) angles[j] = end.angles[j];
  return here.height + promised;
}

function longest(n: number): number {
  let length = 0;
  for (let a = 0; a < n; a++) length = Math.max(length, Math.abs(step[a]));
  return length;
}

/** Whether a step lands within about a standard error of the summit, and expects to be no higher. */
function leadsTo(summit: Point, angles: number[], height: number, free: number[]): boolean {
  let distance = 0;
  for (let a = 0; a < free.length; a++) {
    const offset = angles[free[a]] - summit.angles[free[a]];
    if (Math.abs(offset) > MAX_RADIUS / 2) return false;
    for (let b = 0; b < free.length; b++) {
      distance +=
        offset * summit.curvature[SIZE * a + b] * (angles[free[b]] - summit.angles[free[b]]);
    }
  }
  return distance < 1 && height < summit.height + 0.1;
}
