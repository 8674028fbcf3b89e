/** The search for the global maximum of the log-posterior. */
import type { FitOptions } from './types.ts';
import type { Report } from '../runner.ts';
import { covarianceBlocks, timesBlocks } from './covariance.ts';
import { informationAt } from './information.ts';
import { maximise, type Inverter, type LocalMaximum } from './maximise.ts';
import { createObjective, startingPoint, type Objective, type Point } from './objective.ts';
import type { Problem } from './problem.ts';
import { recombine, rivalsOf } from './rivals.ts';
import { multistart } from './multistart.ts';

/** The gain in log-likelihood, for each free value, below which a search ends. */
const TOLERANCE = 1e-8;
const MOST_EVALUATIONS_PER_INVERSE = 20;
/** Differences take an evaluation for each value, which pays during a search only for so few. */
const MOST_DIFFERENCED = 6;
/** This many of the best local maxima are crossed with each other. */
const MOST_CROSSED = 8;

export interface Outcome extends LocalMaximum {
  /** Set where there are several local maxima, and the multistart ran out of time before it had settled. */
  readonly doubtful?: boolean;
  /** Other explanations that fit the answers about as well. */
  readonly rivals?: readonly Point[];
}

/** Optimises from the usual start. With more starts, it does so roughly from each, and then refines the best. */
export function search(
  problem: Problem,
  objective: Objective,
  options: FitOptions,
  report: Report,
): Outcome {
  const tolerance = problem.tolerance ?? TOLERANCE * objective.lower.length;
  const starts = [startingPoint(objective)];
  if (objective.segments.some(({ block }) => block.otherStart !== undefined)) {
    starts.push(startingPoint(objective, true));
  }
  if (!problem.multimodal && starts.length === 1) {
    const invertAt = inverterOf(problem, objective);
    const inverse = problem.newton ? invertAt?.(objective.at(starts[0])) : undefined;
    return maximise(objective, starts[0], tolerance, report, { invertAt, inverse });
  }
  if (options.mle) {
    // Without priors the optimiser can stall against 0 or 1, below even the default fit.
    const guided = { ...options, mle: false };
    starts.push(search(problem, createObjective(problem, guided), guided, () => {}).point.x);
  }
  // A model has one default fit, so only a search for the maximum likelihood varies with the seed.
  const seed = options.mle ? options.seed : 1;
  const { maxima, doubtful } = multistart(objective, starts, problem, seed, (done) =>
    report(0.7 * done),
  );
  const highest = maxima.toSorted((x, y) => y.value - x.value).slice(0, MOST_CROSSED);
  const best = highest.reduce((soFar, other) => recombine(objective, soFar, other));
  const refined = maximise(objective, best.x, tolerance, (done) => report(0.7 + 0.3 * done));
  const rivals = options.intervals
    ? highest.flatMap((other) => rivalsOf(objective, refined.point, other))
    : [];
  return { ...refined, doubtful, rivals };
}

/** Newton's preconditioner, where the information is cheap enough to find and to invert. */
function inverterOf(problem: Problem, objective: Objective): Inverter | undefined {
  const { information, cost, newton } = problem;
  const all = Array.from(objective.lower.keys());
  const found = information || (newton && all.length <= MOST_DIFFERENCED);
  if (!found || all.length ** 3 > MOST_EVALUATIONS_PER_INVERSE * cost) return undefined;
  return (point) => {
    const blocks = covarianceBlocks(informationAt(objective, point, information), [all]);
    return (vector) => timesBlocks(blocks, vector);
  };
}
