/** The report's words, which the page, the command and the workbook share. */
import type { Kind } from '../../data/read/kind.ts';
import type { Limit } from './findings.ts';
import type { Group } from './tables.ts';
import type { Verdict } from './verdicts.ts';

export const KIND_LABELS: Readonly<Record<Kind, string>> = {
  test: 'One test',
  practice: 'Practice over time',
};

export const VERDICT_MEANINGS: Readonly<Record<Verdict, string>> = {
  mastered: 'The answers show that the student knows it.',
  'not yet': 'The answers show that the student does not know it yet.',
  'cannot tell': 'There are too few answers, or they are too mixed, to say.',
};

export const NEED_LABELS: Readonly<Record<Group['need'], string>> = {
  reteach: 'Reteach',
  stuck: 'Stuck',
  check: 'Ask a few more questions',
  'move on': 'Ready to move on',
};

export const LIMIT_LABELS: Readonly<Record<Limit, string>> = {
  indistinct: 'The answers cannot show who knows it',
  'too easy': 'Too easy to show who knows it',
  'too hard': 'Too few right answers to show mastery',
  'too few answers': 'Even a perfect score could not show mastery',
};
