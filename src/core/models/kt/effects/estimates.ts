/** A fit's values, with intervals from the normal approximation to their posterior. */
import { isAtBound, isUndetermined, type Range } from '../../../inference/policy.ts';
import { SHARED, type ParameterSpec } from '../../../inference/parameters.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { clamp } from '../../../math/clamp.ts';
import { Z_95 } from '../../../math/proportion.ts';
import { groupTradeOffs } from './information.ts';
import type { Variances } from './posterior.ts';
import { isOffset, type Fitting, type Free } from './problem.ts';
import { SPREAD_WEIGHT } from './terms.ts';

/** @param variances For each of the free terms. */
export function estimatesOf(
  fitting: Fitting,
  variances: readonly Variances[],
  { intervals }: FitOptions,
): Pick<Estimation, 'estimates' | 'freeParameters'> {
  const estimates: Estimate[] = [];
  let freeParameters = 0;
  for (const term of fitting.terms) {
    const { spec, keys, values } = term;
    const t = fitting.free.findIndex((other) => other === term);
    const free = fitting.free[t];
    const interval = intervals && free && intervalsOf(fitting, free, variances[t].variance);
    for (let row = 0; row < keys.length; row++) {
      const estimate = values[row];
      const own = { name: spec.name, of: keys[row], estimate, low: estimate, high: estimate };
      estimates.push(interval ? interval(own, row) : own);
    }
    if (!free) continue;
    // A pooled value counts for the share of its precision that the answers supply.
    const shares = term.rows.map((row) => variances[t].determined[row]);
    freeParameters += shares.reduce((sum, share) => sum + share, free.centre === undefined ? 0 : 1);
    if (term.spread && term.sd < Infinity)
      estimates.push(spreadEstimate(term.spread, term.sd, shares));
  }
  return { estimates, freeParameters: Math.round(freeParameters) };
}

function intervalsOf(
  fitting: Fitting,
  term: Free,
  variance: Float64Array,
): (own: Estimate, row: number) => Estimate {
  const { spec, belief, segment, sd } = term;
  const { scale, bounds } = segment;
  const prior = isOffset(term) ? sd ** 2 : belief.sd ** 2 + (sd < Infinity ? sd ** 2 : 0);
  const usual: Range = [clamp(spec.range[0], ...bounds), clamp(spec.range[1], ...bounds)];
  const [least, most] = bounds;
  const sampling = samplingVariance(fitting, term);
  const traded = term.source === 'group' ? groupTradeOffs(fitting, term) : [];
  return (own, row) => {
    const x = scale.toWorking(own.estimate);
    const half = Z_95 * Math.sqrt(variance[row] + sampling + (traded[row] ?? 0));
    own = {
      ...own,
      low: clamp(scale.toNatural(x - half), least, own.estimate),
      high: clamp(scale.toNatural(Math.min(x + half, 30)), own.estimate, most),
    };
    const flagged = widened(own, variance[row] / prior, usual);
    return isAtBound(own.estimate, bounds, spec.domain) ? { ...flagged, atBound: true } : flagged;
  };
}

function widened(own: Estimate, priorShare: number, usual: Range): Estimate {
  const { name, of, estimate, low, high } = own;
  if (!isUndetermined({ low, high, priorShare }, usual)) return own;
  return {
    name,
    of,
    estimate,
    low: Math.min(low, usual[0]),
    high: Math.max(high, usual[1]),
    undetermined: true,
  };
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

/** The information on ln σ is 2 Σ γ², where γ is each value's share. */
function spreadEstimate(spec: ParameterSpec, estimate: number, shares: number[]): Estimate {
  const weight = shares.reduce((sum, share) => sum + share * share, SPREAD_WEIGHT);
  const factor = Math.exp(Z_95 / Math.sqrt(2 * weight));
  const own = {
    name: spec.name,
    of: SHARED,
    estimate,
    low: estimate / factor,
    high: estimate * factor,
  };
  return widened(own, SPREAD_WEIGHT / weight, spec.range);
}
