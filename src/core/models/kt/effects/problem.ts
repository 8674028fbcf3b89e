/** The log-posterior of a structure's values, given the spreads that pool them. */
import type { Dataset } from '../../../data/dataset.ts';
import { gather, tally } from '../../../data/indices.ts';
import { COST_PER_ANSWER } from '../../../hmm/tree-forward-backward.ts';
import { SIZE } from '../../../hmm/values.ts';
import { createObjective, type Objective, type Segment } from '../../../inference/objective.ts';
import { SHARED } from '../../../inference/parameters.ts';
import { rangeOf, type Limits } from '../../../inference/policy.ts';
import type { Block, Column, Columns, Problem } from '../../../inference/problem.ts';
import { scaleOf } from '../../../inference/scales.ts';
import { REAL } from '../../../inference/specs.ts';
import { logit } from '../../../math/logistic.ts';
import { createEffects, layoutOf, writeEffects, type Layout } from './effects.ts';
import { Likelihood } from './likelihood.ts';
import type { Source, Structure, Term } from './terms.ts';

/** A term, as a fit holds it. */
export interface Fitted extends Term {
  readonly keys: readonly string[];
  /** One for each key. */
  readonly values: Float64Array;
  /** Those that the optimiser moves. The rest are 0 until it has finished. */
  readonly rows: readonly number[];
  /** For each key, its number of answers, or for a group of students. */
  readonly uses: ArrayLike<number>;
  /** The sd that pools its values, or Infinity. */
  sd: number;
}

export interface Free extends Fitted {
  readonly segment: Segment;
  /** For skills' values: the place in the working vector of the mean that they are drawn towards. */
  readonly centre?: number;
}

export interface Fitting {
  readonly layout: Layout;
  readonly terms: readonly Fitted[];
  /** The terms that are not held fixed. */
  readonly free: readonly Free[];
  readonly likelihood: Likelihood;
  /** Its log-likelihood includes the pooling. */
  readonly problem: Problem;
  readonly objective: Objective;
  /** At the terms' present values, and without their priors. */
  evaluate(): number;
}

export const isOffset = ({ source }: Term): boolean => source === 'item' || source === 'group';

export function fittingOf(structure: Structure, data: Dataset, limits: Limits): Fitting {
  const layout = layoutOf(data);
  const likelihood = new Likelihood(structure, layout, data);
  const effects = createEffects(layout);
  const { item = [], group = [] } = layout.keys;
  const uses: Partial<Record<Source, Int32Array>> = {
    skill: tally(gather(layout.skillOf, data.item), layout.keys.skill.length),
    item: tally(data.item, item.length),
    group: tally(layout.groupOf, group.length),
  };
  const terms = structure.terms.map((term): Fitted => {
    const { source, spec, spread } = term;
    const keys = source === 'skill' ? layout.keys.skill : spec.keys(data);
    const held = limits.fixed?.[spec.name];
    const values = new Float64Array(keys.length).fill(held ?? 0);
    // The offset of an item with one answer, or a group of one, would only soak up that evidence.
    const own = uses[source] ?? [data.item.length];
    const rows = [...keys.keys()].filter((row) => !isOffset(term) || own[row] > 1);
    const pooled = spread && held === undefined && (isOffset(term) || !limits.mle);
    return { ...term, keys, values, rows, uses: own, sd: pooled ? spread.typical[0] : Infinity };
  });
  const values = terms.map((term) => term.values);
  const evaluate = (): number => likelihood.at(writeEffects(effects, terms, values));

  // A change of the spreads alone needs no pass over the answers.
  let last: number | undefined;
  function logLikelihood(columns: Columns<string>): number {
    for (const { spec, rows, values: own } of terms) {
      const { value } = columns[spec.name];
      for (let i = 0; i < rows.length; i++) {
        if (own[rows[i]] !== value[i]) last = undefined;
        own[rows[i]] = value[i];
      }
    }
    return terms.reduce(
      (sum, term) =>
        sum +
        addTerm(term, likelihood, columns[term.spec.name], columns[centreOf(term)]) +
        (term.source === 'group'
          ? centreGroups(term, data.students.length, columns[term.spec.name])
          : 0),
      (last ??= evaluate()),
    );
  }
  const blocks = Object.fromEntries(terms.flatMap((term) => blocksOf(term, data, limits)));
  const cost = 2 * COST_PER_ANSWER * data.item.length * structure.levels.weights.length;
  const problem = { blocks, logLikelihood, cost, multimodal: structure.multimodal };
  const objective = createObjective(problem, limits);
  const named = (name: string): Segment | undefined =>
    objective.segments.find((segment) => segment.name === name);
  const free = terms.flatMap((term) => {
    const segment = named(term.spec.name);
    const centre = named(centreOf(term))?.offset;
    return segment && term.keys.length > 0 ? [Object.assign(term, { segment, centre })] : [];
  });
  return { layout, terms, free, likelihood, problem, objective, evaluate };
}

