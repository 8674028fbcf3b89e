/** Warns where one student or one skill has so many answers that it would decide the results. */
import { median } from 'simple-statistics';
import type { Dataset } from '../dataset.ts';
import { tally } from '../indices.ts';
import { quoted } from '../../text/wording.ts';

/** Of all the answers, and of the median of the others. */
const DOMINANT = { student: { share: 0.2, times: 5 }, skill: { share: 0.5, times: 5 } };
const LEAST_ANSWERS = 20;

export function dominance({ students, start, q, item }: Dataset): string[] {
  const byItem = tally(item, q.items.length);
  const bySkill = q.skills.map(() => 0);
  // A skill that most items need beside others takes nothing from those others.
  q.skillsOf.forEach(([k, ...others], j) => (bySkill[k] += others.length > 0 ? 0 : byItem[j]));

  const warn = (
    noun: keyof typeof DOMINANT,
    names: readonly string[],
    answers: number[],
  ): string[] => {
    const top = answers.reduce((best, own, n) => (own > answers[best] ? n : best), 0);
    const share = answers[top] / item.length;
    if (names.length < 2 || answers[top] < LEAST_ANSWERS || share < DOMINANT[noun].share) return [];
    if (answers[top] < DOMINANT[noun].times * median(answers.toSpliced(top, 1))) return [];
    return [
      `One ${noun}, ${quoted(names[top])}, has ${Math.round(share * 100)}% of the answers. If it is a placeholder or several in one, leave it out.`,
    ];
  };
  const byStudent = students.map((_, n) => start[n + 1] - start[n]);
  return [...warn('student', students, byStudent), ...warn('skill', q.skills, bySkill)];
}
