/** LR-DBN: one two-state HMM for each kind of step, whose probabilities are regressions on its skills. */
import type { Dataset } from '../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../data/qmatrix.ts';
import { estimate } from '../../inference/estimate.ts';
import type { Block, Column, Problem } from '../../inference/problem.ts';
import { logistic } from '../../math/logistic.ts';
import type { Switches } from '../../inference/types.ts';
import type { Model } from '../model.ts';
import { valuesOf, type ParameterSpec } from '../../inference/parameters.ts';
import { guess, perModel, perSkill, QUANTITIES, REAL, slip } from '../../inference/specs.ts';
import { FILTER_EQUATIONS } from './cards.ts';
import {
  answeredOnly,
  distinctSequences,
  skillOfAnswers,
  splitBySkill,
} from '../../hmm/sequences.ts';
import {
  addTableCounts,
  COST_PER_ANSWER,
  createMessages,
  expectCounts,
  logitDerivatives,
} from '../../hmm/class-forward-backward.ts';
import { hmmModel, valuesBySkill } from './single-skill.ts';
import type { Tables } from '../../hmm/values.ts';
import { forgets, forgetting, withDefault } from './tables.ts';

type Regressed = 'prior' | 'learn' | 'forget';

const TYPICAL = {
  prior: { base: [0.5], weight: [-0.3, -1, -0.6, -1.4] },
  learn: { base: [-0.6], weight: [-0.5, 0.2, -0.8, -0.2] },
  forget: { base: [-3.2], weight: [0.3, -0.3, 0.6, 0] },
};

/** The sd of the default prior on a skill's weight, which draws it towards the base. */
const WEIGHT_SD = 1;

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

function skillsOfSets(q: QMatrix, sets: QMatrix): QMatrix['skillsOf'] {
  const itemOf = new Map(sets.skillsOf.map(([set], item) => [set, item]));
  return [...itemOf.values()].map((item) => q.skillsOf[item]);
}

/** Tables by skill set. Guess and slip are the same in every row. */
function tablesFrom(
  valuesNamed: (name: string) => Float64Array,
  skillsOfSet: QMatrix['skillsOf'],
  switches: Switches,
): Tables {
  const regression = (name: Regressed): Float64Array => {
    if (!regressed(switches).includes(name)) return new Float64Array(skillsOfSet.length);
    const [[base], weights] = [valuesNamed(`${name}-base`), valuesNamed(`${name}-weight`)];
    return Float64Array.from(skillsOfSet, (skills) =>
      logistic(skills.reduce((sum, k) => sum + weights[k], base)),
    );
  };
  const constant = (name: string): Float64Array =>
    new Float64Array(skillsOfSet.length).fill(valuesNamed(name)[0]);
  return {
    prior: regression('prior'),
    learn: regression('learn'),
    forget: regression('forget'),
    guess: constant('guess'),
    slip: constant('slip'),
  };
}

export function regressionProblem(data: Dataset, switches: Switches): Problem {
  const sets = combineSkills(data.q);
  const skillsOf = skillsOfSets(data.q, sets);
  const sequences = distinctSequences(splitBySkill(data, sets));
  const indexed = {
    ...sequences,
    priorClass: sequences.skill,
    transitionClass: skillOfAnswers(sequences),
    answerClass: new Int32Array(sequences.correct.length),
  };
  const messages = createMessages(indexed);
  const blockOf = (spec: ParameterSpec): Block => ({
    spec,
    keys: spec.keys(data),
    ...(spec.per === 'skill' && { start: 0, penalty: { mean: 0, sd: WEIGHT_SD } }),
  });
  return {
    blocks: Object.fromEntries(specsOf(switches).map((spec) => [spec.name, blockOf(spec)])),
    cost: COST_PER_ANSWER * sequences.correct.length,
    logLikelihood(columns) {
      const tables = tablesFrom((name) => columns[name].value, skillsOf, switches);
      const { logLikelihood, counts } = expectCounts(indexed, tables, messages);
      addTableCounts(columns.guess, counts.guess);
      addTableCounts(columns.slip, counts.slip);
      for (const name of regressed(switches)) {
        skillsOf.forEach((skills, set) => {
          const { score, information } = logitDerivatives(tables[name], counts[name], set);
          const add = (column: Column, at: number): void => {
            column.gradient[at] += score;
            column.curvature[at] += information;
          };
          add(columns[`${name}-base`], 0);
          for (const k of skills) add(columns[`${name}-weight`], k);
        });
      }
      return logLikelihood;
    },
  };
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
    const skillsOfSet = skillsOfSets(design.q, sets);
    const hmmValues = valuesBySkill(
      tablesFrom((name) => values.get(name) ?? new Float64Array(), skillsOfSet, switches),
    );
    return () => hmmValues;
  }),
};
