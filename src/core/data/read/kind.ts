/** Whether a file's answers are one test or practice over time. */
import type { Dataset } from '../dataset.ts';

/** The answers to a `test` have no order, and nobody learns between them. */
export type Kind = 'test' | 'practice';

/** In a test, students mostly meet the same items. */
const LEAST_FILLED = 0.5;
/** A log with more answers than this to each student and skill is practice, even without times. */
const MOST_PER_SKILL = 6;

function repeatsAnItem({ students, start, item, q }: Dataset): boolean {
  const lastBy = new Int32Array(q.items.length).fill(-1);
  for (let n = 0; n < students.length; n++) {
    for (let i = start[n]; i < start[n + 1]; i++) {
      if (lastBy[item[i]] === n) return true;
      lastBy[item[i]] = n;
    }
  }
  return false;
}

/**
 * @param dated Whether the file gives one student's answers different times.
 * @param tagged Whether the file itself names each answer's skill, as a tutor's log does.
 */
export function kindOf(
  data: Dataset,
  shape: 'answer' | 'student',
  dated: boolean,
  tagged = false,
): Kind {
  if (dated || repeatsAnItem(data)) return 'practice';
  const perSkill = data.item.length / (data.students.length * data.q.skills.length);
  if (shape === 'answer' && tagged && perSkill > MOST_PER_SKILL) return 'practice';
  const filled = data.item.length / (data.students.length * data.q.items.length);
  return shape === 'student' || (filled >= LEAST_FILLED && data.students.length > 1)
    ? 'test'
    : 'practice';
}
