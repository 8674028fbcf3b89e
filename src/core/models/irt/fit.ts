import { groupItemsBySkills, type Dataset } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import { logLikelihoodAt, type Block, type Problem } from '../../inference/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Report } from '../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../../inference/types.ts';
import { toParameters, type ParameterSpec } from '../../inference/parameters.ts';
import { statedIn, withPooledPriors } from '../pooling.ts';
import { traitLikelihood } from './chain-rule.ts';
import { itemPriors } from './item-priors.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { proficiencyEstimates } from './proficiency.ts';
import { fitShared, needsIntegrating } from './shared-fit.ts';
import { ONE_PL, specsOf, START_A, type Structure } from './structure.ts';

/** How far skills usually differ in difficulty. */
const USUAL_SD_BY_SKILL = { b: 1 };
/** The share of the progress that goes to the shared values, where they are fitted first. */
const FIRST_SHARE = 0.7;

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
    !options.mle &&
    !('a' in options.fixed || 'b' in options.fixed) &&
    needsIntegrating(data, roughDifficulties(data));
  const shared = integrates
    ? fitShared(
        sharedBlocks(sharesA ? structure : ONE_PL, data),
        data,
        structure.moves,
        { ...options, intervals: options.intervals && sharesA },
        (done) => report(FIRST_SHARE * done),
      )
    : undefined;
  const first = sharesA ? shared : undefined;
  const settled = first?.settled ?? [];
  const from = shared ? FIRST_SHARE : 0;
  const fixed = {
    ...options.fixed,
    ...Object.fromEntries(settled.map((own) => [own.name, own.estimate])),
  };
  const hasFloor = structure.terms.some(({ into }) => into === 'c');
  const priors =
    shared && !sharesA
      ? itemPriors(shared, data, hasFloor)
      : shared && { b: { penalty: shared.priorOfB } };
  const problem = problemOf(structure, data, priors);
  const pooled = byItem ? problem : withPooledPriors(problem, USUAL_SD_BY_SKILL, options);
  const {
    estimates,
    freeParameters = 0,
    ...rest
  } = estimate(pooled, { ...options, fixed }, (done) => report(from + (1 - from) * done));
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
    .map((spec) => blockOf(spec, data));
}

function problemOf(
  structure: Structure,
  data: Dataset,
  priors: Readonly<Record<string, Partial<Block>>> = {},
): Problem & Pick<TraitLikelihood, 'proficiencies'> {
  const blocks = specsOf(structure).map(
    (spec) => [spec.name, { ...blockOf(spec, data), ...priors[spec.name] }] as const,
  );
  return { ...traitLikelihood(structure, data), blocks: Object.fromEntries(blocks) };
}

function blockOf(spec: ParameterSpec, data: Dataset): Block {
  const block = { spec, keys: spec.keys(data), ...statedIn(spec) };
  if (spec.name !== 'b' || spec.per !== 'item') return block;
  return { ...block, start: roughDifficulties(data) };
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
