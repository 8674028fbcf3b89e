import { SIMULATED_PROBLEMS_RULE } from '../../../core/analysis/tutor/scenario.ts';
import { COMPETENT } from '../../../core/analysis/tutor/students.ts';
import type { KtName } from '../../../core/hmm/values.ts';
import { QUANTITIES } from '../../../core/inference/specs.ts';
import { USUAL_WEIGHT } from '../../../core/models/stopping.ts';
import { modelField } from '../../model-choice/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { parameterField } from '../../state/common-fields.ts';
import { choiceField, flagField, numberField, type NumberField } from '../../state/fields.ts';
import { defineSettings, type Values } from '../../state/settings.ts';
import { populationSettings, replicatesField, simulationSettings } from '../../studies/fields.ts';

const assumed = (name: KtName): NumberField =>
  parameterField(QUANTITIES[name], { label: `Tutor’s ${name}` });

/** The key of each value that the tutor assumes. */
export const ASSUMED = {
  prior: 'tutorPrior',
  learn: 'tutorLearn',
  guess: 'tutorGuess',
  slip: 'tutorSlip',
} as const;

const COUNT = { min: 1, whole: true, slider: 'log' } as const;
const { switches, truth, editing } = simulationFields;
const { protocol, iterations, seed } = simulationSettings;

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part',
    default: 'class',
    choices: [
      { value: 'class', label: 'Watch a class' },
      { value: 'trade-off', label: 'Trade-off' },
      { value: 'fairness', label: 'Who pays' },
      { value: 'attrition', label: 'Attrition' },
      { value: 'cost', label: 'What error costs' },
      { value: 'replay', label: 'Your log' },
    ],
  }),
  rule: choiceField({
    label: 'Stop practice at',
    default: 'threshold',
    choices: [
      { value: 'threshold', label: 'A BKT threshold' },
      { value: 'streak', label: 'N right in a row' },
      { value: 'average', label: 'A moving average' },
      { value: 'fixed', label: 'A fixed number' },
    ],
  }),
  threshold: numberField({
    label: 'Mastery threshold',
    help: 'The tutor stops setting problems once it is this sure that the skill is known.',
    default: 0.95,
    min: 0.5,
    max: 0.99,
  }),
  streak: numberField({ label: 'Right in a row', default: 3, min: 1, max: 10, whole: true }),
  average: numberField({
    label: 'Average to reach',
    help: 'The average starts at 0. Each right answer moves it towards 1, and each wrong one towards 0.',
    default: 0.75,
    min: 0.1,
    max: 0.99,
  }),
  weight: numberField({
    label: 'Newest answer’s weight',
    help: 'How far each answer moves the average. With a small weight, old answers count for longer.',
    default: USUAL_WEIGHT,
    min: 0.05,
    max: 1,
  }),
  fixed: numberField({ ...COUNT, label: 'Problems for everyone', default: 10, max: 100 }),
  most: numberField({
    ...COUNT,
    ...SIMULATED_PROBLEMS_RULE,
    label: 'Most problems',
    help: 'The cap. A student whom the rule has not stopped by then never finishes.',
    default: 30,
  }),

  ...populationSettings,
  forget: parameterField(QUANTITIES.forget, { default: 0 }),
  model: modelField({
    label: 'Students follow',
    help: 'The tutor always assumes knowledge tracing. With any other model it is wrong about how people learn.',
    default: 'kt',
  }),
  switches,
  truth,
  editing,
  skills: numberField({
    label: 'Skills in a problem',
    help: 'The tutor takes them for one skill. A student must have them all, unless the model says that one is enough.',
    default: 2,
    min: 1,
    max: 4,
    whole: true,
  }),
  competent: numberField({
    label: 'Counts as knowing',
    help: 'This model has no moment of mastery, so a student knows the skill once their true chance of a right answer is this high.',
    default: COMPETENT,
    min: 0.5,
    max: 0.99,
  }),

  tutor: choiceField({
    label: 'Its values are',
    help: 'A real tutor never has the true values. Only a threshold uses them.',
    default: 'true',
    choices: [
      { value: 'true', label: 'Ideal' },
      { value: 'hand', label: 'By hand' },
      { value: 'fitted', label: 'Fitted' },
    ],
  }),
  tutorPrior: assumed('prior'),
  tutorLearn: assumed('learn'),
  tutorGuess: assumed('guess'),
  tutorSlip: assumed('slip'),
  trained: numberField({ ...COUNT, label: 'Students fitted to', default: 30, max: 5000 }),
  mle: flagField({
    label: 'Fit with no priors or bounds',
    help: 'Plain maximum likelihood. On a small class it can give degenerate values.',
    default: false,
  }),

  size: numberField({ label: 'Students shown', default: 20, min: 2, max: 60, whole: true }),
  logged: numberField({ ...COUNT, label: 'Students in the log', default: 500, min: 5, max: 5000 }),
  slowLearn: parameterField(QUANTITIES.learn, { label: 'Learn, if slow', default: 0.05 }),
  fastLearn: parameterField(QUANTITIES.learn, { label: 'Learn, if fast', default: 0.4 }),
  slowShare: numberField({ label: 'Share who are slow', default: 0.3, min: 0.01, max: 0.99 }),

  protocol,
  iterations,
  replicates: replicatesField('Replicates', 2000),
  earlyWeight: numberField({
    label: 'Cost of stopping early',
    help: 'The cost of moving one student on without the skill.',
    default: 20,
    min: 0,
    max: 100,
    step: 1,
  }),
  extraWeight: numberField({
    label: 'Cost per extra step',
    help: 'The cost of one problem set to a student who already has the skill.',
    default: 1,
    min: 0,
    max: 10,
    step: 0.1,
  }),
  seed,
});

export type TutorValues = Values<typeof settings>;

export interface TabProps {
  readonly values: TutorValues;
}
