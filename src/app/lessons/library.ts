import type { Lesson } from './lesson.ts';

const files = import.meta.glob<Lesson>('./content/*.ts', { eager: true, import: 'default' });

/** By id, in the order of their files: `01-one-student.ts` is the first, and is `one-student`. */
export const LESSONS: ReadonlyMap<string, Lesson> = new Map(
  Object.entries(files).map(([path, lesson]) => [path.replaceAll(/^.*\/\d+-|\.ts$/g, ''), lesson]),
);
