/** Nothing here may come from an upload, since every setting is part of the page's address. */
import { z } from 'zod';
import type { Kind } from '../../../core/data/read/kind.ts';
import { KINDS } from '../../../core/analysis/report/fitting.ts';
import { KIND_LABELS } from '../../../core/analysis/report/labels.ts';
import { DEFAULT_THRESHOLD, THRESHOLD_RULE } from '../../../core/analysis/report/verdicts.ts';
import { samplingFields } from '../../mcmc/fields.ts';
import { modelField } from '../../model-choice/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { seedField } from '../../state/common-fields.ts';
import { choiceField, flagField, jsonField, numberField } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';

/** By parameter name: one number holds it still, and two are its bounds. */
export type Limits = Readonly<Record<string, number | readonly [number, number]>>;

export const AUTOMATIC = 'auto';
const USUAL = [{ value: AUTOMATIC, label: 'The usual one' }];
export const KIND_CHOICES = KINDS.map((value) => ({ value, label: KIND_LABELS[value] }));

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part of the report',
    default: 'class',
    choices: [
      { value: 'class', label: 'Next steps' },
      { value: 'mastery', label: 'Students' },
      { value: 'skills', label: 'Skills' },
      { value: 'report', label: 'Print' },
      { value: 'mend', label: 'Right skills?' },
      { value: 'fit', label: 'For researchers' },
    ],
  }),
  example: choiceField({
    label: 'Example',
    default: 'quiz',
    choices: [
      { value: 'quiz', label: 'A quiz' },
      { value: 'log', label: 'A tutor log' },
    ],
  }),
  as: choiceField<Kind | typeof AUTOMATIC>({
    label: 'These answers are',
    help: 'In one test the order of the questions means nothing. In practice, students learn as they go, so their latest answers count most.',
    default: AUTOMATIC,
    choices: [{ value: AUTOMATIC, label: 'As the file looks' }, ...KIND_CHOICES],
  }),
  model: modelField({ label: 'Model', default: AUTOMATIC, first: USUAL }),
  judge: modelField({
    label: 'Model that judges skills',
    help: 'The usual one is Pooled DINA for a test. For practice it is LFA, DataShop’s additive factors model. Where items need several skills, HOT-DINA judges the search if it forecasts better.',
    default: AUTOMATIC,
    first: USUAL,
  }),
  switches: simulationFields.switches,
  ...samplingFields,
  mle: flagField({
    label: 'Maximum likelihood',
    help: 'Fits without the light priors and the default bounds, to compare with tools such as pyBKT.',
    default: false,
  }),
  limits: jsonField<Limits>({
    label: 'Fixed values and bounds',
    default: {},
    schema: z.record(z.string(), z.union([z.number(), z.tuple([z.number(), z.number()])])),
  }),
  seed: { ...seedField, help: 'It decides the restarts, the MCMC draws and who is held out.' },
  threshold: numberField({
    label: 'Mastery threshold',
    help: 'How sure the answers must make us that a student knows a skill, before it is called mastered.',
    default: DEFAULT_THRESHOLD,
    ...THRESHOLD_RULE,
  }),
  margin: numberField({
    label: 'Margin wanted (±)',
    help: 'There is enough data for a skill when the 95% interval of each of its parameters is this narrow.',
    default: 0.1,
    min: 0.01,
    max: 0.3,
  }),
  slips: flagField({ label: 'Add a slip for each student', default: false }),
  hideNames: flagField({
    label: 'Hide student names',
    help: 'Numbers the students in a shuffled order, on screen, in print and in every download. Only the project file keeps the real names.',
    default: false,
  }),
});

/** The part of the address that a project file holds. */
export const OWN_KEYS = Object.values(settings).map(({ key }) => key);
