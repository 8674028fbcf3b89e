/** The search for the highest of an objective's peaks. */
import type { FitOptions } from '../models/model.ts';
import type { Report } from '../runner.ts';
import { covarianceBlocks, timesBlocks } from './covariance.ts';
import { informationAt } from './information.ts';
import { maximise, type Inverter, type Summit } from './maximise.ts';
import { createObjective, startingPoint, type Objective } from './objective.ts';
import type { Problem } from './problem.ts';
import { scout } from './scout.ts';

/** The gain in log-likelihood, for each free value, below which a search ends. */
const TOLERANCE = 1e-8;
const MOST_EVALUATIONS_PER_INVERSE = 20;

export interface Outcome extends Summit {
  /** Set where there are several peaks, and scouting ran out of time before it had settled. */
  readonly doubtful?: boolean;
}

/** Climbs from the usual start. A rugged problem is scouted first, and climbed from its best place. */
export function search(
  problem: Problem,
  objective: Objective,
  options: FitOptions,
  report: Report,
): Outcome {
  const tolerance = problem.tolerance ?? TOLERANCE * objective.lower.length;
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
  const { best, doubtful } = scout(objective, starts, problem.cost, options.seed, (done) =>
    report(0.7 * done),
  );
  return {
    ...maximise(objective, best.x, tolerance, (done) => report(0.7 + 0.3 * done)),
    doubtful,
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
