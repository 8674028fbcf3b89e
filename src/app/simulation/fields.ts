/** The settings that describe a simulated class. A view spreads them into its own table. */
import { z } from 'zod';
import { numberedQ, PAPER_Q, SEPARATE_Q, type QMatrix } from '../../core/data/qmatrix.ts';
import { catalogue } from '../../core/models/catalogue.ts';
import type { Switches } from '../../core/inference/types.ts';
import { MAX_NAME_LENGTH } from '../q-editor/edits.ts';
import { seedField } from '../state/common-fields.ts';
import { choiceField, jsonField, numberField, type Choice, type Field } from '../state/fields.ts';

export const Q_LIMITS = { steps: 60, skills: 16 } as const;

export const Q_PRESETS: readonly { readonly label: string; readonly q: QMatrix }[] = [
  { label: 'One skill', q: numberedQ([[1]]) },
  { label: 'Separate skills', q: SEPARATE_Q },
  { label: 'A ladder', q: numberedQ([[1], [1, 2], [2], [2, 3], [3], [1, 2, 3]]) },
  { label: 'The paper’s 14 × 4', q: PAPER_Q },
];

export const MODEL_CHOICES: readonly Choice[] = catalogue.map(
  ({ id, name, dimensions, baseline }) => ({
    value: id,
    label: name,
    group: baseline
      ? 'Baselines'
      : `${dimensions.time === 'dynamic' ? 'Students learn' : 'No hidden learning'}, ${
          dimensions.skills === 'single' ? 'one skill a step' : 'several skills a step'
        }`,
  }),
);

const names = (most: number): z.ZodType<string[]> =>
  z
    .array(z.string().min(1).max(MAX_NAME_LENGTH))
    .min(1)
    .max(most)
    .refine((all) => new Set(all).size === all.length);

const qSchema = z
  .object({
    items: names(Q_LIMITS.steps),
    skills: names(Q_LIMITS.skills),
    skillsOf: z.array(z.array(z.int().min(0))),
  })
  .refine(
    ({ items, skills, skillsOf }) =>
      skillsOf.length === items.length &&
      skillsOf.every((row) => row.every((skill, at) => skill < (row[at + 1] ?? skills.length))),
  );

/** A true value that differs from the typical one. A null `of` stands for every one of its keys. */
export type TrueValue = readonly [name: string, of: string | null, value: number];

/** Far past the end of any slider. */
const MAX_TRUE_SIZE = 100;

const switchesField: Field<Switches> = jsonField<Switches>({
  label: 'Model options',
  default: {},
  schema: z.record(z.string(), z.string()),
});

export const simulationFields = {
  model: choiceField({ label: 'Model', choices: MODEL_CHOICES, default: 'kt' }),
  switches: switchesField,
  students: numberField({
    label: 'Students (N)',
    default: 200,
    min: 1,
    max: 5000,
    whole: true,
    slider: 'log',
  }),
  steps: numberField({
    label: 'Answers each (T)',
    default: 30,
    min: 1,
    max: 200,
    whole: true,
    slider: 'log',
  }),
  seed: seedField,
  /** Null leaves the choice to the model: see `defaultQ`. */
  q: jsonField<QMatrix | null>({ label: 'Q-matrix', default: null, schema: qSchema.nullable() }),
  truth: jsonField<readonly TrueValue[]>({
    label: 'True parameters',
    default: [],
    schema: z
      .array(
        z.tuple([
          z.string(),
          z.string().nullable(),
          z.number().min(-MAX_TRUE_SIZE).max(MAX_TRUE_SIZE),
        ]),
      )
      .max(1000),
  }),
  /** The skill, the item and so on whose true values the sliders show. */
  editing: jsonField<Readonly<Record<string, string>>>({
    label: 'Whose true values are shown',
    default: {},
    schema: z.record(z.string(), z.string()),
  }),
};
