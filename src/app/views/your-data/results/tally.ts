import { useMemo } from 'react';
import type { ClassSummary } from '../../../../core/data/report/class-summary.ts';
import { useSetting } from '../../../state/settings.ts';
import type { Finished } from '../work.ts';
import { settings } from '../settings.ts';

export interface ResultProps {
  readonly analysis: Finished;
}

/** Who has mastered what, counting only the skills that each student has practised. */
export interface Tally {
  readonly threshold: number;
  /** By student. */
  readonly mastered: Int32Array;
  readonly practised: Int32Array;
  /** For each skill, the share of those who practised it that have mastered it. */
  readonly bySkill: readonly number[];
  readonly overall: number;
  readonly weakestSkill: number;
}

/** Mastery after the student's last answer, or undefined for a skill that was never practised. */
export function masteryOf(
  { prediction, practice, skills }: ClassSummary,
  student: number,
  skill: number,
): number | undefined {
  const cell = student * skills.length + skill;
  return practice[cell] > 0 ? prediction.finalMastery[cell] : undefined;
}

function tally(summary: ClassSummary, threshold: number): Tally {
  const { skills } = summary;
  const students = summary.practice.length / skills.length;
  const [mastered, practised] = [new Int32Array(students), new Int32Array(students)];
  const masters = skills.map(() => 0);
  for (let n = 0; n < students; n++) {
    for (let k = 0; k < skills.length; k++) {
      const mastery = masteryOf(summary, n, k);
      if (mastery === undefined) continue;
      practised[n]++;
      if (mastery < threshold) continue;
      mastered[n]++;
      masters[k]++;
    }
  }
  const bySkill = masters.map((count, k) => count / Math.max(1, skills[k].students));
  const total = (counts: Int32Array): number => counts.reduce((sum, count) => sum + count, 0);
  const lacking = skills.map((skill, k) => skill.students - masters[k]);
  const weakestSkill = lacking.reduce((worst, count, k) => (count > lacking[worst] ? k : worst), 0);
  return {
    threshold,
    mastered,
    practised,
    bySkill,
    overall: total(mastered) / total(practised),
    weakestSkill,
  };
}

/** Undefined for a model that tracks no mastery. */
export function useTally(summary: ClassSummary): Tally | undefined {
  const threshold = useSetting(settings.threshold);
  return useMemo(
    () => (summary.prediction.skills.length > 0 ? tally(summary, threshold) : undefined),
    [summary, threshold],
  );
}
