/** Rows at the ends of a gradebook that no statistic surely explains: decided, or asked about. */
import { quoted } from '../../../text/wording.ts';
import { OpenQuestion } from '../question.ts';
import { says } from '../words.ts';
import type { Labels, OtherRow } from './row-labels.ts';
import { most, type Comparison, type Scores } from './row-statistics.ts';

/** The rows of one gradebook, as they are sorted out. */
export interface Sorting extends Labels {
  readonly lines: Int32Array;
  /** The rows that are students so far. */
  students: number[];
  readonly others: Map<number, OtherRow>;
  /** Whether the user has said what the row is. */
  readonly isSaid: (row: number) => boolean;
  readonly scoresOf: (row: number) => Scores;
  readonly against: (rows: readonly number[]) => Comparison;
}

export function settle(sorting: Sorting, rows: readonly number[], role: OtherRow): void {
  for (const row of rows) sorting.others.set(row, role);
  if (rows.length > 0)
    sorting.students = sorting.students.filter((row) => !sorting.others.has(row));
}

export const isOdd = ({ likeness }: Sorting, row: number): boolean =>
  ['unlike', 'blank'].includes(likeness(row));

export function askAbout(
  { lines, textOf }: Pick<Sorting, 'lines' | 'textOf'>,
  row: number,
  doubt: string,
  or: 'fullMarks' | 'key' | false,
): OpenQuestion {
  const line = lines[row];
  return new OpenQuestion({
    option: 'rows',
    line,
    message: `Is line ${line}, ${quoted(textOf(row))}, a student? ${doubt}`,
    answers: [
      { label: 'A student', change: { rows: { student: [line] } } },
      ...(or
        ? [
            {
              label: or === 'key' ? 'The answer key' : 'The full marks',
              change: { rows: { [or]: [line] } },
            },
          ]
        : []),
      { label: 'Not a student', change: { rows: { skip: [line] } } },
    ],
  });
}

/** Decides a row at an end that no statistic surely explains, or asks about it. */
export function settleEdge(
  sorting: Sorting,
  row: number,
  rest: readonly number[],
  isCut: boolean,
): void {
  const { students, others, likeness, textOf, lines } = sorting;
  const scores = sorting.scoresOf(row);
  if (rest.length < 2 || scores.every(Number.isNaN)) return;
  const { chanceOf, isCeiling, isForeign, tops } = sorting.against(rest);
  const fits = chanceOf(scores) < 1;
  const [isFirst, isLast, odd] = [
    row === students[0],
    row === students.at(-1),
    isOdd(sorting, row),
  ];
  const isSummary = (other: number): boolean => others.get(other) === 'summary';
  const isBelow =
    row > rest[rest.length - 1] &&
    (isSummary(row - 1) || (fits && lines[row] > lines[row - 1] + 1));
  const isBeside = isCut || isSummary(row - 1) || isSummary(row + 1);
  const mayBeMarks = isCeiling(scores) && ![...others.values()].includes('fullMarks');
  const isNamed = says(textOf(row), 'marksRow') && likeness(row) !== 'like';
  // With right and wrong alone, many a pupil has the highest or the usual score throughout.
  const isTelling = rest.length > 4 && tops.filter((top) => top > 1).length > tops.length / 2;

  const like = likeness(row);
  const isAtEnd = isFirst || isLast || isBeside;
  const topsEveryone = like === 'unknown' || most(scores.map((score, j) => score - tops[j])) > 0;
  const ask = (doubt: string): OpenQuestion =>
    askAbout(sorting, row, doubt, mayBeMarks && 'fullMarks');

  if (mayBeMarks && (isNamed || (odd && (row < rest[0] || (!fits && !isBeside && isTelling))))) {
    return settle(sorting, [row], 'fullMarks');
  }
  const isOddStatistic = fits
    ? isTelling || isSummary(row - 1) || isSummary(row + 1)
    : isBeside && isForeign(scores);
  if ((odd && isOddStatistic) || (isBelow && like !== 'like'))
    return settle(sorting, [row], 'summary');
  if (like === 'unlike' && isAtEnd && (isTelling || fits || isCut || isForeign(scores))) {
    throw ask('Its label is unlike the others.');
  }
  if (
    like !== 'blank' &&
    mayBeMarks &&
    isFirst &&
    isTelling &&
    topsEveryone &&
    !/[\d@]/.test(textOf(row))
  ) {
    throw ask('No one scores more on any question.');
  }
  const isLevel =
    scores.length > 4 &&
    scores.every((score, j) => score === scores[0] && score > 0 && score < tops[j]);
  if (isLevel && isTelling && isAtEnd && like !== 'blank' && !/[\d@]/.test(textOf(row))) {
    throw ask('It has one score throughout, as a target does.');
  }
  if (like === 'unknown' && fits && (isBeside || (isTelling && isLast))) {
    throw ask('Its scores are also a statistic of the rest.');
  }
}

/** "Total" above the students may be the full marks, and "Max" among statistics only the best scores. */
export function correctLabelled({
  students,
  others,
  against,
  scoresOf,
  textOf,
  isSaid,
}: Sorting): void {
  for (const [row, role] of students.length > 1 ? others : []) {
    const isAbove = row < students[0];
    const mayBeMarks = role === 'summary' && isAbove && says(textOf(row), 'total');
    const mayBeBest =
      role === 'fullMarks' &&
      !isAbove &&
      !isSaid(row) &&
      /^max\p{L}*$/iu.test(textOf(row)) &&
      [row - 1, row + 1].some((other) => others.get(other) === 'summary');
    if (!mayBeMarks && !mayBeBest) continue;
    const [{ isCeiling, isForeign, tops }, scores] = [against(students), scoresOf(row)];
    if (mayBeMarks && isCeiling(scores) && !isForeign(scores)) others.set(row, 'fullMarks');
    if (mayBeBest && scores.every((score, j) => !(score > tops[j]))) others.set(row, 'summary');
  }
}
