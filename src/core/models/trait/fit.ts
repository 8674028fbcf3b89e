import { groupItemsBySkills, selectAnswers, type Dataset } from '../../data/dataset.ts';
import { estimate } from '../../estimation/estimate.ts';
import { logLikelihoodAt, type Block, type Problem } from '../../estimation/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Report } from '../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../model.ts';
import { toParameters, type ParameterSpec } from '../parameters.ts';
import { traitLikelihood } from './chain-rule.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { proficiencyEstimates } from './proficiency.ts';
import { specsOf, type Structure } from './structure.ts';

const START_A = 0.7;

/** Starts and priors by parameter name, where the estimator's defaults do not suit. */
const SETTINGS: Readonly<Record<string, Partial<Block>>> = {
  a: { start: START_A, penalty: { mean: Math.log(START_A), sd: 0.75 } },
  b: { start: 0 },
  // Beta(4, 16): the floor trades off against a and b, so it needs more than the usual prior.
  guess: { start: 0.15, penalty: { successes: 3, failures: 15 } },
  drift: { start: 0, penalty: { mean: 0, sd: 0.2 } },
  wander: { start: 0.1, penalty: { mean: Math.log(0.1), sd: 1 } },
};

/** An item with fewer answers is rare. Rare items matter once they hold this share of all answers. */
const RARE = { answers: 10, share: 0.05 };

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
  const { settled, typicalB } =
    byItem && sharesA && !options.mle ? poolRare(structure, data, options) : NOT_POOLED;
  const fixed = {
    ...options.fixed,
    ...Object.fromEntries(settled.map((own) => [own.name, own.estimate])),
  };
  const problem = problemOf(structure, data, typicalB);
  const {
    estimates,
    freeParameters = 0,
    ...rest
  } = estimate(problem, { ...options, fixed }, report);
  logLikelihoodAt(problem, data, toParameters(estimates));
  return {
    ...rest,
    freeParameters: freeParameters + settled.length,
    estimates: [
      ...estimates.map((own) => settled.find(({ name }) => name === own.name) ?? own),
      ...proficiencyEstimates(data.students, problem.proficiencies()),
    ],
  };
}

interface Pooled {
  /** The values that all items share. */
  readonly settled: readonly Estimate[];
  /** The centre of the prior on each item's b. */
  readonly typicalB: number;
}

const NOT_POOLED: Pooled = { settled: [], typicalB: 0 };

/**
 * A difficulty of its own lets a rare item explain any answer, and the more so the steeper the
 * curve, which would drive a shared `a` to infinity. So where rare items are common, a first fit
 * counts them all as one item.
 */
function poolRare(structure: Structure, data: Dataset, options: FitOptions): Pooled {
  const seen = new Int32Array(data.q.items.length);
  for (const item of data.item) seen[item]++;
  const rare = data.item.filter((item) => seen[item] < RARE.answers);
  if (rare.length < RARE.share * data.item.length) return NOT_POOLED;
  const item = data.item.map((own) => (seen[own] < RARE.answers ? rare[0] : own));
  const pooled = selectAnswers({ ...data, item }, () => true);
  const { estimates } = estimate(problemOf(structure, pooled, 0), options);
  const isShared = ({ name }: Estimate): boolean =>
    !(name in options.fixed) &&
    specsOf(structure).some((spec) => spec.name === name && spec.per === 'model');
  return {
    settled: estimates.filter(isShared),
    typicalB: toParameters(estimates).get('b')?.get(data.q.items[rare[0]]) ?? 0,
  };
}

function problemOf(
  structure: Structure,
  data: Dataset,
  typicalB: number,
): Problem & Pick<TraitLikelihood, 'proficiencies'> {
  const blocks = specsOf(structure).map(
    (spec) => [spec.name, blockOf(spec, data, typicalB)] as const,
  );
  return { ...traitLikelihood(structure, data), blocks: Object.fromEntries(blocks) };
}

function blockOf(spec: ParameterSpec, data: Dataset, typicalB: number): Block {
  const block = { spec, keys: spec.keys(data), ...SETTINGS[spec.name] };
  if (spec.name !== 'b' || spec.per !== 'item') return block;
  const [right, seen] = [0.5, 1].map((pseudo) => new Float64Array(block.keys.length).fill(pseudo));
  data.item.forEach((item, i) => {
    right[item] += data.correct[i];
    seen[item]++;
  });
  const start = right.map((count, item) => -logit(count / seen[item]) / (OGIVE_SCALE * START_A));
  return { ...block, start, penalty: { mean: typicalB, sd: 2 } };
}
