import { byName, type KtName } from '../../../core/hmm/values.ts';
import { BASELINE, HARD_CASE } from '../../../core/analysis/coetzee/design.ts';
import { CONFIDENCE_RULE, MARGIN_RULE } from '../../../core/analysis/planning/goal.ts';
import { modelField } from '../../model-choice/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { parameterField } from '../../state/common-fields.ts';
import {
  choiceField,
  flagField,
  numberField,
  textField,
  type NumberField,
} from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';
import {
  classField,
  LARGEST_CLASS,
  nameField,
  PAPER_DESIGN,
  populationSettings,
  QUANTITIES,
  replicatesField,
  simulationSettings,
} from '../../studies/fields.ts';
import type { Preset } from '../../ui/Presets.tsx';

function rangeEnd(name: KtName, end: 'from' | 'to', initial: number): NumberField {
  const { label } = QUANTITIES[name];
  return parameterField(QUANTITIES[name], { label: `${label} ${end}`, default: initial });
}

export const rangeSettings = defineSettings({
  priorFrom: rangeEnd('prior', 'from', 0.2),
  priorTo: rangeEnd('prior', 'to', 0.6),
  learnFrom: rangeEnd('learn', 'from', 0.1),
  learnTo: rangeEnd('learn', 'to', 0.3),
  guessFrom: rangeEnd('guess', 'from', 0.1),
  guessTo: rangeEnd('guess', 'to', 0.3),
  slipFrom: rangeEnd('slip', 'from', 0.03),
  slipTo: rangeEnd('slip', 'to', 0.15),
});

export const RANGE_ENDS = byName((name) => [`${name}From`, `${name}To`] as const);

/** The choices of model that are not in the catalogue. */
export const ONE_SKILL = 'one-skill';
export const FITTED = 'fitted';

const PARAMETER_NAME = /^[\w-]{0,60}$/;

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part',
    default: 'curve',
    choices: [
      { value: 'curve', label: 'Error by class size' },
      { value: 'histogram', label: 'Spread of estimates' },
      { value: 'planner', label: 'Planner' },
      { value: 'trade-off', label: 'Students or answers' },
      { value: 'bottleneck', label: 'Bottleneck' },
    ],
  }),
  model: modelField({
    label: 'Model',
    default: ONE_SKILL,
    first: [
      { value: ONE_SKILL, label: 'Knowledge tracing, one skill' },
      { value: FITTED, label: 'The one fitted in Your data' },
    ],
  }),
  ...populationSettings,
  ...simulationSettings,
  students: classField('Students', 1000),
  largest: classField('Largest class', LARGEST_CLASS, 8),
  replicates: replicatesField('Replicates', 2000),
  parameter: nameField('Parameter', 'learn'),
  source: choiceField({
    label: 'Plan from',
    help: 'One set of values, the hardest values within ranges, or the students in the file that you gave to Your data.',
    default: 'values',
    choices: [
      { value: 'values', label: 'Values' },
      { value: 'ranges', label: 'Ranges' },
      { value: 'data', label: 'Your data' },
    ],
  }),
  margin: numberField({
    ...MARGIN_RULE,
    label: 'Margin (±)',
    help: 'How far from the true value an estimate may be.',
    default: 0.02,
    slider: 'log',
  }),
  confidence: numberField({
    ...CONFIDENCE_RULE,
    label: 'Confidence',
    help: 'The share of classes whose estimate must be within the margin.',
    default: 0.95,
  }),
  mle: flagField({
    label: 'Maximum likelihood',
    help: 'Plans for a fit without the light priors and the bounds on guess and slip.',
    default: false,
  }),
  ...rangeSettings,
  switches: simulationFields.switches,
  q: simulationFields.q,
  truth: simulationFields.truth,
  editing: simulationFields.editing,
  answers: {
    ...simulationFields.steps,
    label: 'Answers each',
    help: 'How many steps each student answers, drawn at random from the Q-matrix.',
  },
  once: flagField({
    label: 'One test',
    help: 'Every student answers each step of the Q-matrix once, in order.',
    default: false,
  }),
  target: textField({ label: 'Parameter', default: '', pattern: PARAMETER_NAME }),
  /** The place of one of the target's values. Empty stands for the least certain. */
  value: textField({ label: 'Skill or item', default: '', pattern: /^\d{0,3}$/ }),
  /** The place of the one uploaded skill whose answers are used. Empty stands for all. */
  skill: textField({ label: 'Use the answers on', default: '', pattern: /^\d{0,6}$/ }),
  helped: textField({ label: 'Add a step to help', default: '', pattern: PARAMETER_NAME }),
  classes: { ...replicatesField('Classes of each size', 30), max: 1000 },
  studentCost: numberField({
    label: 'Cost of a student',
    help: 'Recruiting one student costs as much as collecting this many answers.',
    default: 20,
    min: 1,
    max: 1000,
    whole: true,
    slider: 'log',
  }),
});

export const PRESETS: readonly Preset<typeof settings>[] = [
  { label: 'Baseline', values: { ...BASELINE, steps: 5, unequal: false, protocol: 'converged' } },
  {
    label: 'Coetzee’s Figure 1: the spread',
    values: {
      ...PAPER_DESIGN,
      tab: 'histogram',
      parameter: 'learn',
      students: 1000,
      replicates: 10_000,
    },
  },
  {
    label: 'Coetzee’s Figure 4: a hard case',
    values: {
      ...PAPER_DESIGN,
      ...HARD_CASE,
      tab: 'curve',
      parameter: 'slip',
      largest: LARGEST_CLASS,
      replicates: 1000,
      largeReplicates: 100,
    },
  },
];
