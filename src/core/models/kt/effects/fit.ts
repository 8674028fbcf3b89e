/**
 * Empirical Bayes. Each round takes a few quasi-Newton steps at the present spreads, and then moves
 * each spread to where the approximate marginal likelihood is highest.
 */
import type { Dataset } from '../../../data/dataset.ts';
import { STEP_LIMIT } from '../../../inference/estimate.ts';
import { maximise } from '../../../inference/maximise.ts';
import { startingPoint, type Point } from '../../../inference/objective.ts';
import { search } from '../../../inference/search.ts';
import type { Estimation, FitOptions } from '../../../inference/types.ts';
import { clamp } from '../../../math/clamp.ts';
import type { Report } from '../../../runner.ts';
import { estimatesOf } from './estimates.ts';
import { Posterior } from './posterior.ts';
import { fittingOf, isOffset, scoreOf, type Fitting, type Free } from './problem.ts';
import { SPREAD_WEIGHT, type Structure } from './terms.ts';

const ROUNDS = { least: 3, most: 40 };
/**
 * The gain in log-posterior that ends the rounds. Sampling error costs each value about one half, so
 * what is left to gain is small beside it. A round has the optimiser's fewest steps, except under `mle`.
 */
const GAIN = { perValue: 0.015, perAnswer: 6e-4, least: 0.05, mle: 1e-4 };

export function fitEffects(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): Estimation & { posteriors: Float64Array } {
  const fitting = fittingOf(structure, data, options);
  const { problem, objective, free } = fitting;
  const tolerance = Math.max(
    Math.min(GAIN.perValue * objective.lower.length, GAIN.perAnswer * data.item.length),
    GAIN.least,
  );
  let point = objective.at(
    options.mle && problem.multimodal
      ? search(problem, objective, { ...options, intervals: false }, report).point.x
      : objective.confine(startingPoint(objective)),
  );
  let settled = false;
  for (let round = 0; !settled && round < ROUNDS.most; round++) {
    const posterior = new Posterior(fitting, point, true);
    for (const term of round > 0 ? free : []) {
      if (term.sd < Infinity) term.sd = spreadOf(term, point, posterior);
    }
    const before = objective.at(point.x);
    const enough = options.mle ? GAIN.mle : Infinity;
    const inverse = (vector: Float64Array): Float64Array => posterior.solve(vector);
    const { x } = maximise(objective, before.x, enough, () => {}, { inverse }).point;
    point = objective.at(orientSlopes(fitting, x));
    settled = round + 1 >= ROUNDS.least && point.value - before.value < tolerance;
    report(1 - 0.7 ** (round + 1));
  }
  const posterior = new Posterior(fitting, point, false);
  const variances = free.map((term) => posterior.variancesOf(term));
  free.forEach((term, t) => isOffset(term) && fitLoneOffsets(fitting, term, variances[t].variance));
  const logLikelihood = fitting.evaluate();
  report(1);
  return {
    ...estimatesOf(fitting, posterior, variances, options),
    logLikelihood,
    warnings: settled ? [] : [STEP_LIMIT],
    posteriors: fitting.likelihood.posteriors,
  };
}

/** Negating every slope on proficiency changes no forecast. The signs are those where it helps. */
function orientSlopes({ terms, free }: Fitting, x: Float64Array): Float64Array {
  const slopes = free.filter(
    ({ source, segment }) => source === 'proficiency' && segment.bounds[0] === -segment.bounds[1],
  );
  const helps = slopes.reduce(
    (sum, { segment, belief }) => sum + x[segment.offset] * belief.mean,
    0,
  );
  const allFree = slopes.length === terms.filter(({ source }) => source === 'proficiency').length;
  for (const { segment } of allFree && helps < 0 ? slopes : []) x[segment.offset] *= -1;
  return x;
}

/**
 * A step of MacKay's fixed point, σ² = Σ distance² / Σ γ, where γ is the share of a value's precision
 * that the answers supply. Squared scores shrink as a value is fitted to them, which would inflate σ
 * where values have few answers. Leaving each score out of its own precision undoes that.
 */
function spreadOf(term: Free, { x }: Point, posterior: Posterior): number {
  const { determined, shares } = posterior.variancesOf(term);
  const { rows, segment, centre, spread } = term;
  let squares = SPREAD_WEIGHT * (spread?.typical[0] ?? 1) ** 2;
  // The groups' mean is held at 0, and says nothing of their spread.
  let count = SPREAD_WEIGHT - Number(term.source === 'group' && rows.length > 0);
  rows.forEach((row, i) => {
    squares += (x[segment.offset + i] - (centre === undefined ? 0 : x[centre])) ** 2;
    count += determined[row] / Math.max(1 - determined[row] * shares[row], 0.1);
  });
  return clamp(Math.sqrt(squares / count), term.sd / 2, Math.min(term.sd * 2, 3));
}

/** One Newton step from 0 for the offsets that the optimiser left out. */
function fitLoneOffsets({ likelihood }: Fitting, term: Free, variance: Float64Array): void {
  const moved = new Set(term.rows);
  for (let row = 0; row < variance.length; row++) {
    if (moved.has(row)) continue;
    term.values[row] = clamp(
      scoreOf(term, likelihood, row) * variance[row],
      ...term.segment.bounds,
    );
  }
}
