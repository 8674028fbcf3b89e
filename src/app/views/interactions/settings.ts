import { BASELINE } from '../../../core/analysis/coetzee/design.ts';
import { choiceField, flagField, numberField, type NumberField } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';
import {
  classField,
  nameField,
  PAPER_DESIGN,
  populationSettings,
  replicatesField,
  simulationSettings,
} from '../../studies/fields.ts';
import type { Preset } from '../../ui/Presets.tsx';

function startField(label: string, initial: number): NumberField {
  const help = 'Where EM begins. Clicking the surface sets it too.';
  return numberField({ label, help, default: initial, min: 0, max: 1 });
}

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part',
    default: 'map',
    choices: [
      { value: 'map', label: 'Heat map' },
      { value: 'curves', label: 'Error curves' },
      { value: 'surface', label: 'Likelihood surface' },
      { value: 'family', label: 'Identifiability' },
    ],
  }),
  ...populationSettings,
  ...simulationSettings,
  students: classField('Students', 1000),
  parameter: nameField('Error in', 'learn'),
  x: nameField('Across', 'guess'),
  y: nameField('Up', 'slip'),
  chart: choiceField({
    label: 'Show',
    default: 'all',
    choices: [
      { value: 'own', label: 'Each parameter’s own error' },
      { value: 'all', label: 'All four errors as one varies' },
      { value: 'sizes', label: 'One error at three class sizes' },
    ],
  }),
  varied: nameField('Vary', 'slip'),
  secondStudents: classField('Second class', 10_000),
  thirdStudents: classField('Third class', 100_000),
  log: flagField({ label: 'Logarithmic error axis', default: true }),
  intervals: numberField({
    label: 'Steps from 0 to 1',
    help: 'The paper takes 100 steps of 0.01.',
    default: 50,
    min: 5,
    max: 100,
    whole: true,
  }),
  replicates: replicatesField('Replicates', 300),
  startX: startField('Start, across', 0.45),
  startY: startField('Start, up', 0.45),
  along: numberField({
    label: 'Place in the family',
    help: 'Moves prior from 0 to its highest possible value, and guess with it so that the average learning curve cannot change.',
    default: 0.2,
    min: 0,
    max: 1,
  }),
  answers: choiceField({
    label: 'One student’s answers',
    default: '10111',
    choices: ['10111', '00111', '01010', '11111', '11100', '00000'].map((value) => ({
      value,
      label: writeAnswers(value),
    })),
  }),
});

export function writeAnswers(digits: string): string {
  return digits.replaceAll('1', '✓').replaceAll('0', '✗');
}

const PAPER_CURVES = {
  ...PAPER_DESIGN,
  tab: 'curves',
  students: 1000,
  intervals: 100,
  replicates: 1000,
  log: false,
} as const;

export const PRESETS: readonly Preset<typeof settings>[] = [
  { label: 'Baseline', values: { ...BASELINE, steps: 5, unequal: false, protocol: 'converged' } },
  {
    label: 'Coetzee’s Figure 2: each one’s error',
    values: { ...PAPER_CURVES, chart: 'own' },
  },
  {
    label: 'Coetzee’s Figure 3: errors as slip varies',
    values: { ...PAPER_CURVES, chart: 'all', varied: 'slip' },
  },
  {
    label: 'Coetzee’s Figure 5: three class sizes',
    values: {
      ...PAPER_CURVES,
      chart: 'sizes',
      varied: 'learn',
      secondStudents: 10_000,
      thirdStudents: 100_000,
      largeReplicates: 100,
    },
  },
];
