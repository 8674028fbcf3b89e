/**
 * Profile intervals where Wald's are too short. When the two states answer much alike, the likelihood
 * has long curved ridges that its curvature at the maximum does not show: as guess or slip falls, fewer
 * students are in its state, and it matters less.
 */
import { median } from 'simple-statistics';
import { clamp } from '../math/clamp.ts';
import { Z_95 } from '../math/proportion.ts';
import { timesBlocks, type CovarianceBlock } from './covariance.ts';
import { maximise } from './maximise.ts';
import type { Objective, Point } from './objective.ts';
import { addScaled } from '../math/vectors.ts';

/** In log-likelihood. */
const TOLERANCE = 0.01;
/** An end stands where √(2 × fall) is within this of z. */
const CLOSE = 0.1;
const MOST_PROBES = 6;
const MOST_GROWTH = 2;

/** States are weakly separated where the median slip's variance is this many times that from complete data. */
const MOST_INFLATION = 3;

export function statesAreWeaklySeparated(
  { segments }: Objective,
  best: Point,
  variance: Float64Array,
): boolean {
  const inflations = segments
    .filter(({ block }) => block.spec.role === 'slip' && block.spec.scale === 'probability')
    .flatMap(({ block, offset }) =>
      block.keys.map((_, i) => variance[offset + i] * best.curvature[offset + i]),
    );
  return inflations.length > 0 && median(inflations) > MOST_INFLATION;
}

/**
 * Moves one `end` of working value i's interval outwards, until the log-likelihood, with the other values
 * refitted, is z² / 2 below the maximum. It takes secant steps on √(2 × fall), which is nearly linear.
 */
export function profileEnd(
  objective: Objective,
  best: Point,
  whole: CovarianceBlock,
  i: number,
  end: number,
): number {
  const column = timesBlocks(
    [whole],
    best.x.map((_, j) => Number(j === i)),
  );
  // The covariance given value i preconditions each refit.
  const inverse = (vector: Float64Array): Float64Array => {
    const product = timesBlocks([whole], vector);
    addScaled(product, -product[i] / column[i], column);
    return product;
  };
  let inner = { x: best.x, root: 0 };
  for (let probe = 0; probe < MOST_PROBES; probe++) {
    const [lower, upper] = [objective.lower, objective.upper].map((ends) => ends.with(i, end));
    const held = { ...objective, lower, upper };
    const { point } = maximise(held, inner.x.with(i, end), TOLERANCE, () => {}, { inverse });
    const root = Math.sqrt(2 * Math.max(best.logLikelihood - point.logLikelihood, 0));
    if (!(Math.abs(root - Z_95) > CLOSE) || (probe === 0 && root > Z_95)) break;
    const next = end + ((end - inner.x[i]) * (Z_95 - root)) / Math.max(root - inner.root, CLOSE);
    if (root > Z_95) return next;
    inner = { x: point.x, root };
    const growth = Math.min((next - best.x[i]) / (end - best.x[i]), MOST_GROWTH);
    end = clamp(best.x[i] + growth * (end - best.x[i]), objective.lower[i], objective.upper[i]);
  }
  return end;
}
