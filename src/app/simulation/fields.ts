/** The settings that describe a simulated class. A view spreads them into its own table. */
import { z } from 'zod';
import { numberedQ, PAPER_Q, SEPARATE_Q, type QMatrix } from '../../core/data/qmatrix.ts';
import type { Switches } from '../../core/inference/types.ts';
import { modelField } from '../model-choice/fields.ts';
import { seedField } from '../state/common-fields.ts';
import { jsonField, numberField, type Field } from '../state/fields.ts';
import { packed, unpacked, type EditedQ } from './lineage.ts';

export const Q_LIMITS = { steps: 60, skills: 16, nameLength: 60 } as const;

export const Q_PRESETS: readonly { readonly label: string; readonly q: QMatrix }[] = [
  { label: 'One skill', q: numberedQ([[1]]) },
  { label: 'Separate skills', q: SEPARATE_Q },
  { label: 'A ladder', q: numberedQ([[1], [1, 2], [2], [2, 3], [3], [1, 2, 3]]) },
  { label: 'The paper’s 14 × 4', q: PAPER_Q },
];

const names = (most: number): z.ZodType<string[]> =>
  z
    .array(z.string().min(1).max(Q_LIMITS.nameLength))
    .min(1)
    .max(most)
    .refine((all) => new Set(all).size === all.length);

const namesSchema = z.object({ items: names(Q_LIMITS.steps), skills: names(Q_LIMITS.skills) });

const qSchema = namesSchema
  .extend({ skillsOf: z.array(z.array(z.int().min(0))) })
  .refine(
    ({ items, skills, skillsOf }) =>
      skillsOf.length === items.length &&
      skillsOf.every((row) => row.every((skill, at) => skill < (row[at + 1] ?? skills.length))),
  );

const editedQSchema = qSchema
  .safeExtend({ ids: namesSchema.optional(), origin: qSchema.optional() })
  .refine(
    ({ items, skills, ids }) =>
      !ids || (ids.items.length === items.length && ids.skills.length === skills.length),
  );

/** A true value that differs from the typical one. `of` is written with ids, and null stands for every key. */
export type TrueValue = readonly [name: string, of: string | null, value: number];

/** Far past the end of any slider. */
const MAX_TRUE_SIZE = 100;

const switchesField: Field<Switches> = jsonField<Switches>({
  label: 'Model options',
  default: {},
  schema: z.record(z.string(), z.string()),
});

const qField: Field<EditedQ | null> = {
  ...jsonField<EditedQ | null>({
    label: 'Q-matrix',
    default: null,
    schema: z.preprocess((q: EditedQ | null) => q && unpacked(q), editedQSchema.nullable()),
  }),
  encode: (q) => JSON.stringify(q && packed(q)),
};

export const simulationFields = {
  model: modelField({ label: 'Model', default: 'kt' }),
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
  q: qField,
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
