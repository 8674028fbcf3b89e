/** A fit's values, with intervals from the normal approximation to their posterior. */
import { sum } from 'simple-statistics';
import { SCORES } from '../../../hmm/level-filter.ts';
import { isAtBound, isUndetermined, type Range, type Support } from '../../../inference/policy.ts';
import { SHARED, type ParameterValue } from '../../../inference/parameters.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { clamp } from '../../../math/clamp.ts';
import { Z_95 } from '../../../math/proportion.ts';
import { groupTradeOffs } from './information.ts';
import type { Posterior, Variances } from './posterior.ts';
import { isOffset, type Fitting, type Free } from './problem.ts';
import { SPREAD_WEIGHT } from './terms.ts';

/** Theory gives a centre's squared bias only in order of magnitude. This factor was set by simulation. */
const BIAS_FACTOR = 0.36;

/** @param variances For each of the free terms. */
export function estimatesOf(
  fitting: Fitting,
  posterior: Posterior,
  variances: readonly Variances[],
  { intervals }: FitOptions,
): Pick<Estimation, 'estimates' | 'freeParameters'> {
  const { terms, free, likelihood } = fitting;
  // A pooled value counts for the share of its precision that the answers supply.
  const shares = free.map(({ rows }, t) => rows.map((row) => variances[t].determined[row]));
  const counts = shares.map((own, t) => (free[t].sd < Infinity ? sum(own) : 0));
  // Beside p pooled values, the mode of a shared one is off by the order of p / √N standard errors.
  const crowding = sum(counts) ** 2 / likelihood.answers.item.length;
  const bias = intervals && { crowding, centres: centreBias(fitting, posterior, counts, crowding) };
  const estimates: Estimate[] = [];
  for (const term of terms) {
    const { spec, keys, values } = term;
    const t = free.findIndex((other) => other === term);
    const spread = free[t] && spreadEstimate(free[t], shares[t], crowding);
    const interval = bias && free[t] && intervalsOf(fitting, free[t], variances[t], bias, spread);
    for (let row = 0; row < keys.length; row++) {
      const estimate = values[row];
      const own = { name: spec.name, of: keys[row], estimate, low: estimate, high: estimate };
      estimates.push(interval ? interval(own, row) : own);
    }
    if (spread) estimates.push(spread);
  }
  const centres = free.filter(({ centre }) => centre !== undefined).length;
  return { estimates, freeParameters: Math.round(sum(shares.map(sum)) + centres) };
}

/**
 * The incidental-parameter bias (Neyman & Scott 1948). The mode lacks the marginal likelihood's
 * −½ ln |information|, so each pooled value biases a centre's score by about one answer's score, as
 * guess towards a half. Removing this makes forecasts worse, so intervals allow for its square: each
 * working value's (covariance × the score's bias)².
 */
function centreBias(
  { free, likelihood, objective }: Fitting,
  posterior: Posterior,
  counts: number[],
  crowding: number,
): Float64Array {
  const [bias, answers] = [objective.lower.map(() => 0), likelihood.answers.item.length];
  for (const { centre, into } of free) {
    if (centre === undefined) continue;
    const [[column]] = into;
    const biases = free.map(
      (term) => term.source === 'skill' || term.into.some(([c]) => c === column),
    );
    let squares = 0;
    for (let t = 0; t < answers; t++) squares += likelihood.scores[t * SCORES.width + column] ** 2;
    const covariance = posterior.solve(new Float64Array(bias.length).with(centre, 1));
    const scoreBias = sum(counts.filter((_, t) => biases[t])) * Math.sqrt(squares / answers);
    const variance = covariance[centre];
    // The bias fades within about a unit of log-odds, which a wide interval reaches anyway.
    const most = Math.max(1 - Z_95 ** 2 * variance, 0);
    const shift = Math.min(BIAS_FACTOR * ((scoreBias * variance) ** 2 + crowding * variance), most);
    for (let i = 0; i < bias.length; i++) bias[i] += shift * (covariance[i] / variance) ** 2;
  }
  return bias;
}

function intervalsOf(
  fitting: Fitting,
  term: Free,
  { variance, determined }: Variances,
  { crowding, centres }: { crowding: number; centres: Float64Array },
  spread?: Estimate,
): (own: Estimate, row: number) => Estimate {
  const { spec, belief, segment, sd, source, rows, uses } = term;
  const { scale, bounds } = segment;
  const prior = isOffset(term) ? sd ** 2 : belief.sd ** 2 + (sd < Infinity ? sd ** 2 : 0);
  const usual: Range = [clamp(spec.range[0], ...bounds), clamp(spec.range[1], ...bounds)];
  const sampling = samplingVariance(fitting, term);
  const traded = source === 'group' ? groupTradeOffs(fitting, term) : [];
  // A group is crowded by its own students' part of the values.
  const perUse = source === 'skill' || source === 'item' ? 0 : crowding / sum(Array.from(uses));
  const errors = variance.map((x, row) => (x + (traded[row] ?? 0)) * (1 + perUse * uses[row]));
  rows.forEach((row, i) => (errors[row] += centres[segment.offset + i]));
  // An offset's interval is the one that it would have at the top of its spread's.
  const loosened = spread && isOffset(term) ? 1 - (sd / spread.high) ** 2 : 0;
  return (own, row) => {
    const x = scale.toWorking(own.estimate);
    const error = Math.min(errors[row], prior) / (1 - (1 - determined[row]) * loosened);
    const half = Z_95 * Math.sqrt(error + sampling);
    const low = clamp(scale.toNatural(x - half), bounds[0], own.estimate);
    const high = clamp(scale.toNatural(Math.min(x + half, 30)), own.estimate, bounds[1]);
    const flagged = flag(own, { low, high, priorShare: errors[row] / prior }, usual);
    return isAtBound(own.estimate, bounds, spec.domain) ? { ...flagged, atBound: true } : flagged;
  };
}

function flag({ name, of, estimate }: ParameterValue, support: Support, usual: Range): Estimate {
  if (!isUndetermined(support, usual))
    return { name, of, estimate, low: support.low, high: support.high };
  const [low, high] = [Math.min(support.low, usual[0]), Math.max(support.high, usual[1])];
  return { name, of, estimate, low, high, undetermined: true };
}

/**
 * The information treats a student's skills as independent, and so misses that n students fix the
 * mean of proficiency only to a variance of 1 / n, and its sd to 1 / 2n.
 */
function samplingVariance({ terms, likelihood }: Fitting, term: Free): number {
  const students = likelihood.answers.students.length;
  if (term.source === 'proficiency') {
    return (term.spec.scale === 'real' ? term.values[0] ** 2 : 1) / (2 * students);
  }
  if (term.source !== 'skill' && term.source !== 'base') return 0;
  const slope = terms.find(
    ({ source, into }) => source === 'proficiency' && into[0][0] === term.into[0][0],
  );
  return (slope?.values[0] ?? 0) ** 2 / students;
}

/** The information on ln σ is 2 Σ γ², where γ is each value's share, less the allowance for bias. */
function spreadEstimate(
  { spread, sd }: Free,
  shares: number[],
  crowding: number,
): Estimate | undefined {
  if (!spread || sd === Infinity) return undefined;
  const weight = SPREAD_WEIGHT + sum(shares.map((share) => share * share)) / (1 + crowding);
  const factor = Math.exp(Z_95 / Math.sqrt(2 * weight));
  const support = { low: sd / factor, high: sd * factor, priorShare: SPREAD_WEIGHT / weight };
  return flag({ name: spread.name, of: SHARED, estimate: sd }, support, spread.range);
}
