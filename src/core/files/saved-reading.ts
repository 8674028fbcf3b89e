/** A Reading as a project file holds it, so that no later change to the reader can alter its answers. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import type { Dataset } from '../data/dataset.ts';
import { LAYOUT_IDS } from '../data/read/options/layouts.ts';
import { ROLES } from '../data/read/options/options.ts';
import { PREVIEW_ROLES } from '../data/read/preview.ts';
import type { Reading } from '../data/read/reading.ts';
import { byRole } from '../data/read/table/records.ts';

const texts = z.array(z.string());
const wholes = z.array(z.int().nonnegative());
const bytes = z.string().transform((text) => new Uint8Array(fromBase64(text)));
/** Little-endian, as on every platform that runs a browser. */
const int32s = bytes.transform(({ buffer }) => new Int32Array(buffer));

function isSound({ students, groupOf, q, start, item, correct }: Dataset): boolean {
  return (
    start.length === students.length + 1 &&
    (groupOf ?? students).length === students.length &&
    start[0] === 0 &&
    students.every((_, n) => start[n] < start[n + 1]) &&
    start.at(-1) === correct.length &&
    item.length === correct.length &&
    correct.every((answer) => answer <= 1) &&
    item.every((j) => j >= 0 && j < q.items.length) &&
    q.skillsOf.length === q.items.length &&
    q.skillsOf.every((skills) => skills.length > 0 && skills.every((k) => k < q.skills.length))
  );
}

/** A role that is added later is one that no column of an earlier project has. */
const eachRole = <T>(member: z.ZodType<T>) =>
  z
    .partialRecord(z.enum(ROLES), z.array(member))
    .transform((lists) => byRole((role) => lists[role] ?? []));

const from = z.int();
const readingSchema = z.object({
  data: z
    .object({
      students: texts,
      groupOf: texts.optional(),
      q: z.object({ items: texts, skills: texts, skillsOf: z.array(wholes) }),
      start: int32s,
      item: int32s,
      correct: bytes,
    })
    .refine(isSound),
  kind: z.enum(['test', 'practice']),
  answerOf: int32s,
  layout: z.enum(LAYOUT_IDS),
  encoding: z.string().optional(),
  sheet: z.string().optional(),
  sheets: texts,
  fold: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('blocks'), from, lines: z.int(), ids: z.boolean() }),
      z.object({ kind: z.literal('lists'), from, columns: wholes }),
      z.object({ kind: z.literal('turned'), from }),
    ])
    .optional(),
  firstLine: z.int(),
  columns: texts,
  mapping: eachRole(z.string()),
  roles: eachRole(z.int()),
  questions: z.array(z.object({ at: z.int(), name: z.string(), outOf: z.number().optional() })),
  preview: z.array(z.object({ line: z.int(), cells: texts, role: z.enum(PREVIEW_ROLES) })),
  skillModel: z.string().optional(),
  skillModels: texts,
  itemNames: texts,
  ordering: z.string(),
  skipped: z.array(z.object({ reason: z.string(), rows: z.int(), lines: wholes })),
  notices: texts,
  warnings: texts,
});

export function readingToJson(reading: Reading): string {
  return JSON.stringify(reading, (_, value: unknown) =>
    ArrayBuffer.isView(value)
      ? toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
      : value,
  );
}

export const readingFromJson = (json: string): Reading => readingSchema.parse(JSON.parse(json));
