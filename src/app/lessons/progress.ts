/** What a student has done in each lesson, and the assignments that they have opened. */
import { z } from 'zod';
import { assignmentSchema, type Assignment } from './homework/assignment.ts';
import { answerSchema, plainName, type Answer } from './homework/hand-in.ts';
import { hashOf } from './homework/packing.ts';
import { storedStore } from './stored.ts';

const progressSchema = z.object({
  student: z.string().optional(),
  seed: z.int().optional(),
  attempt: z.string(),
  step: z.int(),
  finished: z.boolean(),
  /** By the question's place in the lesson. */
  answers: z.record(z.string(), answerSchema),
});
export type Progress = z.infer<typeof progressSchema>;

const schema = z.object({
  lessons: z.record(z.string(), progressSchema.optional()),
  /** A data set is never among them. */
  shelf: z.array(z.object({ id: z.string(), assignment: assignmentSchema })),
});

export const useProgress = storedStore('progress.1', schema, { lessons: {}, shelf: [] });

export const progressOf = (id: string): Progress | undefined => useProgress.getState().lessons[id];

export function changeProgress(id: string, change: Partial<Progress>): void {
  const attempt = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const old = progressOf(id) ?? { attempt, step: 1, finished: false, answers: {} };
  useProgress.setState(({ lessons }) => ({ lessons: { ...lessons, [id]: { ...old, ...change } } }));
}

export function changeAnswer(id: string, at: number, change: Answer): void {
  const answers = progressOf(id)?.answers;
  changeProgress(id, { answers: { ...answers, [at]: { ...answers?.[at], ...change } } });
}

const SEEDS = 1_000_000;

/** The seed follows from the name, so a student has the same numbers on any computer. */
export function begin(id: string, student: string): void {
  changeProgress(id, { student, seed: hashOf([id, plainName(student)]) % SEEDS });
}

export function shelve(id: string, assignment: Assignment): void {
  const { shelf } = useProgress.getState();
  if (shelf.some((kept) => kept.id === id)) return;
  useProgress.setState({ shelf: [...shelf, { id, assignment }] });
}

export function forgetAnswers(id: string): void {
  useProgress.setState(({ lessons }) => ({ lessons: { ...lessons, [id]: undefined } }));
}

export function unshelve(id: string): void {
  forgetAnswers(id);
  useProgress.setState(({ shelf }) => ({ shelf: shelf.filter((kept) => kept.id !== id) }));
}

export function forgetAll(): void {
  useProgress.setState({ lessons: {}, shelf: [] });
}
