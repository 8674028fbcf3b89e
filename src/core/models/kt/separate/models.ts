/** The models that keep one HMM for each skill, and combine them when a step needs several. */
import { sum } from 'simple-statistics';
import type { Switches } from '../../../inference/types.ts';
import { isLinked } from '../../../data/qmatrix.ts';
import type { Model, ModelCard, Switch } from '../../base/model.ts';
import { perSkill } from '../../../inference/specs.ts';
import { hmmSpecs, tablesOf, withDefault } from '../base/tables.ts';
import { fitSeparate } from './fit.ts';
import { separateLearner } from './learner.ts';
import type { Rules } from './step.ts';
import { separateTracers } from './tracer.ts';

const train: Switch = {
  name: 'train',
  label: 'Train',
  help: 'Together tunes all skills to the model’s own predictions. Separately gives each skill full responsibility for every step that needs it.',
  choices: [
    { value: 'together', label: 'Together' },
    { value: 'separately', label: 'Separately, as published' },
  ],
};

const predict: Switch = {
  name: 'predict',
  label: 'Predict',
  help: 'How the chances of a step’s skills become one forecast.',
  choices: [
    { value: 'product', label: 'Product' },
    { value: 'minimum', label: 'Minimum' },
  ],
};

const update: Switch = {
  name: 'update',
  label: 'Update',
  help: 'Which of a step’s skills get the credit or the blame.',
  choices: [
    { value: 'each', label: 'Every skill in full' },
    { value: 'bayes', label: 'Shared by Bayes’ rule' },
    { value: 'weakest', label: 'Only the weakest' },
    { value: 'blame-weakest', label: 'Blame the weakest, credit the rest' },
  ],
};

const weakest: Switch = {
  name: 'weakest',
  label: 'Weakest skill',
  help: 'Which skill counts as the weakest, where the forecast or the update picks one. The two differ when skills differ in guess or slip.',
  choices: [
    { value: 'least-likely', label: 'Least likely to be applied rightly' },
    { value: 'least-known', label: 'Least known' },
  ],
};

/** For each answer. With one skill to a step, the fit is plain KT's. */
const SECONDS = { product: 2e-5, minimum: 6e-5, plain: 1.5e-6 };

function rulesOf(switches: Switches): Rules {
  return { predict: switches.predict, update: switches.update, weakest: switches.weakest } as Rules;
}

function separateModel(
  id: string,
  name: string,
  rules: Omit<Rules, 'weakest'>,
  card: ModelCard,
): Model {
  return {
    id,
    name,
    dimensions: {
      time: 'dynamic',
      skills: 'multiple',
      credit: rules.predict,
      trait: 'no trait',
      noise: 'NIDO',
    },
    card: {
      ...card,
      equations: [CHANCE, PREDICTION[rules.predict], ...card.equations],
      simplifications: [...card.simplifications, SEPARATE_TRAINING],
    },
    tracks: 'skills',
    switches: [
      train,
      withDefault(predict, rules.predict),
      withDefault(update, rules.update),
      weakest,
    ],
    parameters: (switches) => hmmSpecs(() => perSkill, switches),
    fit: (data, options, report) => fitSeparate(data, rulesOf(options.switches), options, report),
    fitSeconds: (q, answersByItem) =>
      sum(answersByItem) * (isLinked(q) ? SECONDS[rules.predict] : SECONDS.plain),
    tracer: (design, parameters, switches) =>
      separateTracers(
        design.q,
        tablesOf(perSkill, design, parameters, switches),
        rulesOf(switches),
      ),
    learner(design, parameters, switches) {
      const tables = tablesOf(perSkill, design, parameters, switches);
      return (_, random) => separateLearner(design.q, tables, rulesOf(switches), random);
    },
  };
}

const CHANCE = String.raw`r_k = m_k (1 - \text{slip}_k) + (1 - m_k)\,\text{guess}_k`;
const PREDICTION = {
  product: String.raw`p = \prod_{k \in S} r_k`,
  minimum: String.raw`p = r_w, \quad w = \arg\min_{k \in S} r_k`,
};
const SEPARATE_TRAINING =
  'By default the skills are trained together. The published form, under Train, trains each separately, which charges it with the others’ failures and so misses a simulation’s true values.';
const SIMULATED =
  'A simulated step tests the skill that the earlier answers show to be the weakest, as the forecasts assume.';
const MISPLACED_BLAME =
  'Its update is a rule of thumb, so on multi-skill steps its values serve its forecasts and can miss a simulation’s true ones. Conjunctive KT recovers them.';
const WEAKEST =
  'By default the weakest skill is the one with the lowest chance of being applied correctly. Xu & Mostow 2011 take the least known, which is a choice under Weakest skill. Neither reading is checked against the cited paper.';
const GONG = 'Gong, Beck & Heffernan 2010, as summarised in Xu & Mostow 2014, Table 2';

export const separateModels: readonly Model[] = [
  separateModel(
    'product-kt',
    'Product KT',
    { predict: 'product', update: 'each' },
    {
      idea: 'A step succeeds only if each of its skills does, so their chances are multiplied. Every skill then takes the whole credit or blame, as if it alone had been tested.',
      equations: [String.raw`m'_k = P(\text{known}_k \mid y) \text{ as in KT, for every } k \in S`],
      citation: 'Cen, Koedinger & Junker 2008, as summarised in Xu & Mostow 2014, Table 2',
      simplifications: [
        'It follows the summary in Table 2, with a KT model for each skill, and is not checked against the cited paper.',
        MISPLACED_BLAME,
      ],
    },
  ),
  separateModel(
    'ckt',
    'Conjunctive KT',
    { predict: 'product', update: 'bayes' },
    {
      idea: 'A step succeeds only if each of its skills does. After a failure Bayes’ rule shares the blame, so it falls mostly on the skills that were already in doubt.',
      equations: [
        String.raw`m'_k = \frac{m_k \left(1 - (1 - \text{slip}_k) \prod_{i \ne k} r_i\right)}{1 - p} \text{ if wrong, and as in KT if right}`,
      ],
      citation: 'Koedinger, Pavlik, Stamper, Nixon & Ritter 2011',
      simplifications: [
        'The update is derived from Bayes’ rule with skills independent before each step, and is not checked against the cited paper’s equations.',
      ],
    },
  ),
  separateModel(
    'weakest-kt',
    'Weakest KT (update weakest)',
    { predict: 'minimum', update: 'weakest' },
    {
      idea: 'A step is only as easy as its weakest skill. That skill alone takes the credit or blame and may be learned, while the others stay as they were.',
      equations: [
        String.raw`m'_w = P(\text{known}_w \mid y), \quad m'_k = m_k \text{ for } k \ne w`,
      ],
      citation: GONG,
      simplifications: [WEAKEST, SIMULATED],
    },
  ),
  separateModel(
    'weakest-kt-blame',
    'Weakest KT (blame weakest)',
    { predict: 'minimum', update: 'blame-weakest' },
    {
      idea: 'A step is only as easy as its weakest skill. A failure counts against that skill and as a success for the rest, and a success credits them all.',
      equations: [
        String.raw`m'_w = P(\text{known}_w \mid y), \quad m'_k = P(\text{known}_k \mid \text{right}) \text{ for } k \ne w`,
      ],
      citation: GONG,
      simplifications: [WEAKEST, SIMULATED],
    },
  ),
];
