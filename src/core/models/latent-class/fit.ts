import type { Dataset } from '../../data/dataset.ts';
import { estimate, joinEstimations } from '../../estimation/estimate.ts';
import { logLikelihoodAt, type Block } from '../../estimation/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import { Z_95 } from '../../math/proportion.ts';
import { momentsOf } from '../../math/quadrature.ts';
import type { Report } from '../../runner.ts';
import { fitSkill } from '../kt/engine/fit-skill.ts';
import type { Estimate, Estimation, FitOptions } from '../model.ts';
import { toParameters, type Parameters } from '../parameters.ts';
import { proficiencyEstimates } from '../trait/proficiency.ts';
import { groupAnswers, type Group } from './likelihood/groups.ts';
import { marginalOf } from './likelihood/marginal.ts';
import { specsOf } from './specs.ts';
import { THETA_GRID } from './start.ts';
import { trackedDesign, type Structure } from './structure.ts';

/**
 * Starting values and light priors. Those of b and learn follow Xu & Mostow 2014, Section 3.2.1,
 * the latter as imaginary tries that put the peak near the posterior mean.
 */
const DEFAULTS: Readonly<Record<string, Pick<Block, 'start' | 'penalty'>>> = {
  a: { start: 1 },
  b: { start: 0, penalty: { mean: 0, sd: 1 } },
  prior: { start: 0.5 },
  learn: { start: 0.2, penalty: { successes: 1, failures: 1 } },
  guess: { start: 0.25 },
  slip: { start: 0.15 },
  intercept: { start: -1 },
  effect: { start: 1.5 },
};

/** Smaller classes often leave several peaks, as the LLM does at any size. */
const MANY_STUDENTS = 200;

function proficiencies(
  structure: Structure,
  data: Dataset,
  groups: readonly Group[],
  parameters: Parameters,
): Estimate[] {
  const { nodes } = THETA_GRID;
  // A posterior that falls on one node could lie anywhere up to the next.
  const leastVariance = ((nodes[1] - nodes[0]) / Z_95) ** 2;
  const posteriors = data.students.map(() => ({ mean: 0, variance: 1 }));
  const marginal = marginalOf(structure, groups, {
    onProficiency(student, weights) {
      const { mean, variance } = momentsOf({ nodes, weights });
      posteriors[student] = { mean, variance: Math.max(variance, leastVariance) };
    },
  });
  logLikelihoodAt(marginal, data, parameters);
  return proficiencyEstimates(data.students, posteriors);
}

/** Each of HO-KT's skills can have peaks of its own, and plain KT finds the right one cheaply. */
function plainStarts(groups: readonly Group[]): Record<string, Pick<Block, 'start'>> {
  const fits = groups.map(({ start, correct }) => {
    const sequences = { start: Int32Array.from(start), correct: Uint8Array.from(correct) };
    return fitSkill(sequences, { intervals: false }).values;
  });
  return {
    b: { start: fits.map(({ prior }) => -logit(prior) / OGIVE_SCALE) },
    learn: { start: fits.map(({ learn }) => learn) },
    guess: { start: fits.map(({ guess }) => guess) },
    slip: { start: fits.map(({ slip }) => slip) },
  };
}

function fitGroups(
  structure: Structure,
  groups: readonly Group[],
  options: FitOptions,
  report: Report,
): Estimation {
  const marginal = marginalOf(structure, groups);
  const starts = structure.skillSets && structure.clock === 'practice' ? plainStarts(groups) : {};
  const blocks = Object.fromEntries(
    Object.entries(marginal.blocks).map(([name, block]) => [
      name,
      { ...block, ...DEFAULTS[name], ...starts[name] },
    ]),
  );
  const small = groups.every(({ student }) => student.length < MANY_STUDENTS);
  const rugged = small || structure.emission === 'llm';
  return estimate({ ...marginal, blocks, rugged }, options, report);
}

/** Maximises the exact marginal likelihood. Without a trait, groups share nothing and fit alone. */
export function fitPatterns(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): Estimation {
  const groups = groupAnswers(structure, trackedDesign(structure, data));
  const parts = structure.start === 'trait' ? [groups] : groups.map((group) => [group]);
  const joined = joinEstimations(
    parts.map((part, i) =>
      fitGroups(structure, part, options, (done) => report((i + done) / parts.length)),
    ),
  );
  const estimates = specsOf(structure).flatMap((spec) => {
    if (spec.drawn) return proficiencies(structure, data, groups, toParameters(joined.estimates));
    const own = joined.estimates.filter(({ name }) => name === spec.name);
    const byKey = new Map(own.map((entry) => [entry.of, entry]));
    return spec.keys(data).flatMap((key) => byKey.get(key) ?? []);
  });
  return { ...joined, estimates };
}
