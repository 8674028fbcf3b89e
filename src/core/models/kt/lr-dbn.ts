/** LR-DBN: one two-state HMM for each kind of step, whose probabilities are regressions on its skills. */
import type { Dataset } from '../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../data/qmatrix.ts';
import { estimate } from '../../inference/estimate.ts';
import { addCounts, type Block, type Problem } from '../../inference/problem.ts';
import { logistic } from '../../math/logistic.ts';
import type { Switches } from '../../inference/types.ts';
import type { Model } from '../base/model.ts';
import { valuesOf, type ParameterSpec } from '../../inference/parameters.ts';
import { guess, perModel, perSkill, QUANTITIES, REAL, slip } from '../../inference/specs.ts';
import { FILTER_EQUATIONS } from './base/cards.ts';
import { buildPrefixTree, type PrefixTree } from '../../hmm/prefix-tree.ts';
import { answeredOnly, sequencesOfSkill, splitBySkill } from '../../hmm/sequences.ts';
import {
  COST_PER_ANSWER,
  forgettingLikelihood,
  logitScore,
  treeLikelihood,
} from '../../hmm/tree-forward-backward.ts';
import { hmmModel } from './base/single-skill.ts';
import { createDerivatives, GUESS, perName, SIZE, SLIP, VECTOR_NAMES } from '../../hmm/values.ts';
import { forgets, forgetting, withDefault } from './base/tables.ts';

type Regressed = 'prior' | 'learn' | 'forget';

const TYPICAL = {
  prior: { base: [0.5], weight: [-0.3, -1, -0.6, -1.4] },
  learn: { base: [-0.6], weight: [-0.5, 0.2, -0.8, -0.2] },
  forget: { base: [-3.2], weight: [0.3, -0.3, 0.6, 0] },
};

/** The sd of the default prior on a skill's weight, which draws it towards the base. */
const WEIGHT_SD = 1;
/** With more values, inverting the whole information would take several times as long as the fit. */
const MOST_INVERTED = 600;

function regressed(switches: Switches): Regressed[] {
  return forgets(switches) ? ['prior', 'learn', 'forget'] : ['prior', 'learn'];
}

function specsOf(switches: Switches): ParameterSpec[] {
  const regressions = regressed(switches).flatMap((name): ParameterSpec[] => [
    {
      ...REAL,
      ...perModel,
      name: `${name}-base`,
      role: QUANTITIES[name].role,
      colour: QUANTITIES[name].colour,
      label: `${QUANTITIES[name].label} base`,
      meaning: `The log-odds of ${name} before any skill’s weight is added.`,
      range: [-5, 5],
      typical: TYPICAL[name].base,
    },
    {
      ...REAL,
      ...perSkill,
      name: `${name}-weight`,
      role: QUANTITIES[name].role,
      colour: QUANTITIES[name].colour,
      label: `${QUANTITIES[name].label} weight`,
      meaning: `What a skill adds to the log-odds of ${name}, on every step that needs it.`,
      typical: TYPICAL[name].weight,
    },
  ]);
  return [
    ...regressions,
    { ...guess, ...perModel, typical: [0.2] },
    { ...slip, ...perModel, typical: [0.08] },
  ];
}

/** One of the model's values, and the place in KT's vector that it enters. */
interface Term {
  readonly name: string;
  readonly index: number;
  readonly place: number;
}

/** For each skill set, the terms that add up to the log-odds of its prior, learn and forget. */
function termsOfSets(q: QMatrix, sets: QMatrix, switches: Switches): Term[][] {
  const itemOf = new Map(sets.skillsOf.map(([set], item) => [set, item]));
  return [...itemOf.values()].map((item) =>
    regressed(switches).flatMap((name) => {
      const place = VECTOR_NAMES.indexOf(name);
      const weight = `${name}-weight`;
      const weights = q.skillsOf[item].map((index) => ({ name: weight, index, place }));
      return [{ name: `${name}-base`, index: 0, place }, ...weights];
    }),
  );
}

const NOISE: readonly Term[] = [
  { name: 'guess', index: 0, place: GUESS },
  { name: 'slip', index: 0, place: SLIP },
];

/** KT's five values for one skill set. */
function vectorOf(terms: readonly Term[], named: (name: string) => Float64Array): Float64Array {
  const [logOdds, values] = [[0, 0, 0, 0, 0], new Float64Array(SIZE)];
  for (const { name, index, place } of terms) logOdds[place] += named(name)[index];
  for (const { place } of terms) values[place] = logistic(logOdds[place]);
  for (const { name, place } of NOISE) values[place] = named(name)[0];
  return values;
}

