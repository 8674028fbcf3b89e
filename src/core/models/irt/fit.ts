import { groupItemsBySkills, type Dataset } from '../../data/dataset.ts';
import { tallyItems } from '../../data/item-analysis.ts';
import { estimate } from '../../inference/estimate.ts';
import { toParameters } from '../../inference/parameters.ts';
import { logLikelihoodAt } from '../../inference/problem.ts';
import type { Estimate, Estimation, FitOptions } from '../../inference/types.ts';
import type { Report } from '../../runner.ts';
import { withPooledPriors } from '../base/pooling.ts';
import type { SharedFit } from './integrated-fit.ts';
import { itemPriors, priorOfB } from './item-priors.ts';
import { problemOf, type TraitProblem } from './problem.ts';
import { proficiencyEstimates } from './proficiency.ts';
import { fitShared } from './shared-fit.ts';
import { ONE_PL, type Structure } from './structure.ts';

/** How far skills usually differ in difficulty. */
const USUAL_SD_BY_SKILL = { b: 1 };
/** The share of the progress that goes to a first stage. */
const FIRST_SHARE = 0.7;
/** The gain in log-likelihood that ends a second stage. */
const TOLERANCE = 1e-4;
/** The right answers, and the wrong ones, that Wald's interval needs without a prior's help. */
const LEAST_OF_EACH = 5;

/** Marginal maximum likelihood for the curves, and then each student's posterior of θ. */
export function fitTrait(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): Estimation {
  const { terms } = structure;
  if (!terms.some(({ spec }) => spec.per === 'item')) {
    const grouped = groupItemsBySkills(data);
    const problem = problemOf(structure, grouped);
    const pooled = withPooledPriors(problem, USUAL_SD_BY_SKILL, options);
    return withProficiencies(estimate(pooled, options, report), problem, grouped);
  }
  const sharesA = terms.some(({ spec, into }) => into === 'a' && spec.per === 'model');
  const first = fitShared(
    sharesA ? structure : ONE_PL,
    data,
    { ...options, intervals: options.intervals && sharesA },
    (done) => report(FIRST_SHARE * done),
  );
  const rest: Report = first ? (done) => report(FIRST_SHARE + (1 - FIRST_SHARE) * done) : report;
  if (first && sharesA) return fitDifficulties(structure, data, first, options, rest);
  const hasFloor = terms.some(({ into }) => into === 'c');
  const problem = problemOf(structure, data, first && itemPriors(first, data, hasFloor));
  return withProficiencies(estimate(problem, options, rest), problem, data);
}

/** The second stage of a model with one `a`: each b, with the shared values held still. */
function fitDifficulties(
  structure: Structure,
  data: Dataset,
  first: SharedFit,
  options: FitOptions,
  report: Report,
): Estimation {
  const { shared, difficulties: before } = first;
  const start = before && { start: before.map((b) => b.estimate) };
  const problem = problemOf(structure, data, { b: { penalty: priorOfB(first), ...start } });
  const fixed = Object.fromEntries(shared.map((own) => [own.name, own.estimate]));
  // The first stage's interval serves for an item whose answers bound it on both sides.
  const isBounded = tallyItems(data).map(
    ({ right, answers }) => Math.min(right, answers - right) >= LEAST_OF_EACH,
  );
  const known = before?.map((b, j) => !b.undetermined && isBounded[j] && b);
  const second = estimate(
    { ...problem, tolerance: TOLERANCE },
    { ...options, fixed, intervals: options.intervals && !known?.every(Boolean) },
    report,
  );
  const difficulties = second.estimates
    .filter(({ name }) => name === 'b')
    .map((b, j) => (known?.[j] ? stretched(known[j], b) : widened(b, shared, first.steps[j])));
  const fit = {
    estimates: [shared[0], ...difficulties, ...shared.slice(1)],
    logLikelihood: second.logLikelihood,
    freeParameters: difficulties.length + shared.length - Object.keys(options.fixed).length,
    warnings: [...new Set([...first.warnings, ...second.warnings])],
  };
  return withProficiencies(fit, problem, data);
}

function stretched({ low, high }: Estimate, b: Estimate): Estimate {
  return { ...b, low: Math.min(low, b.estimate), high: Math.max(high, b.estimate) };
}

/** Adds the errors of `a` and the drift to the interval of a b that took them as known. */
function widened(b: Estimate, [a, drift]: readonly Estimate[], steps: number): Estimate {
  if (b.undetermined) return b;
  const added = [(b.estimate * margin(a)) / a.estimate, drift ? margin(drift) * steps : 0];
  return {
    ...b,
    low: b.estimate - Math.hypot(b.estimate - b.low, ...added),
    high: b.estimate + Math.hypot(b.high - b.estimate, ...added),
  };
}

const margin = ({ low, high }: Estimate): number => (high - low) / 2;

function withProficiencies(fit: Estimation, problem: TraitProblem, data: Dataset): Estimation {
  logLikelihoodAt(problem, data, toParameters(fit.estimates));
  const students = proficiencyEstimates(data.students, problem.proficiencies());
  return { ...fit, estimates: [...fit.estimates, ...students] };
}
