import { clamp } from '../math/clamp.ts';
import { Z_95 } from '../math/proportion.ts';
import type { Estimate } from '../models/model.ts';
import type { Objective, Segment } from './objective.ts';
import { INTERVAL_DROP, isUndetermined, MOST_SHARE } from './policy.ts';
import type { Problem } from './problem.ts';
import { profileEnd, statesAreFaint } from './profile.ts';
import type { Outcome } from './search.ts';
import { uncertainty } from './uncertainty.ts';

/** A rival this many half-widths from the estimate is another peak, and not a ridge that bends. */
const RIVAL_DISTANCE = 1.5;

/** A profile takes some 30 evaluations. They are made where one for each value costs less than this. */
const PROFILE_BUDGET = 1e8;

type Interval = Pick<Estimate, 'low' | 'high' | 'undetermined'>;

/**
 * Gives each value a 95% Wald interval, cut at the bounds. The priors' share is taken back out of the
 * precision, so that only the answers narrow it. It is stretched to any rival's value, and where
 * the states are faint, down to a probability's profile interval. Where it says little, it spans the parameter's usual range.
 */
export function intervalsAt(
  problem: Problem,
  objective: Objective,
  { point, rivals = [] }: Outcome,
): { rough?: boolean; of: (segment: Segment, index: number) => Interval } {
  const { variance, fromPrior, whole, rough } = uncertainty(objective, point, problem);
  const affordable = point.x.length * problem.cost <= PROFILE_BUDGET;
  const faint = affordable && statesAreFaint(objective, point, variance) && whole;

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
    const profiled = faint && scale.ends && priorShare <= MOST_SHARE && from > objective.lower[i];
    const start = profiled ? profileEnd(objective, point, faint, i, from) : from;
    const spanned = [start, to, ...rivals.map(({ x }) => x[i])].map(natural);
    const [low, high] = [Math.min(estimate, ...spanned), Math.max(estimate, ...spanned)];
    const [least, most] = block.spec.range.map((end) => clamp(end, ...bounds));
    if (isUndetermined({ low, high, priorShare }, [least, most])) {
      return { low: Math.min(least, low), high: Math.max(most, high), undetermined: true };
    }
    const rivalled = rivals.some(({ x }) => Math.abs(x[i] - point.x[i]) > RIVAL_DISTANCE * half);
    return { low, high, ...(rivalled && { undetermined: true }) };
  }
  return { rough, of };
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
function edgeInterval(
  { block, bounds }: Segment,
  estimate: number,
  workingSlope: number,
): Pick<Estimate, 'low' | 'high'> | undefined {
  const edge = Math.round(estimate);
  if (block.spec.scale !== 'probability' || Math.abs(estimate - edge) > AT_EDGE) return undefined;
  const pressure = ((edge ? 1 : -1) * workingSlope) / (estimate * (1 - estimate));
  const reach = INTERVAL_DROP / pressure;
  if (!(reach > 0 && reach < MOST_EDGE_REACH)) return undefined;
  const [low, high] = edge ? [estimate - reach, 1] : [0, estimate + reach];
  return { low: clamp(low, ...bounds), high: clamp(high, ...bounds) };
}