export function regressionProblem(data: Dataset, switches: Switches): Problem {
  const sets = combineSkills(data.q);
  const sequences = splitBySkill(data, sets);
  const parts = termsOfSets(data.q, sets, switches).map((terms, set) => {
    const tree = buildPrefixTree(sequencesOfSkill(sequences, set));
    return { terms, tree, ...treeLikelihood(tree), values: new Float64Array(SIZE) };
  });
  const counts = new Float64Array(2 * SIZE);
  const blockOf = (spec: ParameterSpec): Block => ({
    spec,
    keys: spec.keys(data),
    ...(spec.per === 'skill' && { start: 0, penalty: { mean: 0, sd: WEIGHT_SD } }),
  });
  const blocks = specsOf(switches).map(blockOf);
  const size = blocks.reduce((sum, { keys }) => sum + keys.length, 0);
  const information: Problem['information'] = (offsets, free) => {
    const matrix = new Float64Array(free * free);
    for (const part of parts) addInformation(part, offsets, matrix, free);
    return matrix;
  };
  return {
    blocks: Object.fromEntries(blocks.map((block) => [block.spec.name, block])),
    information: size <= MOST_INVERTED ? information : undefined,
    cost: COST_PER_ANSWER * parts.reduce((sum, { tree }) => sum + tree.size, 0),
    logLikelihood(columns) {
      let total = 0;
      for (const { terms, values, expect, logLikelihood } of parts) {
        values.set(vectorOf(terms, (name) => columns[name].value));
        expect(values, counts);
        total += logLikelihood();
        for (const { name, index, place: j } of terms) {
          const trials = counts[2 * j] + counts[2 * j + 1];
          columns[name].gradient[index] += logitScore(values, counts, j);
          columns[name].curvature[index] += trials * values[j] * (1 - values[j]);
        }
        for (const { name, place: j } of NOISE) {
          addCounts(columns[name], 0, counts[2 * j + 1], counts[2 * j]);
        }
      }
      return total;
    },
  };
}

/**
 * Adds one skill set's information I, which is on KT's five log-odds η. A term has dη = 1. A
 * probability p has dη = 1 / p(1 − p), and its own entry gains score × (1 − 2p) × dη².
 */
function addInformation(
  { terms, tree, values }: { terms: Term[]; tree: PrefixTree; values: Float64Array },
  offsets: ReadonlyMap<string, number>,
  matrix: Float64Array,
  size: number,
): void {
  const { score, information } = createDerivatives();
  forgettingLikelihood(tree)(values, { score, information });
  const slopes = [1, 1, 1, 1, 1];
  for (const { place: j } of NOISE) {
    slopes[j] = 1 / (values[j] * (1 - values[j]));
    information[(SIZE + 1) * j] += score[j] * (1 - 2 * values[j]);
  }
  const free = [...terms, ...NOISE].flatMap(({ name, index, place }) => {
    const offset = offsets.get(name);
    return offset === undefined ? [] : [[offset + index, place]];
  });
  for (const [row, j] of free) {
    for (const [column, k] of free) {
      matrix[row * size + column] += information[SIZE * j + k] * slopes[j] * slopes[k];
    }
  }
}

export const lrDbn: Model = {
  id: 'lr-dbn',
  name: 'LR-DBN',
  dimensions: {
    time: 'dynamic',
    skills: 'multiple',
    credit: 'sigmoid',
    trait: 'no trait',
    noise: 'DINO',
  },
  card: {
    idea: 'A student knows a kind of step, or does not, as in KT. The chances of knowing, learning and forgetting it come from adding up a weight for each skill that it needs, so even a new combination of skills gets a forecast.',
    equations: [
      String.raw`\operatorname{logit} x_j = \text{base}_x + \sum_k q_{jk}\,\text{weight}_{xk}, \quad x \in \{\text{prior}, \text{learn}, \text{forget}\}`,
      ...FILTER_EQUATIONS,
    ],
    citation: 'Xu & Mostow 2011',
    simplifications: [
      'Steps that need the same skills share one hidden state. An answer moves only that state, since skills have weights and no states of their own.',
      'One model serves all students, where the authors’ sample fits one for each student.',
    ],
  },
  switches: [withDefault(forgetting, 'on')],
  parameters: specsOf,
  fit: (data, options, report) =>
    estimate(regressionProblem(answeredOnly(data), options.switches), options, report),
  ...hmmModel((design, sets, parameters, switches) => {
    const values = new Map(
      specsOf(switches).map((spec) => [spec.name, valuesOf(spec, design, parameters)]),
    );
    const vectors = termsOfSets(design.q, sets, switches).map((terms) =>
      vectorOf(terms, (name) => values.get(name) ?? new Float64Array()),
    );
    const bySet = perName((name) => (set: number) => vectors[set][VECTOR_NAMES.indexOf(name)]);
    return () => bySet;
  }),
};
