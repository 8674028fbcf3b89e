/** Nothing here may come from an upload, since every setting is part of the page's address. */
import { z } from 'zod';
import { samplingFields } from '../../mcmc/fields.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { seedField } from '../../state/common-fields.ts';
import { choiceField, flagField, jsonField, numberField } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';

/** By parameter name: one number holds it still, and two are its bounds. */
export type Limits = Readonly<Record<string, number | readonly [number, number]>>;

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part of the report',
    default: 'fit',
    choices: [
      { value: 'fit', label: 'The fit' },
      { value: 'mastery', label: 'Mastery' },
      { value: 'skills', label: 'Skills' },
      { value: 'report', label: 'Report' },
    ],
  }),
  model: simulationFields.model,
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
    help: 'A skill counts as mastered once the chance that the student knows it reaches this.',
    default: 0.95,
    min: 0.5,
    max: 0.99,
  }),
  margin: numberField({
    label: 'Margin wanted (±)',
    help: 'There is enough data for a skill when the 95% interval of each of its parameters is this narrow.',
    default: 0.1,
    min: 0.01,
    max: 0.3,
  }),
  hideNames: flagField({
    label: 'Hide student names',
    help: 'Numbers the students in a shuffled order, on screen, in figures and in print. Files under “Take it away” keep the real names.',
    default: false,
  }),
});

/** The part of the address that a project file holds. */
export const OWN_KEYS = Object.values(settings).map(({ key }) => key);
