import { groupItemsBySkills, type Dataset } from '../../data/dataset.ts';
import { estimate } from '../../estimation/estimate.ts';
import {
  logLikelihoodAt,
  type Block,
  type Penalty,
  type Problem,
} from '../../estimation/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Report } from '../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../model.ts';
import { toParameters, type ParameterSpec } from '../parameters.ts';
import { traitLikelihood } from './chain-rule.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { proficiencyEstimates } from './proficiency.ts';
import { fitShared, needsIntegrating, PRIOR_OF_B } from './shared-fit.ts';
import { specsOf, type Structure } from './structure.ts';

const START_A = 0.7;
/** The share of the progress that goes to the shared values, where they are fitted first. */
const FIRST_SHARE = 0.7;

/** Starts and priors by parameter name, where the estimator's defaults do not suit. */
const SETTINGS: Readonly<Record<string, Partial<Block>>> = {
  a: { start: START_A, penalty: { mean: Math.log(START_A), sd: 0.75 } },
  b: { start: 0 },
  // Beta(4, 16): the floor trades off against a and b, so it needs more than the usual prior.
  guess: { start: 0.15, penalty: { successes: 3, failures: 15 } },
  drift: { start: 0, penalty: { mean: 0, sd: 0.2 } },
  wander: { start: 0.1, penalty: { mean: Math.log(0.1), sd: 1 } },
};

/** Marginal maximum likelihood for the curves, and then each student's posterior of θ. */
export function fitTrait(
  structure: Structure,
  answers: Dataset,
  options: FitOptions,
  report: Report,
): Estimation {
  const byItem = structure.terms.some(({ spec }) => spec.per === 'item');
  const sharesA = structure.terms.some(({ spec, into }) => into === 'a' && spec.per === 'model');
  const data = byItem ? answers : groupItemsBySkills(answers);
  const integrates =
    byItem &&
    sharesA &&
    !options.mle &&
    !('a' in options.fixed || 'b' in options.fixed) &&
    needsIntegrating(data, roughDifficulties(data));
  const first = integrates
    ? fitShared(sharedBlocks(structure, data), data, structure.moves?.decay ?? 1, options, (done) =>
        report(FIRST_SHARE * done),
      )
    : undefined;
  const settled = first?.settled ?? [];
  const from = first ? FIRST_SHARE : 0;
  const fixed = {
    ...options.fixed,
    ...Object.fromEntries(settled.map((own) => [own.name, own.estimate])),
  };
  const problem = problemOf(structure, data, first?.priorOfB ?? PRIOR_OF_B);
  const {
    estimates,
    freeParameters = 0,
    ...rest
  } = estimate(problem, { ...options, fixed }, (done) => report(from + (1 - from) * done));
  logLikelihoodAt(problem, data, toParameters(estimates));
  const firstB = estimates.findIndex(({ name }) => name === 'b');
  const completed = (own: Estimate, i: number): Estimate =>
    first && own.name === 'b'
      ? first.widen(own, i - firstB)
      : (settled.find(({ name }) => name === own.name) ?? own);
  return {
    ...rest,
    warnings: [...new Set([...(first?.warnings ?? []), ...rest.warnings])],
    freeParameters: freeParameters + settled.length,
    estimates: [
      ...estimates.map(completed),
      ...proficiencyEstimates(data.students, problem.proficiencies()),
    ],
  };
}

function sharedBlocks(structure: Structure, data: Dataset): Block[] {
  return specsOf(structure)
    .filter(({ per }) => per === 'model')
    .map((spec) => blockOf(spec, data, PRIOR_OF_B));
}

function problemOf(
  structure: Structure,
  data: Dataset,
  priorOfB: Penalty,
): Problem & Pick<TraitLikelihood, 'proficiencies'> {
  const blocks = specsOf(structure).map(
    (spec) => [spec.name, blockOf(spec, data, priorOfB)] as const,
  );
  return { ...traitLikelihood(structure, data), blocks: Object.fromEntries(blocks) };
}

function blockOf(spec: ParameterSpec, data: Dataset, priorOfB: Penalty): Block {
  const block = { spec, keys: spec.keys(data), ...SETTINGS[spec.name] };
  if (spec.name !== 'b' || spec.per !== 'item') return block;
  return { ...block, start: roughDifficulties(data), penalty: priorOfB };
}

function roughDifficulties(data: Dataset): Float64Array {
  const [right, seen] = [0.5, 1].map((pseudo) =>
    new Float64Array(data.q.items.length).fill(pseudo),
  );
  data.item.forEach((item, i) => {
    right[item] += data.correct[i];
    seen[item]++;
  });
  return right.map((count, item) => -logit(count / seen[item]) / (OGIVE_SCALE * START_A));
}
