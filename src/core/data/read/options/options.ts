import type { z } from 'zod';
import type { readOptionsSchema } from './schema.ts';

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

export const SHARE = /^\d+(?:\.\d+)?%$/;

export type ReadOptions = z.infer<typeof readOptionsSchema>;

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
