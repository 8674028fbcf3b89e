/** Intervals from the profile log-posterior: how far one parameter can move while the others adjust to it. */
import { clamp } from '../math/clamp.ts';
import { Z_95 } from '../math/proportion.ts';
import { optimise } from './optimise.ts';
import { solve } from './newton-step.ts';
import { RIGHT_ANGLE, zeros, type Objective, type Point } from './objective.ts';
import { SIZE } from './values.ts';

const TOLERANCE = 0.08;
/** A root this near to its target is finished by interpolation. */
const ROOT_TOLERANCE = 0.2;
const MAX_PROBES = 20;
/** Angles stop this far short of a bound, where a prior's density is 0. */
const EDGE = 1e-3;

const column = zeros(SIZE);
const regression = zeros(SIZE);
const direction = zeros(SIZE);
const probe = zeros(SIZE);

/**
 * The angle of free parameter `a`, on the given side of `from`, at which the profile log-posterior
 * (its maximum over the other parameters) is INTERVAL_DROP below `top`. It solves
 * √(2 × (top − profile)) = Z_95 by the secant method. That root is nearly linear in the angle, so two
 * or three probes are usually enough. `inner` and `outer` bracket the solution's distance from `from`.
 */
export function profileEnd(
  objective: Objective,
  from: Point,
  top: number,
  a: number,
  side: -1 | 1,
): number {
  const { free } = objective;
  const origin = from.angles[free[a]];
  const bound = side < 0 ? 0 : RIGHT_ANGLE;
  const room = Math.abs(bound - origin) - EDGE;
  if (room <= 0) return bound;
  let inner = 0;
  let innerRoot = Math.sqrt(2 * Math.max(top - from.logPosterior, 0));
  let outer = Infinity;
  let outerRoot = Infinity;
  const reach = (Z_95 - innerRoot) * standardError(from, free.length, a);
  let distance = reach < 0.8 * room ? reach : 0.8 * room;
  for (let b = 0; b < free.length; b++) direction[b] = b === a ? side : -side * regression[b];

  for (let count = 0; count < MAX_PROBES; count++) {
    for (let b = 0; b < free.length; b++) {
      const start = from.angles[free[b]];
      const aim = start + distance * direction[b];
      probe[free[b]] = b === a ? aim : clamp(aim, start / 3, (start + 2 * RIGHT_ANGLE) / 3);
    }
    const root = Math.sqrt(2 * Math.max(top - optimise(objective, probe, TOLERANCE, a), 0));
    const secant = inner + ((distance - inner) * (Z_95 - innerRoot)) / (root - innerRoot);
    if (root < Z_95) {
      if (distance === room) return bound;
      for (let b = 0; b < free.length; b++) {
        direction[b] = (probe[free[b]] - from.angles[free[b]]) / distance;
      }
      inner = distance;
      innerRoot = root;
    } else {
      outer = distance;
      outerRoot = root;
    }
    if (outer === Infinity) distance = Math.min(secant > inner ? secant : room, 3 * inner, room);
    else distance = inner + ((outer - inner) * (Z_95 - innerRoot)) / (outerRoot - innerRoot);
    const near =
      Math.abs(root - Z_95) < ROOT_TOLERANCE && (outer < Infinity || distance < 1.2 * inner);
    if (near || outer - inner < 0.02 * inner) break;
    if (outer < Infinity)
      distance = clamp(distance, 0.8 * inner + 0.2 * outer, 0.1 * inner + 0.9 * outer);
  }
  return distance === room ? bound : origin + side * distance;
}

/**
 * Of angle `a`, from the curvature C: 1 / √(Cₐₐ − Cₐₒ Cₒₒ⁻¹ Cₒₐ), where o stands for the other angles.
 * Leaves Cₒₒ⁻¹ Cₒₐ in `regression`: how far their best values fall for each unit that `a` rises.
 */
function standardError({ curvature }: Point, n: number, a: number): number {
  for (let b = 0; b < n; b++) column[b] = curvature[SIZE * a + b];
  if (!solve(n, curvature, column, a, regression)) regression.fill(0);
  let precision = column[a];
  for (let b = 0; b < n; b++) precision -= column[b] * regression[b];
  return 1 / Math.sqrt(Math.max(precision, 1));
}
