/**
 * The 95% interval of each value of a point estimate. Plain KT has profile intervals instead
 * (hmm/fit-skill.ts). MCMC takes quantiles, or mean ± 1.96 sd for a value whose draws are not kept
 * (models/cdm/sampler/summarise.ts). All share `isUndetermined`, in policy.ts.
 *
 * 1. The covariance Σ is the inverse of the log-posterior's curvature at its maximum, on the working
 *    scale: the logit of a probability, the logarithm of a positive value (uncertainty.ts).
 * 2. Only the answers should narrow an interval. The priors, of precision P, supply the share
 *    s = (Σ P Σ)ᵢᵢ / Σᵢᵢ of value i's precision, and the Wald interval x ± 1.96 √(Σᵢᵢ / (1 − s)) takes
 *    it back out, exactly so for an uncorrelated value. s is capped at 3/4, which doubles the width.
 *    A probability's interval is then made symmetric on the arcsine scale (scales.ts).
 * 3. Where known and unknown skills give much the same answers, Wald's lower end for a probability is
 *    too high. It moves down to the profile likelihood's, if the fit is small enough (profile.ts).
 * 4. A rival is a point, taken from another local maximum, whose log-posterior is within 1.92 of the
 *    best (rivals.ts). The interval is stretched to hold each rival, and cut at the bounds.
 * 5. A value that `isUndetermined` is marked, and its interval is widened to its spec's `range`, within
 *    its bounds. A value that a rival puts far away is marked too, and keeps its interval.
 *
 * A probability estimated at 0 or 1, as under `mle`, gets `edgeInterval` instead.
 */
import { clamp } from '../math/clamp.ts';
import { Z_95 } from '../math/proportion.ts';
import type { Estimate } from './types.ts';
import type { Objective, Point, Segment } from './objective.ts';
import { INTERVAL_DROP, isUndetermined, MOST_SHARE } from './policy.ts';
import type { Problem } from './problem.ts';
import { profileEnd, statesAreWeaklySeparated } from './profile.ts';
import type { Outcome } from './search.ts';
import { uncertainty } from './uncertainty.ts';

/** A rival this many half-widths from the estimate is another local maximum, not a curved ridge. */
const RIVAL_DISTANCE = 1.5;

/** A profile takes some 30 evaluations, so only a fit whose values × cost is below this gets them. */
const PROFILE_BUDGET = 1e8;

type Interval = Pick<Estimate, 'low' | 'high' | 'undetermined'>;

/** `rough` is set where the variances are approximate, and may be too small. */
export function intervalsAt(
  problem: Problem,
  objective: Objective,
  { point, rivals = [] }: Outcome,
): { rough?: boolean; of: (segment: Segment, index: number) => Interval } {
  const { variance, fromPrior, whole, rough } = uncertainty(objective, point, problem);
  const affordable = point.x.length * problem.cost <= PROFILE_BUDGET;
  const profileCovariance =
    affordable && statesAreWeaklySeparated(objective, point, variance) && whole;

  function of(segment: Segment, index: number): Interval {
    const { block, offset, bounds, scale } = segment;
    const i = offset + index;
    const natural = (x: number): number =>
      clamp(scale.toNatural(clamp(x, ...scale.limits)), ...bounds);
    const estimate = natural(point.x[i]);
    const atEdge = edgeInterval(segment, estimate, point.gradient[i]);
    if (atEdge) return atEdge;

    const priorShare = fromPrior[i] / variance[i];
    const half = Z_95 * Math.sqrt(variance[i] / (1 - Math.min(priorShare, MOST_SHARE)));
    const [from, to] = scale.ends?.(estimate, half).map(scale.toWorking) ?? [
      point.x[i] - half,
      point.x[i] + half,
    ];
    const profiled =
      profileCovariance && scale.ends && priorShare <= MOST_SHARE && from > objective.lower[i];
    const start = profiled ? profileEnd(objective, point, profileCovariance, i, from) : from;
    const spanned = [start, to, ...rivals.map(({ x }) => x[i])].map(natural);
    const [low, high] = [Math.min(estimate, ...spanned), Math.max(estimate, ...spanned)];
    const [least, most] = block.spec.range.map((end) => clamp(end, ...bounds));
    const slip = slipBeside(objective, point, segment, index);
    if (isUndetermined({ low, high, priorShare, slip }, [least, most])) {
      return { low: Math.min(least, low), high: Math.max(most, high), undetermined: true };
    }
    const rivalled = rivals.some(({ x }) => Math.abs(x[i] - point.x[i]) > RIVAL_DISTANCE * half);
    return { low, high, ...(rivalled && { undetermined: true }) };
  }
  return { rough, of };
}

/** The slip that caps a guess at 1 − slip, or 0 for any other value. */
function slipBeside({ pair }: Objective, { x }: Point, segment: Segment, index: number): number {
  const slips = pair.find(({ block }) => block.spec.role === 'slip');
  if (!slips || slips === segment || !pair.includes(segment)) return 0;
  return slips.scale.toNatural(x[slips.offset + index]);
}

/** A probability this near 0 or 1 is taken to rest there. */
const AT_EDGE = 1e-4;
/** A slope describes the likelihood only this far from the edge. */
const MOST_EDGE_REACH = 0.25;

/**
 * A one-sided interval for a probability p whose maximum is at 0 or 1, where the curvature says
 * nothing. The log-likelihood ℓ falls about linearly from there, so the likelihood-ratio interval has
 * the length 1.92 / |∂ℓ/∂p|. Undefined elsewhere, and where that slope is too slight to bound it.
 */
function edgeInterval(
  { block, bounds }: Segment,
  estimate: number,
  workingSlope: number,
): Interval | undefined {
  const edge = Math.round(estimate);
  if (block.spec.scale !== 'probability' || Math.abs(estimate - edge) > AT_EDGE) return undefined;
  const outwardSlope = ((edge ? 1 : -1) * workingSlope) / (estimate * (1 - estimate));
  const reach = INTERVAL_DROP / outwardSlope;
  if (!(reach > 0 && reach < MOST_EDGE_REACH)) return undefined;
  const [low, high] = edge ? [estimate - reach, 1] : [0, estimate + reach];
  return { low: clamp(low, ...bounds), high: clamp(high, ...bounds) };
}
