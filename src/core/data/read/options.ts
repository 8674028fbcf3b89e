import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { z } from 'zod';
import { InputError } from '../../text/errors.ts';
import { quoted } from '../../text/wording.ts';
import { LAYOUT_IDS } from './layouts.ts';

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
  'key',
  'questions',
] as const;
export type Role = (typeof ROLES)[number];

/** The columns in each role, by name. */
export type Mapping = Readonly<Record<Role, readonly string[]>>;

/** What the user can say that a row is. */
export const ROW_ROLES = ['header', 'student', 'fullMarks', 'skill', 'key', 'skip'] as const;
export type RowRole = (typeof ROW_ROLES)[number];

/** In `fullMarks`, every question that is not named there. */
export const EVERY_QUESTION = '*';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const SHARE = /^\d+(?:\.\d+)?%$/;
const names = z.array(z.string());

/** Corrections to what the reader guesses. flags.ts has each one's command-line option. */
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
  columns: z.partialRecord(z.enum(ROLES), names).optional(),
  /** Columns that are questions, beside those that are found. */
  addQuestions: names.optional(),
  /** Columns that have no role. */
  skipColumns: names.optional(),
  /** Lines of the file by role, counted from 1. An empty list means that no row has the role. */
  rows: z.partialRecord(z.enum(ROW_ROLES), z.array(z.int().positive())).optional(),
  skipStudents: names.optional(),
  skipSkills: names.optional(),
  /** Whether rows that repeat a student's name, or an answer, are the same one or different ones. */
  repeats: z.enum(['same', 'different']).optional(),
  /** Which of a DataShop or KDD Cup export's `KC (…)` columns to use. */
  skillModel: z.string().optional(),
  /** What stands between the skills in one cell. */
  skillSeparator: z.string().min(1).optional(),
  /** The least that counts as right: a score such as 70, or a share of full marks such as "70%". */
  passMark: z.union([z.number(), z.string().regex(SHARE)]).optional(),
  /** Lets the pass mark stand even where it makes every answer right, or every answer wrong. */
  confirmPassMark: z.boolean().optional(),
  /** By question. */
  fullMarks: z.record(z.string(), z.number().positive()).optional(),
  /** The outcomes that count as right. The rest are wrong, apart from scores under a pass mark. */
  rightValues: names.min(1).optional(),
  /** The outcomes that mean no answer. */
  unanswered: names.optional(),
  /** What an empty cell or a dash is. */
  blanks: z.enum(['unanswered', 'wrong']).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export function checkOptions(options: ReadOptions = {}): ReadOptions {
  const { data, error } = readOptionsSchema.safeParse(options);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`A reading option is wrong: ${[...path, message].join(': ')}.`);
}

/** A pass mark as it is typed, or undefined where it is none. */
export function parsePassMark(typed: string): ReadOptions['passMark'] {
  const text = typed.replace(/\s/g, '').replace(',', '.');
  if (SHARE.test(text)) return text;
  return text !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** The options with one more answer. Its lists add to those there, as repeated flags do. */
export function corrected(options: ReadOptions, change: ReadOptions): ReadOptions {
  const merge = (old: unknown, value: unknown): unknown => {
    if (Array.isArray(old) && Array.isArray(value))
      return value.length > 0 ? [...new Set<unknown>([old, value].flat())] : [];
    if (!(old instanceof Object && value instanceof Object)) return value;
    const before = new Map(Object.entries(old));
    const after = Object.entries(value).map(([key, part]) => [key, merge(before.get(key), part)]);
    return Object.fromEntries([...before, ...after]);
  };
  return merge(options, change) as ReadOptions;
}

export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Set where it is known, as for text that was encoded here. */
  readonly encoding?: string;
}

/** A file's name that says that it is a Q-matrix. */
export const NAMED_AS_Q = /q[\W_]?mat/i;

/** Pasted cells, or any other text, as a file. */
export function textFile(name: string, text: string): SourceFile {
  return { name, bytes: new TextEncoder().encode(text), encoding: 'UTF-8' };
}
