import { PAPER_PRIORS } from '../../../core/models/cdm/sampler/priors.ts';
import { samplingFields } from '../../mcmc/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { choiceField, flagField, textField, type Field } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';
import type { Preset } from '../../ui/Presets.tsx';

/**
 * Names one of a result's parameters, skills or students. Without a match the view picks one. The
 * longest name is that of a set of all the skills.
 */
function pickField(label: string, usual = ''): Field<string> {
  return textField({ label, default: usual, pattern: /^.{0,1000}$/s });
}

export const settings = defineSettings({
  ...simulationFields,
  ...samplingFields,
  mle: flagField({
    label: 'Maximum likelihood',
    help: 'Turns off the light priors and the bounds on guess and slip, as most other tools do.',
    default: false,
  }),
  /** Only models with a sampler have more than the first. */
  tab: choiceField({
    label: 'Results',
    choices: [
      { value: 'estimates', label: 'Estimates' },
      { value: 'chains', label: 'Chains' },
      { value: 'mastery', label: 'Mastery' },
      { value: 'diagram', label: 'Diagram' },
    ],
    default: 'estimates',
  }),
  parameter: pickField('Parameter', 'learn'),
  parameterOf: pickField('Which value of the parameter'),
  skill: pickField('Which skill'),
  student: pickField('Which student'),
});

const TYPICAL = { q: null, truth: [], switches: {}, method: 'em', priors: {} } as const;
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
