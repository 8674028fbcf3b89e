import { z } from 'zod';
import { FOLDS_RULE } from '../../../core/analysis/evaluation/splits.ts';
import { parseVariant } from '../../../core/analysis/evaluation/variants.ts';
import { numberedQ } from '../../../core/data/qmatrix.ts';
import type { Switches } from '../../../core/inference/types.ts';
import type { Dimensions } from '../../../core/models/base/model.ts';
import { guess, learn, prior, slip } from '../../../core/inference/specs.ts';

import { modelField } from '../../model-choice/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import type { SimulationSettings } from '../../simulation/request.ts';
import { parameterField } from '../../state/common-fields.ts';
import {
  choiceField,
  flagField,
  jsonField,
  listField,
  numberField,
  textField,
  type Field,
  type NumberField,
} from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';
import { LADDER } from './ingredients/ladder.ts';
import { METRICS } from './metrics.ts';
import { choicesOn, DIMENSIONS } from './space.ts';

function isVariant(text: string): boolean {
  try {
    return Boolean(parseVariant(text));
  } catch {
    return false;
  }
}

const modelList = (label: string, ids: readonly string[]): Field<readonly string[]> =>
  listField({ label, default: ids, accepts: isVariant });

const mastery = (skill: number, value: number): NumberField =>
  parameterField(
    { ...prior, meaning: 'The chance that the student knows this skill before the step.' },
    { label: `Knows skill ${'ABC'[skill]}`, default: value },
  );

const movedSchema = z.strictObject(
  Object.fromEntries(
    DIMENSIONS.map((name) => [name, z.enum(choicesOn(name).map(({ value }) => value)).optional()]),
  ),
);

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part',
    default: 'map',
    choices: [
      { value: 'map', label: 'The map' },
      { value: 'build', label: 'Build your own' },
      { value: 'compare', label: 'Compare' },
      { value: 'ingredients', label: 'Ingredients' },
      { value: 'wrong', label: 'What if the model is wrong?' },
      { value: 'blame', label: 'Who gets the blame?' },
    ],
  }),

  card: modelField({ label: 'Model on the map', default: 'kt' }),
  /** The coordinates that have been moved away from the card's, to a point that is no model. */
  moved: jsonField<Partial<Dimensions>>({ label: 'Dimensions', default: {}, schema: movedSchema }),

  source: choiceField({
    label: 'Answers from',
    default: 'upload',
    choices: [
      { value: 'upload', label: 'Your data' },
      { value: 'simulated', label: 'A simulation' },
    ],
  }),
  ...simulationFields,
  model: { ...simulationFields.model, label: 'True model', default: 'kt-dina' },
  students: { ...simulationFields.students, default: 120 },
  steps: { ...simulationFields.steps, default: 25 },

  models: modelList('Models to compare', ['kt', 'ckt', 'kt-dina', 'irt-2pl', 'pfa', 'majority']),
  rivals: modelList('Models to fit', ['kt', 'product-kt', 'kt-nida', 'pfa']),
  /** Switches by model, from links that were made before a list could hold variants. */
  options: jsonField<Readonly<Record<string, Switches>>>({
    label: 'Options of the fitted models',
    default: {},
    schema: z.record(z.string(), z.record(z.string(), z.string())),
  }),
  split: choiceField({
    label: 'Hold out',
    help: 'By student, each student is predicted by a fit to other students. By item, each item is predicted by a fit to other items. By block, students and skills are halved, and each half of the class is tested on the skills that only the other half trained on.',
    default: 'students',
    choices: [
      { value: 'students', label: 'By student' },
      { value: 'items', label: 'By item' },
      { value: 'blocks', label: 'By block' },
    ],
  }),
  folds: numberField({ ...FOLDS_RULE, label: 'Folds', default: 5 }),
  mcmc: flagField({
    label: 'Use MCMC where a model has it',
    help: 'The paper’s method. It is slower than the point estimate, and gives no AIC or BIC.',
    default: false,
  }),
  metric: choiceField({ label: 'Score', default: 'logLikelihood', choices: METRICS }),
  /** A row's id, or else the best row. */
  against: textField({ label: 'Against', default: 'best', pattern: /^[a-z\d.:=-]{1,300}$/ }),
  parameter: textField({ label: 'Parameter', default: 'learn', pattern: /^[a-z-]{1,30}$/ }),

  added: choiceField({
    label: 'Add ingredients up to',
    default: 'all',
    choices: LADDER.map(({ value, label }) => ({ value, label })),
  }),
  madeBy: { ...simulationFields.model, label: 'True model', default: 'bkt-plus' },
  madeWith: {
    ...simulationFields.q,
    default: numberedQ(Array.from({ length: 12 }, (_, item) => [1 + Math.floor(item / 4)])),
  },

  knowsA: mastery(0, 0.9),
  knowsB: mastery(1, 0.7),
  knowsC: mastery(2, 0.4),
  guess: parameterField(guess, { default: 0.2, max: 0.5 }),
  slip: parameterField(slip, { default: 0.1, max: 0.5 }),
  learn: parameterField(learn, { default: 0 }),
  failures: numberField({ label: 'Failures in a row', default: 1, min: 1, max: 6, whole: true }),
});

/** The ingredients are tried on a class of their own, which has them all, and several items to a skill. */
export const ingredientClass: SimulationSettings = {
  model: settings.madeBy,
  q: settings.madeWith,
  switches: settings.switches,
  students: settings.students,
  steps: settings.steps,
  seed: settings.seed,
  truth: settings.truth,
  editing: settings.editing,
};
