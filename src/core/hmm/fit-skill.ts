/**
 * Plain KT on one skill: the posterior mode by Newton's method from several starts, with profile
 * intervals. The priors, bounds and "undetermined" follow the policy that all fits share.
 */
import {
  INTERVAL_DROP,
  isAtBound,
  isUndetermined,
  keepsGap,
  rangeOf,
  type Limits,
  type Range,
  type Support,
} from '../inference/policy.ts';
import { QUANTITIES } from '../inference/specs.ts';
import { forgettingLikelihood } from './tree-forward-backward.ts';
import { masteryTimeLikelihood } from './mastery-time.ts';
import { Objective, type Point, type Ranges } from './objective.ts';
import { buildPrefixTree, type PrefixTree, type Sequences } from './prefix-tree.ts';
import { profileEnd } from './profile.ts';
import { findMaxima } from './multistart.ts';
import {
  byName,
  FORGET,
  GUESS,
  KT_NAMES,
  SIZE,
  SLIP,
  toVector,
  VECTOR_NAMES,
  type KtValues,
  type Likelihood,
} from './values.ts';

export interface SkillOptions extends Limits {
  readonly forgets?: boolean;
  /** When false, each interval is just its estimate. Defaults to true. */
  readonly intervals?: boolean;
  /** For each parameter, this many pseudo-observations that follow `from`. Intervals leave them out. */
  readonly borrowed?: { readonly from: KtValues; readonly answers: number };
}

export interface SkillEstimate {
  readonly name: (typeof VECTOR_NAMES)[number];
  readonly estimate: number;
  /** The ends of a 95% profile interval. */
  readonly low: number;
  readonly high: number;
  readonly undetermined: boolean;
  /** The estimate is at a bound other than 0 or 1, so the interval reflects that bound. */
  readonly atBound: boolean;
}

export interface SkillFit {
  readonly values: KtValues;
  readonly estimates: readonly SkillEstimate[];
  /** Without the priors. */
  readonly logLikelihood: number;
  readonly freeParameters: number;
}

const UNIT: Range = [0, 1];
const NEAR_BOUND_SHARE = 0.2;

/** Fits KT to one skill's sequences. The cost is linear in the number of distinct prefixes. */
export function fitSkill(sequences: Sequences, options: SkillOptions = {}): SkillFit {
  return fitTree(buildPrefixTree(sequences), options);
}

export function fitTree(tree: PrefixTree, options: SkillOptions = {}): SkillFit {
  const { forgets = false, mle = false, intervals = true } = options;
  const ranges = rangesOf(options);
  const likelihood = likelihoodOn(tree, ranges[FORGET][1] > 0);
  const objective = new Objective(likelihood, ranges, !mle, keepsGap(options));
  const maxima = findMaxima(objective);
  const best = options.borrowed
    ? borrowing(objective, likelihood, options, options.borrowed)
    : maxima[0];
  const slip = mle ? 0 : objective.valueAt(SLIP, best.angles[SLIP]);
  const estimates = (forgets ? VECTOR_NAMES : KT_NAMES).map((name, j): SkillEstimate => {
    const estimate = objective.valueAt(j, best.angles[j]);
    const support = intervals
      ? supportOf(objective, maxima, j, ranges[j])
      : { low: estimate, high: estimate };
    const [low, high] = [Math.min(support.low, estimate), Math.max(support.high, estimate)];
    const undetermined = isUndetermined({ ...support, slip: j === GUESS ? slip : 0 }, ranges[j]);
    const atBound = isAtBound(estimate, ranges[j], UNIT);
    return { name, estimate, low, high, undetermined, atBound };
  });
  const values = byName((_, j) => estimates[j].estimate);
  return {
    values: forgets ? { ...values, forget: estimates[FORGET].estimate } : values,
    estimates,
    logLikelihood: Math.min(best.logLikelihood, 0),
    freeParameters: objective.free.length,
  };
}

/** The maximum once the pseudo-observations are added, with its log-posterior on the `plain` objective. */
function borrowing(
  plain: Objective,
  likelihood: Likelihood,
  options: SkillOptions,
  { from, answers }: NonNullable<SkillOptions['borrowed']>,
): Point {
  const centre = toVector(from);
  const penalised: Likelihood = (values, derivatives) =>
    plain.free.reduce(
      (total, j) => {
        const p = values[j];
        derivatives.score[j] += answers * (centre[j] - p);
        derivatives.information[(SIZE + 1) * j] += answers * p * (1 - p);
        return total + answers * (centre[j] * Math.log(p) + (1 - centre[j]) * Math.log1p(-p));
      },
      likelihood(values, derivatives),
    );
  const objective = new Objective(penalised, rangesOf(options), true, keepsGap(options));
  const [best] = findMaxima(objective);
  plain.evaluate(best);
  return best;
}

function likelihoodOn(tree: PrefixTree, forgets: boolean): Likelihood {
  if (forgets) return forgettingLikelihood(tree);
  return (values, derivatives) => masteryTimeLikelihood(tree, values, derivatives);
}

export function rangesOf(options: SkillOptions): Ranges {
  return VECTOR_NAMES.map((name) =>
    name === 'forget' && !options.forgets ? [0, 0] : rangeOf(QUANTITIES[name], options),
  );
}

/**
 * Spans the profile interval of the best local maximum, and of any other that fits nearly as well. One that
 * lies outside the best one's own interval is a second explanation.
 */
function supportOf(objective: Objective, maxima: Point[], j: number, range: Range): Support {
  const a = objective.free.indexOf(j);
  const top = maxima[0].logPosterior;
  const best = maxima[0].angles[j];
  let [low, high, rivalled] = [best, best, false];
  for (const maximum of maxima) {
    if (a < 0 || maximum.logPosterior < top - INTERVAL_DROP) continue;
    rivalled ||= maximum.angles[j] < low || maximum.angles[j] > high;
    if (maximum.angles[j] <= low) low = profileEnd(objective, maximum, top, a, -1);
    if (maximum.angles[j] >= high) high = profileEnd(objective, maximum, top, a, 1);
  }
  const estimate = objective.valueAt(j, best);
  return {
    low: reachBound(objective.valueAt(j, low), estimate, range[0]),
    high: reachBound(objective.valueAt(j, high), estimate, range[1]),
    rivalled,
  };
}

/**
 * An end that gets four fifths of the way to a bound is extended to it, with or without priors. The
 * prior's density is 0 there, so no profile of the posterior could reach it.
 */
function reachBound(end: number, estimate: number, bound: number): number {
  return Math.abs(end - bound) <= NEAR_BOUND_SHARE * Math.abs(estimate - bound) ? bound : end;
}
