import { z } from 'zod';
import { PAPER_PRIORS } from '../../../core/models/cdm/sampler/priors.ts';
import { samplingFields } from '../../mcmc/fields.ts';
import { Q_LIMITS, simulationFields } from '../../simulation/fields.ts';
import { stopField } from '../../simulation/stop-field.ts';
import { choiceField, flagField, jsonField, textField, type Field } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';
import type { Preset } from '../../ui/Presets.tsx';
import type { Mistake } from './wrong-q/mistakes.ts';

/**
 * Names one of a result's parameters, skills or students. Without a match the view picks one. The
 * longest name is that of a set of all the skills.
 */
function pickField(label: string, usual = ''): Field<string> {
  return textField({ label, default: usual, pattern: /^.{0,1000}$/s });
}

export const settings = defineSettings({
  ...simulationFields,
  stop: stopField,
  ...samplingFields,
  mle: flagField({
    label: 'Maximum likelihood',
    help: 'Turns off the light priors and the bounds on guess and slip, as most other tools do.',
    default: false,
  }),
  /** Null leaves the choice to `usualMistakes`. */
  mistakes: jsonField<readonly Mistake[] | null>({
    label: 'The fit’s Q-matrix',
    default: null,
    schema: z
      .array(z.tuple([z.string(), z.string()]))
      .max(Q_LIMITS.steps * Q_LIMITS.skills)
      .nullable(),
  }),
  search: flagField({
    label: 'Search for mistakes',
    help: 'The search sees only the answers and the fit’s Q-matrix. It is the one that suggests changes in Your data.',
    default: false,
  }),
  /** A model has those that `tabsOf` gives it. */
  tab: choiceField({
    label: 'Results',
    choices: [
      { value: 'estimates', label: 'Estimates' },
      { value: 'chains', label: 'Chains' },
      { value: 'mastery', label: 'Mastery' },
      { value: 'diagram', label: 'Diagram' },
      { value: 'wrong-q', label: 'Wrong Q-matrix' },
    ],
    default: 'estimates',
  }),
  parameter: pickField('Parameter', 'learn'),
  parameterOf: pickField('Which value of the parameter'),
  skill: pickField('Which skill'),
  student: pickField('Which student'),
});

const TYPICAL = {
  q: null,
  mistakes: null,
  stop: stopField.default,
  truth: [],
  switches: {},
  method: 'em',
  priors: {},
} as const;
const { model, students, steps } = settings;

export const PRESETS: readonly Preset<typeof settings>[] = [
  {
    label: 'Plain KT',
    values: { ...TYPICAL, model: model.default, students: students.default, steps: steps.default },
  },
  {
    // HOT-DINA's typical values and Q-matrix are those of Xu & Mostow 2014, Tables 3 and 4.
    label: 'HOT-DINA, Section 4.2',
    values: {
      ...TYPICAL,
      model: 'hot-dina',
      switches: { clock: 'step' },
      students: 100,
      steps: 100,
      method: 'mcmc',
      priors: PAPER_PRIORS,
    },
  },
];
