/** The file that a student hands in. It carries its questions, so the gradebook needs nothing else. */
import { z } from 'zod';
import { MOST, questionSchema } from './assignment.ts';
import { fingerprint, pack, readVersioned, unpack, versioned } from './packing.ts';

export const answerSchema = z.object({
  /** As typed. For a choice it is the option's place, from 0. */
  given: z.string().max(MOST.text).optional(),
  /** For a tied question, the number that was on this student's screen. */
  shown: z.string().max(MOST.line).optional(),
});
export type Answer = z.infer<typeof answerSchema>;

const openSchema = z.object({
  student: z.string().trim().min(1).max(MOST.line),
  lesson: z.object({ id: z.string(), title: z.string().max(MOST.line) }),
  /** Drawn at the start, and the same in each file that is saved from that work. */
  attempt: z.string(),
  seed: z.int().optional(),
  saved: z.iso.datetime(),
  answers: z.array(z.string().max(MOST.text)),
});

/** Packed, so that a glance at the file does not give the answers away. */
const markingSchema = z.object({
  questions: z.array(questionSchema).readonly(),
  shown: z.array(z.string().max(MOST.line)),
});

export type HandIn = z.infer<typeof openSchema> & z.infer<typeof markingSchema>;

export function writeHandIn(handIn: HandIn): string {
  const open = openSchema.parse(handIn);
  const marking = pack(markingSchema.parse(handIn));
  const check = fingerprint([open, marking]);
  return `${JSON.stringify(versioned('hand-in', { ...open, marking, check }), null, 2)}\n`;
}

export interface Received extends HandIn {
  readonly file: string;
  /** Whether the file differs from the one that the page saved. */
  readonly edited: boolean;
}

export function readHandIn(file: string, text: string): Received {
  return readVersioned(
    'hand-in',
    file,
    () => JSON.parse(text),
    (json) => {
      const open = openSchema.parse(json);
      const { marking, check } = z.object({ marking: z.string(), check: z.string() }).parse(json);
      const { questions, shown } = markingSchema.parse(unpack(marking));
      for (const list of [open.answers, shown]) z.literal(questions.length).parse(list.length);
      return { ...open, questions, shown, file, edited: check !== fingerprint([open, marking]) };
    },
  );
}

/** A name without the differences of case, spacing and encoding that one person's typing has. */
export function plainName(name: string): string {
  return name.normalize('NFKC').trim().replaceAll(/\s+/g, ' ').toLowerCase();
}