/** The sd that holds the students' mean group offset at 0, so that a skill's values are the class's own. */
export const GROUP_MEAN_SD = 0.02;

/** Adds that normal density's derivatives, and returns its logarithm. */
function centreGroups(
  { rows, uses: sizes }: Fitted,
  students: number,
  { value, gradient }: Column,
): number {
  const mean = rows.reduce((sum, row, i) => sum + (sizes[row] / students) * value[i], 0);
  const z = mean / GROUP_MEAN_SD;
  rows.forEach((row, i) => (gradient[i] -= (z * sizes[row]) / (GROUP_MEAN_SD * students)));
  return (-z * z) / 2;
}

const centreOf = ({ spec }: Term): string => `${spec.name} centre`;

/** A start: each item's log-odds of a right answer, less those of all answers, with eight of these added. */
function rawEase({ rows, uses }: Fitted, { item, correct }: Dataset): number[] {
  const right = new Int32Array(uses.length);
  let overall = 0.5;
  for (let t = 0; t < item.length; t++) {
    right[item[t]] += correct[t];
    overall += correct[t];
  }
  overall /= item.length + 1;
  return rows.map((j) => logit((right[j] + 8 * overall) / (uses[j] + 8)) - logit(overall));
}

/** Skills' values have a centre, and it takes their prior. */
function blocksOf(term: Fitted, data: Dataset, limits: Limits): [string, Block][] {
  const { spec, belief, keys, rows } = term;
  const [low, high] = rangeOf(spec, limits);
  const start =
    spec.name === 'ease-by-item' ? rawEase(term, data) : scaleOf(spec).toNatural(belief.mean);
  const block = { spec, keys: rows.map((row) => keys[row]), start, penalty: belief };
  if (term.source !== 'skill' || term.sd === Infinity || low === high) return [[spec.name, block]];
  const real = { ...spec, ...REAL, name: centreOf(term), bounds: undefined, partner: undefined };
  return [
    [spec.name, { ...block, penalty: { mean: 0, sd: Infinity } }],
    [real.name, { spec: real, keys: [SHARED], start: belief.mean, penalty: belief }],
  ];
}

/** The derivative by one of a term's values, or by its log-odds if it is a probability. */
export function scoreOf({ source, into }: Term, { gradient }: Likelihood, row: number): number {
  const table = gradient[source];
  let score = 0;
  for (let i = 0; i < into.length; i++) score += into[i][1] * table[row * SIZE + into[i][0]];
  return score;
}

/** Fills in a term's derivatives, and returns the logarithm of the normal density that pools it. */
function addTerm(term: Fitted, likelihood: Likelihood, column: Column, centre?: Column): number {
  const { rows, sd, spec, uses } = term;
  const isChance = spec.scale === 'probability';
  const mean = centre?.value[0] ?? 0;
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = column.value[i];
    const z = sd < Infinity ? ((isChance ? logit(value) : value) - mean) / sd : 0;
    const score = scoreOf(term, likelihood, rows[i]) - z / sd;
    column.gradient[i] = isChance ? score / (value * (1 - value)) : score;
    // A rough guide, for steps that have no posterior to go by.
    column.curvature[i] = uses[rows[i]] / (isChance ? value * (1 - value) : 10);
    if (centre) centre.gradient[0] += z / sd;
    total -= (z * z) / 2;
  }
  return total;
}
