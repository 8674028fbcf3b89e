import { forgettingLikelihood } from './forgetting.ts';
import { masteryTimeLikelihood } from './mastery-time.ts';
import { Objective, type Likelihood, type Point, type Ranges } from './objective.ts';
import { buildPrefixTree, type PrefixTree, type Sequences } from './prefix-tree.ts';
import { INTERVAL_DROP, profileEnd } from './profile.ts';
import { findSummits, RESTARTS } from './summits.ts';
import { byName, KT_NAMES, VECTOR_NAMES, type KtValues } from './values.ts';

export interface SkillOptions {
  readonly forgets?: boolean;
  /** Turns the default priors and bounds off. */
  readonly mle?: boolean;
  readonly fixed?: Readonly<Partial<Record<string, number>>>;
  /** In place of the default bounds. They hold under `mle` too. */
  readonly bounds?: Readonly<Partial<Record<string, readonly [number, number]>>>;
  /** When false, each interval is just its estimate. Defaults to true. */
  readonly intervals?: boolean;
  /** The first five starts are standard ones, and `seed` chooses any more. */
  readonly restarts?: number;
  readonly seed?: number;
}

export interface SkillEstimate {
  readonly name: (typeof VECTOR_NAMES)[number];
  readonly estimate: number;
  /** The ends of a 95% profile interval. */
  readonly low: number;
  readonly high: number;
  /** The interval covers most of the allowed range. */
  readonly undetermined: boolean;
  /** The data press against a bound other than 0 or 1, so the interval reflects that bound. */
  readonly atBound: boolean;
}

export interface SkillFit {
  readonly values: KtValues;
  readonly estimates: readonly SkillEstimate[];
  /** Without the priors. */
  readonly logLikelihood: number;
  readonly freeParameters: number;
}

/** The default upper bound of guess and slip, which keeps the two states from swapping meaning. */
const NOISE_BOUND = 0.5;
const UNDETERMINED_SHARE = 0.75;
const AT_BOUND_SHARE = 0.04;
const NEAR_BOUND_SHARE = 0.2;

/** Fits KT to one skill's sequences. The cost is linear in the number of distinct prefixes. */
export function fitSkill(sequences: Sequences, options: SkillOptions = {}): SkillFit {
  return fitTree(buildPrefixTree(sequences), options);
}

export function fitTree(tree: PrefixTree, options: SkillOptions = {}): SkillFit {
  const { forgets = false, mle = false, intervals = true, seed = 1 } = options;
  const ranges = rangesOf(options);
  const likelihood = likelihoodOn(tree, ranges[4][1] > 0);
  const objective = new Objective(likelihood, ranges, !mle);
  const restarts = options.restarts ?? (mle ? RESTARTS.mle : RESTARTS.bounded);
  const summits = findSummits(objective, restarts, seed);
  const estimates = (forgets ? VECTOR_NAMES : KT_NAMES).map((name, j): SkillEstimate => {
    const [min, max] = ranges[j];
    const estimate = objective.valueAt(j, summits[0].angles[j]);
    const [low, high] = intervals
      ? intervalOf(objective, summits, j).map((end, side) =>
          reachBound(end, estimate, ranges[j][side]),
        )
      : [estimate, estimate];
    const slack = Math.min(min > 0 ? estimate - min : 1, max < 1 ? max - estimate : 1);
    const undetermined = high - low > UNDETERMINED_SHARE * (max - min);
    return {
      name,
      estimate,
      low,
      high,
      undetermined,
      atBound: slack < AT_BOUND_SHARE * (max - min),
    };
  });
  const values = byName((_, j) => estimates[j].estimate);
  return {
    values: forgets ? { ...values, forget: estimates[4].estimate } : values,
    estimates,
    logLikelihood: Math.min(summits[0].logLikelihood, 0),
    freeParameters: objective.free.length,
  };
}

function likelihoodOn(tree: PrefixTree, forgets: boolean): Likelihood {
  if (forgets) return forgettingLikelihood(tree);
  return (values, derivatives) => masteryTimeLikelihood(tree, values, derivatives);
}

export function rangesOf({ forgets, mle, fixed, bounds }: SkillOptions): Ranges {
  return VECTOR_NAMES.map((name) => {
    const value = name === 'forget' && !forgets ? 0 : fixed?.[name];
    if (value !== undefined) return [value, value];
    const capped = !mle && (name === 'guess' || name === 'slip');
    return bounds?.[name] ?? [0, capped ? NOISE_BOUND : 1];
  });
}

/** Spans the profile interval of the best summit, and of any other that fits nearly as well. */
function intervalOf(objective: Objective, summits: Point[], j: number): [number, number] {
  const a = objective.free.indexOf(j);
  const top = summits[0].height;
  let low = summits[0].angles[j];
  let high = low;
  for (const summit of summits) {
    if (a < 0 || summit.height < top - INTERVAL_DROP) continue;
    if (summit.angles[j] <= low) low = profileEnd(objective, summit, top, a, -1);
    if (summit.angles[j] >= high) high = profileEnd(objective, summit, top, a, 1);
  }
  return [objective.valueAt(j, low), objective.valueAt(j, high)];
}

/** The priors alone keep an interval off a bound, so an end that gets most of the way goes on. */
function reachBound(end: number, estimate: number, bound: number): number {
  return Math.abs(end - bound) <= NEAR_BOUND_SHARE * Math.abs(estimate - bound) ? bound : end;
}
