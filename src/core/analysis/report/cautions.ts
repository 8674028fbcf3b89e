/** Reasons to doubt a report, in a teacher's words. None names a student. */
import { count, quotedList } from '../../text/wording.ts';
import type { Assessment } from './assess.ts';
import type { Findings, Limit } from './findings.ts';
import { LEAST_RIGHT } from './verdicts.ts';

export const SMALL_CLASS = 15;

export function cautionsOf(assessment: Assessment, findings: Findings): string[] {
  const { as, items, uncertain } = assessment;
  const limited = (limit: Limit): string[] =>
    findings.skills.flatMap((s) => (s.limit === limit ? s.name : []));
  const suspects = items.flatMap(({ item, suspectKey }) => (suspectKey ? item : []));
  const about = (names: string[], sentence: (list: string) => string): string[] =>
    names.length > 0 ? [sentence(quotedList(names))] : [];
  const students = findings.byStudent.length;
  const bar = `${Number((100 * findings.threshold).toFixed(1))}%`;
  return [
    ...about(
      suspects,
      (list) =>
        `Check the answer key of ${list}: students who did well on similar questions did worse there.`,
    ),
    ...about(
      limited('indistinct'),
      (list) =>
        `On ${list}, the answers cannot tell students who know it from those who do not, so nobody is called mastered.`,
    ),
    ...about(
      limited('too easy'),
      (list) =>
        `On ${list}, most answers are right, so there is no sign of a need to reteach. But they may be right without the skill, so nobody is called mastered. Harder questions would show who knows it.`,
    ),
    ...about(
      limited('too hard'),
      (list) =>
        `On ${list}, so few ${as === 'test' ? '' : 'recent '}answers are right that a good score may be luck, so nobody is called mastered.`,
    ),
    ...about(
      limited('too few answers'),
      (list) =>
        `On ${list}, even a perfect score could not reach mastery, which needs ${LEAST_RIGHT} right answers and ${bar} certainty. ${as === 'test' ? 'Ask more questions' : 'Give more practice'}.`,
    ),
    ...(students < SMALL_CLASS
      ? [
          `With only ${count(students, 'student')}, the verdicts lean on what questions are usually like. Read them beside the scores.`,
        ]
      : []),
    ...(uncertain ? [] : ['The parameters have no intervals, so they are taken as exact.']),
  ];
}
