/**
 * The one policy of priors, bounds and "undetermined". KT's own fitter, the general optimiser and
 * MCMC all follow it. docs/fitting.md gives the reasons.
 *
 * A probability is uniform over its range, and guess and slip together carry the further factor
 * (1 − slip − guess)^GAP_POWER, so that knowing a skill always helps. intervals.ts gives the rule
 * for intervals.
 */
import { Z_95 } from '../math/proportion.ts';
import type { FitOptions } from './types.ts';
import type { ParameterSpec } from './parameters.ts';
import * as specs from './specs.ts';

export type Range = readonly [number, number];
export interface Limits {
  readonly mle?: FitOptions['mle'];
  readonly fixed?: Partial<FitOptions['fixed']>;
  readonly bounds?: Partial<FitOptions['bounds']>;
}

type Limited = Pick<ParameterSpec, 'name' | 'domain' | 'bounds' | 'partner'>;

/**
 * A point estimate is the posterior mode on the arcsine scale. There a uniform prior on p has the
 * density √((p − low)(high − p)): this pseudo-count at each end, which keeps the estimate off both.
 */
export const END_COUNT = 0.5;
/** Slight, since a larger power lowers the coverage of intervals where guess is truly high. */
export const GAP_POWER = 0.1;

const BORROWING = { most: 8, until: 50 };

/**
 * Shrinkage for a skill's or item's value that rests on few answers: this many pseudo-observations,
 * which follow a fit where all share one value. They move the estimate, and never narrow its interval.
 */
export function borrowedAnswers(answers: number): number {
  return BORROWING.most * Math.max(1 - answers / BORROWING.until, 0);
}

function ownRange(spec: Limited, { mle, fixed, bounds }: Limits): Range {
  const held = fixed?.[spec.name];
  if (held !== undefined) return [held, held];
  return bounds?.[spec.name] ?? (mle ? undefined : spec.bounds) ?? spec.domain;
}

/** The values that a parameter may take. Both ends are equal where it is fixed. */
export function rangeOf(spec: Limited, limits: Limits): Range {
  const [low, high] = ownRange(spec, limits);
  const { partner, domain } = spec;
  if (limits.mle || !partner) return [low, high];
  // Limits that leave no room for knowing to help are the user's own wish.
  const most = 1 - ownRange({ name: partner, domain }, limits)[0];
  return [low, most > low ? Math.min(high, most) : high];
}

/** Whether the prior has the factor in 1 − slip − guess. Where one is fixed, the other's range serves. */
export function keepsGap(limits: Limits): boolean {
  if (limits.mle) return false;
  const [guess, slip] = [specs.guess, specs.slip].map((spec) => ownRange(spec, limits));
  return guess[0] < guess[1] && slip[0] < slip[1] && guess[0] + slip[0] < 1;
}

/** The logarithm of that factor. */
export function logGapPrior(guess: number, slip: number): number {
  return guess + slip < 1 ? GAP_POWER * Math.log(1 - slip - guess) : -Infinity;
}

/** Whether a default fit could return these values. */
export function withinBounds({ guess, slip }: { guess: number; slip: number }): boolean {
  return slip < rangeOf(specs.slip, {})[1] && guess + slip < 1;
}

/** What a fitter knows about how well the answers fix one value. */
export interface Support {
  /** The ends of its 95% interval. */
  readonly low: number;
  readonly high: number;
  /** The share of its precision that the prior supplies. */
  readonly priorShare?: number;
  /** Whether a distinct value explains the answers about as well. */
  readonly rivalled?: boolean;
  /** For a guess: the estimate of its slip, which takes that much from the top of its range. */
  readonly slip?: number;
}

/**
 * 1.92, half of the 95% point of χ²(1). By Wilks's theorem, the values whose log-likelihood is within
 * this of the maximum form a 95% interval. Plain KT's profiles and the search for rivals apply it to
 * the log-posterior.
 */
export const INTERVAL_DROP = Z_95 ** 2 / 2;

/** The most of a value's precision that the prior may supply, and of its range that its interval may cover. */
export const MOST_SHARE = 0.75;

/**
 * Whether the answers fail to identify a value. It is so in any of three cases:
 * - a distinct value fits about as well, as at a second local maximum;
 * - the prior supplies over 3/4 of its precision;
 * - its 95% interval covers over 3/4 of its usual range. That is its spec's `range`, cut to its bounds,
 *   and for a guess to 1 − slip.
 *
 * Each fitter has its own evidence for the first two:
 * - plain KT: a maximum outside the best one's profile interval. Its priors are too slight to test;
 * - other point estimates: a rival over 1.5 half-widths away, and the priors' share of the curvature;
 * - MCMC: an R-hat over 1.2, and the posterior's variance over the prior's.
 */
export function isUndetermined(support: Support, [least, top]: Range): boolean {
  const { low, high, priorShare = 0, rivalled = false, slip = 0 } = support;
  const most = slip > 0 ? Math.min(top, 1 - slip) : top;
  const covered = Math.min(high, most) - Math.max(low, least);
  return (
    rivalled ||
    !(priorShare <= MOST_SHARE) ||
    (most > least && covered > MOST_SHARE * (most - least))
  );
}

const AT_BOUND_SHARE = 0.04;

/** Whether an estimate lies against an end of its range that is not an end of its domain. */
export function isAtBound(estimate: number, range: Range, domain: Range): boolean {
  const slack = AT_BOUND_SHARE * (range[1] - range[0]);
  return range.some((end, side) => end !== domain[side] && Math.abs(estimate - end) < slack);
}
