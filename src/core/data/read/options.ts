import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { z } from 'zod';
import { InputError } from '../../errors.ts';
import { quoted } from '../wording.ts';

/** What a column can be for. `questions` are the columns of a file with one row per student. */
export const ROLES = [
  'student',
  'correct',
  'skill',
  'item',
  'order',
  'group',
  'attempt',
  'outOf',
  'questions',
] as const;
export type Role = (typeof ROLES)[number];

/** The columns in each role, by name. */
export type Mapping = Readonly<Record<Role, readonly string[]>>;

export const LAYOUT_IDS = [
  'datashop-transactions',
  'datashop-steps',
  'kdd-cup',
  'assistments',
  'pybkt',
  'moodle',
  'hmm-scalable',
  'three-line',
  'answers',
  'students',
] as const;
export type LayoutId = (typeof LAYOUT_IDS)[number];

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** Corrections to what the reader guesses. In kebab-case, each key is a command-line option. */
export const readOptionsSchema = z.strictObject({
  layout: z.enum(LAYOUT_IDS).optional(),
  /** A workbook's sheet, by name. */
  sheet: z.string().optional(),
  /** A text encoding, such as windows-1252. */
  encoding: z
    .string()
    .refine(normalizeEncoding, {
      error: ({ input }) => `there is no encoding ${quoted(String(input))}`,
    })
    .optional(),
  /** Column names by role. An empty list means that no column has the role. */
  columns: z.partialRecord(z.enum(ROLES), z.array(z.string())).optional(),
  /** Which of a DataShop or KDD Cup export's `KC (…)` columns to use. */
  skillModel: z.string().optional(),
  /** What stands between the skills in one cell. */
  skillSeparator: z.string().min(1).optional(),
  /** The least score that counts as right: a share of the full marks, where the file states them. */
  passMark: z.number().optional(),
  /** The outcomes that count as right. Every other one counts as wrong. */
  rightValues: z.array(z.string()).min(1).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export function checkOptions(options: ReadOptions = {}): ReadOptions {
  const { data, error } = readOptionsSchema.safeParse(options);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`A reading option is wrong: ${[...path, message].join(': ')}.`);
}

export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Set where it is known, as for text that was encoded here. */
  readonly encoding?: string;
}

/** Pasted cells, or any other text, as a file. */
export function textFile(name: string, text: string): SourceFile {
  return { name, bytes: new TextEncoder().encode(text), encoding: 'UTF-8' };
}
