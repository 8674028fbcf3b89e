import type { Dataset } from '../../data/dataset.ts';
import type { ParameterSpec } from '../../inference/parameters.ts';
import type { Block, Problem } from '../../inference/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import { statedIn } from '../base/pooling.ts';
import { traitLikelihood } from './chain-rule.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { specsOf, START_A, type Structure } from './structure.ts';

export type TraitProblem = Problem & Pick<TraitLikelihood, 'proficiencies'>;

/** Starts and priors to use in place of the specs' own, by parameter name. */
export type Priors = Readonly<Record<string, Partial<Block>>>;

export function problemOf(structure: Structure, data: Dataset, priors: Priors = {}): TraitProblem {
  const blocks = specsOf(structure).map(
    (spec) => [spec.name, { ...blockOf(spec, data), ...priors[spec.name] }] as const,
  );
  return { ...traitLikelihood(structure, data), blocks: Object.fromEntries(blocks) };
}

export function blockOf(spec: ParameterSpec, data: Dataset): Block {
  const block = { spec, keys: spec.keys(data), ...statedIn(spec) };
  if (spec.name !== 'b' || spec.per !== 'item') return block;
  return { ...block, start: roughDifficulties(data) };
}

/** The b at which an average student would get each item's share of right answers. */
export function roughDifficulties(data: Dataset): Float64Array {
  const [right, seen] = [0.5, 1].map((pseudo) =>
    new Float64Array(data.q.items.length).fill(pseudo),
  );
  data.item.forEach((item, i) => {
    right[item] += data.correct[i];
    seen[item]++;
  });
  return right.map((count, item) => -logit(count / seen[item]) / (OGIVE_SCALE * START_A));
}
