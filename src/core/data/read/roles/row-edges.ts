/** Rows at the ends of a gradebook that no statistic surely explains: decided, or asked about. */
import { quoted } from '../../../text/wording.ts';
import { maxOf, mostOf } from '../cells/lists.ts';
import { OpenQuestion } from '../options/question.ts';
import { says } from '../cells/words.ts';
import { isId, type Labels, type OtherRow } from './row-labels.ts';
import type { Comparison, Scores } from './row-statistics.ts';

/** The rows of one gradebook, as they are sorted out. */
export interface RowRoles extends Labels {
  readonly lines: Int32Array;
  /** The rows that are students so far. */
  students: number[];
  readonly others: Map<number, OtherRow>;
  /** Whether the user has said what the row is. */
  readonly isGiven: (row: number) => boolean;
  readonly scoresOf: (row: number) => Scores;
  readonly against: (rows: readonly number[]) => Comparison;
}

/** Where one pupil has this share of the marks, another may well have them all. */
const NEARLY_PERFECT = 0.85;

const totalOf = (scores: Scores): number => scores.reduce((sum, score) => sum + (score || 0), 0);

export function markAs(roles: RowRoles, rows: readonly number[], role: OtherRow): void {
  for (const row of rows) roles.others.set(row, role);
  if (rows.length > 0) roles.students = roles.students.filter((row) => !roles.others.has(row));
}

export const hasOddLabel = ({ likeness }: RowRoles, row: number): boolean =>
  ['unlike', 'blank'].includes(likeness(row));

/** `other` is a role that the row may have instead. */
export function askAbout(
  { lines, textOf }: Pick<RowRoles, 'lines' | 'textOf'>,
  row: number,
  doubt: string,
  other: 'fullMarks' | 'key' | false,
): OpenQuestion {
  const line = lines[row];
  const label = other === 'key' ? 'The answer key' : 'The full marks';
  return new OpenQuestion({
    option: 'rows',
    line,
    message: `Is line ${line}, ${quoted(textOf(row))}, a student? ${doubt}`,
    answers: [
      { label: 'A student', change: { rows: { student: [line] } } },
      ...(other ? [{ label, change: { rows: { [other]: [line] } } }] : []),
      { label: 'Not a student', change: { rows: { skip: [line] } } },
    ],
  });
}

/**
 * Decides a row at an end that no statistic surely explains, or asks about it. `rest` are the rows
 * that are surely students. `isCut` says that the search for statistics left this row out of them.
 */
export function judgeEdgeRow(
  roles: RowRoles,
  row: number,
  rest: readonly number[],
  isCut: boolean,
): void {
  const { students, others, textOf, lines } = roles;
  const scores = roles.scoresOf(row);
  if (rest.length < 2 || scores.every(Number.isNaN)) return;
  const { chanceOf, couldBeFullMarks, isOffScale, tops } = roles.against(rest);
  const [label, isOdd] = [roles.likeness(row), hasOddLabel(roles, row)];
  const isStatistic = chanceOf(scores) < 1;
  const [isFirst, isLast] = [row === students[0], row === students.at(-1)];
  const followsSummary = others.get(row - 1) === 'summary';
  const touchesSummary = followsSummary || others.get(row + 1) === 'summary';
  const isNearSummary = isCut || touchesSummary;
  // With right and wrong alone, many a pupil has the highest or the usual score throughout.
  const hasPartialCredit = rest.length > 4 && mostOf(tops, (top) => top > 1);

  const mayBeMarks = couldBeFullMarks(scores) && ![...others.values()].includes('fullMarks');
  const isCalledMarks = says(textOf(row), 'marksRow') && label !== 'like';
  const standsAsMarks = row < rest[0] || (!isStatistic && !isNearSummary && hasPartialCredit);
  const ask = (doubt: string): OpenQuestion =>
    askAbout(roles, row, doubt, mayBeMarks && 'fullMarks');
  if (mayBeMarks && (isCalledMarks || (isOdd && standsAsMarks))) {
    const best = maxOf(rest.map((other) => totalOf(roles.scoresOf(other))));
    const isNoPupil =
      best < NEARLY_PERFECT * totalOf(scores) ||
      (textOf(row).includes(' ') && says(textOf(row), 'score')) ||
      rest.every((other) => isId(textOf(other)));
    if (isCalledMarks || label === 'blank' || (isNoPupil && tops.some((top) => top > 1)))
      return markAs(roles, [row], 'fullMarks');
    throw ask('It has every answer right, and its label is unlike the others.');
  }

  const scoresAsSummary = isStatistic
    ? hasPartialCredit || touchesSummary
    : isNearSummary && isOffScale(scores);
  const followsGap = lines[row] > lines[row - 1] + 1;
  const isBelowClass =
    row > rest[rest.length - 1] && (followsSummary || (isStatistic && followsGap));
  if ((isOdd && scoresAsSummary) || (isBelowClass && label !== 'like'))
    return markAs(roles, [row], 'summary');

  const isAtEnd = isFirst || isLast || isNearSummary;
  if (
    label === 'unlike' &&
    isAtEnd &&
    (hasPartialCredit || isStatistic || isCut || isOffScale(scores))
  )
    throw ask('Its label is unlike the others.');
  if (hasPartialCredit && label !== 'blank' && !isId(textOf(row))) {
    const beatsEveryone = maxOf(scores.map((score, j) => score - tops[j])) > 0;
    if (mayBeMarks && isFirst && (label === 'unknown' || beatsEveryone))
      throw ask('No one scores more on any question.');
    const isLevel = scores.every((score, j) => score === scores[0] && score > 0 && score < tops[j]);
    if (isLevel && scores.length > 4 && isAtEnd)
      throw ask('It has one score throughout, as a target does.');
  }
  if (label === 'unknown' && isStatistic && (isNearSummary || (hasPartialCredit && isLast)))
    throw ask('Its scores are also a statistic of the rest.');
}

/** "Total" above the students may be the full marks, and "Max" among statistics only the best scores. */
export function correctLabelled(roles: RowRoles): void {
  const { students, others, against, scoresOf, textOf, isGiven } = roles;
  for (const [row, role] of students.length > 1 ? others : []) {
    const isAbove = row < students[0];
    const mayBeMarks = role === 'summary' && isAbove && says(textOf(row), 'total');
    const mayBeBest =
      role === 'fullMarks' &&
      !isAbove &&
      !isGiven(row) &&
      /^max\p{L}*$/iu.test(textOf(row)) &&
      [row - 1, row + 1].some((other) => others.get(other) === 'summary');
    if (!mayBeMarks && !mayBeBest) continue;
    const [{ couldBeFullMarks, isOffScale, tops }, scores] = [against(students), scoresOf(row)];
    if (mayBeMarks && couldBeFullMarks(scores) && !isOffScale(scores)) others.set(row, 'fullMarks');
    if (mayBeBest && scores.every((score, j) => !(score > tops[j]))) others.set(row, 'summary');
  }
}
