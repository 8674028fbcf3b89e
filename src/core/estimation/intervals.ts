import { clamp } from '../math/clamp.ts';
import { Z_95 } from '../math/proportion.ts';
import type { Estimate } from '../models/model.ts';
import type { Uncertainty } from './covariance.ts';
import type { Segment } from './objective.ts';

/** A value is undetermined when the priors supply more than this share of its variance. */
const MOST_PRIOR_SHARE = 0.75;
/** So is one whose interval covers more than this share of its usual range. */
const MOST_RANGE_SHARE = 0.85;

/**
 * A 95% Wald interval on the working scale, cut at the bounds. The priors' share is taken back out
 * of the precision, so that only the answers narrow it. The interval of an undetermined value spans
 * at least the parameter's whole usual range.
 */
export function intervalOf(
  { block, offset, bounds, scale }: Segment,
  index: number,
  estimate: number,
  uncertainty: Uncertainty,
): Pick<Estimate, 'low' | 'high' | 'undetermined'> {
  const variance = uncertainty.variance[offset + index];
  const priorShare = uncertainty.fromPrior[offset + index] / variance;
  const half = Z_95 * Math.sqrt(variance / (1 - Math.min(priorShare, MOST_PRIOR_SHARE)));
  const [low, high] = [-half, half].map((distance) => {
    const working = clamp(scale.toWorking(estimate) + distance, ...scale.limits);
    return clamp(scale.toNatural(working), ...bounds);
  });
  const [least, most] = block.spec.range.map((end) => clamp(end, ...bounds));
  const covered = Math.min(high, most) - Math.max(low, least);
  if (priorShare <= MOST_PRIOR_SHARE && covered <= MOST_RANGE_SHARE * (most - least)) {
    return { low: Math.min(low, estimate), high: Math.max(high, estimate) };
  }
  return {
    low: Math.min(least, estimate, low),
    high: Math.max(most, estimate, high),
    undetermined: true,
  };
}

/** A probability this near 0 or 1 is taken to rest there. */
const AT_EDGE = 1e-4;
/** A slope describes the likelihood only this far from the edge. */
const MOST_EDGE_REACH = 0.25;

/**
 * For a probability that the answers press against 0 or 1, where the curvature of its logit says
 * nothing: the span over which the log-likelihood's slope alone would cost z² / 2. Undefined
 * elsewhere, and where the pressure is too weak to bound it.
 */
export function edgeInterval(
  { block, bounds }: Segment,
  estimate: number,
  workingSlope: number,
): Pick<Estimate, 'low' | 'high'> | undefined {
  const edge = Math.round(estimate);
  if (block.spec.domain[1] !== 1 || Math.abs(estimate - edge) > AT_EDGE) return undefined;
  const pressure = ((edge ? 1 : -1) * workingSlope) / (estimate * (1 - estimate));
  const reach = Z_95 ** 2 / 2 / pressure;
  if (!(reach > 0 && reach < MOST_EDGE_REACH)) return undefined;
  const [low, high] = edge ? [estimate - reach, 1] : [0, estimate + reach];
  return { low: clamp(low, ...bounds), high: clamp(high, ...bounds) };
}
