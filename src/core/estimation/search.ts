/** The search for the highest of an objective's peaks. */
import { clamp } from '../math/logistic.ts';
import { createRandom } from '../math/random.ts';
import type { FitOptions } from '../models/model.ts';
import type { Report } from '../runner.ts';
import { covarianceBlocks, timesBlocks } from './covariance.ts';
import { informationAt } from './information.ts';
import { maximise, type Inverter, type Summit } from './maximise.ts';
import { createObjective, startingPoint, type Objective, type Point } from './objective.ts';
import type { Problem } from './problem.ts';

/** Gains in log-likelihood below which a search ends: for each free value, and when only scouting. */
const TOLERANCE = 1e-8;
const SCOUTING_TOLERANCE = 1e-4;
/** How far a random restart may lie from the first start, on the working scale. */
const RESTART_SPREAD = 1.5;
/** Scouts whose heights differ by more than this have found different peaks. */
const DISTINCT = 0.5;
/** With more values than this, a climb is taken to need more steps in proportion. */
const FEW_VALUES = 300;
/** The most restarts, and the most that their number times the problem's cost may be. */
const ALLOWANCE = {
  onePeak: { restarts: 6, work: 3e6 },
  severalPeaks: { restarts: 12, work: 2e7 },
};
const MOST_EVALUATIONS_PER_INVERSE = 20;

export interface Outcome extends Summit {
  /** Set where scouts found several peaks and only one of them reached the highest. */
  readonly doubtful?: boolean;
}

/** Climbs from the usual start. A rugged problem is scouted first, and climbed from its best place. */
export function search(
  problem: Problem,
  objective: Objective,
  options: FitOptions,
  report: Report,
): Outcome {
  const tolerance = TOLERANCE * objective.lower.length;
  if (!problem.rugged) {
    const invertAt = inverterOf(problem, objective);
    return maximise(objective, startingPoint(objective), tolerance, report, invertAt);
  }
  const starts = [startingPoint(objective)];
  if (options.mle) {
    // Without priors a climb can stall against 0 or 1, below even the default fit.
    const guided = { ...options, mle: false };
    starts.push(search(problem, createObjective(problem, guided), guided, () => {}).point.x);
  }
  const [best, next] = scout(objective, starts, problem.cost, options.seed, (done) =>
    report(0.7 * done),
  );
  return {
    ...maximise(objective, best.x, tolerance, (done) => report(0.7 + 0.3 * done)),
    doubtful: next && next.value < best.value - DISTINCT,
  };
}

/** Newton's preconditioner, where the model has the information and inverting it is cheap enough. */
function inverterOf({ information, cost }: Problem, objective: Objective): Inverter | undefined {
  const all = Array.from(objective.lower.keys());
  if (!information || all.length ** 3 > MOST_EVALUATIONS_PER_INVERSE * cost) return undefined;
  return (point) => {
    const blocks = covarianceBlocks(informationAt(objective, point, information), [all]);
    return (vector) => timesBlocks(blocks, vector);
  };
}

/** Climbs roughly from the given starts, and as many random ones as are allowed. Highest first. */
function scout(
  objective: Objective,
  starts: readonly Float64Array[],
  cost: number,
  seed: number,
  report: Report,
): Point[] {
  const { lower, upper } = objective;
  const points: Point[] = [];
  const climb = (start: Float64Array): void => {
    // Nobody knows how many climbs there will be, so each covers a share of what is left.
    const progress = (done: number): void => report(1 - 0.7 ** (points.length + done));
    points.push(maximise(objective, start, SCOUTING_TOLERANCE * lower.length, progress).point);
  };
  starts.forEach(climb);
  const each = cost * Math.max(1, lower.length / FEW_VALUES);
  for (let restart = 0; ; restart++) {
    points.sort((x, y) => y.value - x.value);
    const several = points.some(({ value }) => value < points[0].value - DISTINCT);
    const { restarts, work } = several ? ALLOWANCE.severalPeaks : ALLOWANCE.onePeak;
    if (restart >= restarts || (restart + 1) * each > work) return points;
    const random = createRandom(seed, restart);
    climb(
      starts[0].map((x, i) => clamp(x + RESTART_SPREAD * (2 * random() - 1), lower[i], upper[i])),
    );
  }
}
