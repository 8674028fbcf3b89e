/** The reading options, and the check of those that a user or a program gives. */
import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { z } from 'zod';
import { InputError } from '../../../text/errors.ts';
import { quoted } from '../../../text/wording.ts';
import { LAYOUT_IDS } from './layouts.ts';
import { ROLES, ROW_ROLES, SHARE, type ReadOptions } from './options.ts';
import { DATE_ORDERS } from '../cells/times.ts';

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

export function checkOptions(options: ReadOptions): ReadOptions {
  const { data, error } = readOptionsSchema.safeParse(options);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`A reading option is wrong: ${[...path, message].join(': ')}.`);
}
