/** Multistart: the search for the best of an objective's local maxima. */
import { optimise, NONE_HELD } from './optimise.ts';
import { angleAt, Point, RIGHT_ANGLE, type Objective } from './objective.ts';
import { GUESS, SIZE, SLIP } from './values.ts';

const TOLERANCE = 1e-9;
/** Log-posteriors closer than this are equal. */
const TIE = 1e-4;

/**
 * Shares of each parameter's range: a typical skill, slow learning, fast learning, and then two in
 * which answers get worse with practice, which only guess + slip above 1 can describe.
 */
const STARTS = [
  [0.4, 0.25, 0.3, 0.15, 0.05],
  [0.75, 0.03, 0.6, 0.08, 0.02],
  [0.1, 0.65, 0.15, 0.4, 0.2],
  [0.15, 0.03, 0.9, 0.5, 0.01],
  [0.5, 0.3, 0.9, 0.3, 0.3],
].map((shares) => shares.map(angleAt));

/** Under the default priors and bounds, the first three starts are enough. */
const USUAL_STARTS = STARTS.slice(0, 3);

/** The distinct maxima reached from the starts, best first. */
export function findMaxima(objective: Objective): Point[] {
  const maxima: Point[] = [];
  const tryFrom = (start: readonly number[]): void => {
    const point = new Point();
    for (let j = 0; j < SIZE; j++) point.angles[j] = start[j];
    if (optimise(objective, point.angles, TOLERANCE, NONE_HELD, maxima[0]) === -Infinity) return;
    objective.evaluate(point);
    if (maxima.length === 0 || isBetter(objective, point, maxima[0])) maxima.unshift(point);
    else maxima.push(point);
  };
  for (const start of objective.priors ? USUAL_STARTS : STARTS) tryFrom(start);
  if (isReversed(objective, maxima[0])) tryFrom(mirror(maxima[0].angles));
  return maxima;
}

function isBetter(objective: Objective, point: Point, best: Point): boolean {
  if (Math.abs(point.logPosterior - best.logPosterior) > TIE)
    return point.logPosterior > best.logPosterior;
  return isReversed(objective, best) && !isReversed(objective, point);
}

/** Whether knowing the skill makes a right answer less likely. */
function isReversed(objective: Objective, { angles }: Point): boolean {
  return objective.valueAt(GUESS, angles[GUESS]) + objective.valueAt(SLIP, angles[SLIP]) >= 1;
}

/** Swaps the meanings of known and unknown, and steps off any bound. */
function mirror([prior, learn, guess, slip, forget]: readonly number[]): number[] {
  const swapped = [RIGHT_ANGLE - prior, forget, RIGHT_ANGLE - slip, RIGHT_ANGLE - guess, learn];
  return swapped.map((angle) => 0.01 + 0.98 * angle);
}
