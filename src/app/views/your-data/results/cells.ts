/** One student on one skill, in words. */
import { verdictOf, type Verdict } from '../../../../core/analysis/report/verdicts.ts';
import type { Judged } from './use-findings.ts';

export const MARKS: Readonly<Record<Verdict, string>> = {
  mastered: '✓',
  'not yet': '✗',
  'cannot tell': '?',
};
export const MARKS_KEY = '✓ mastered, ✗ not yet, ? cannot tell';

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  mastered: 'Mastered',
  'not yet': 'Not yet',
  'cannot tell': 'Cannot tell',
};

export const EQUAL_SCORES = {
  test: 'Equal scores can get different verdicts, because questions differ and the rest of the test counts too.',
  practice: 'Equal scores can get different verdicts, because the latest answers count most.',
};

export interface Cell {
  readonly verdict: Verdict;
  readonly probability: number;
  readonly right: number;
  readonly answers: number;
  /** Such as "3 of 4 right". */
  readonly score: string;
}

/** Undefined for a skill on which the student gave no answer. */
export function cellOf(
  { assessment, findings }: Judged,
  student: number,
  skill: number,
): Cell | undefined {
  const cell = student * assessment.skills.length + skill;
  const [right, answers] = [assessment.right[cell], assessment.answers[cell]];
  if (answers === 0) return undefined;
  const verdict = verdictOf(assessment, cell, findings.threshold);
  const probability = assessment.probability[cell];
  return { verdict, probability, right, answers, score: `${right} of ${answers} right` };
}

/** Rounded down, so that it never shows the threshold without reaching it, and never certain. */
export function chanceText(probability: number): string {
  return probability < 0.01 ? 'under 1%' : `${Math.min(99, Math.floor(probability * 100 + 1e-9))}%`;
}
