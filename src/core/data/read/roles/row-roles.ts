/** Which rows of a gradebook are students, and which are full marks or statistics of the others. */
import { quoted } from '../../wording.ts';
import { ROW_ROLES, type ReadOptions, type RowRole } from '../options.ts';
import { isScored, scoreAt } from '../profile.ts';
import { OpenQuestion } from '../question.ts';
import { says } from '../words.ts';
import { labelsOf, roleByWords, type Grid, type Labels, type OtherRow } from './row-labels.ts';
import { compareWith, most, type Comparison, type Scores } from './row-statistics.ts';

/** Statistics are sought this far from the top and the bottom. */
const EDGE = { top: 4, bottom: 10 };
/** In a longer table, a row is tested only if its label is odd. */
const LONG = 500;
const MOST_QUESTIONS = 24;
/** A row is no student's where the chance that a student would have its scores is below this. */
const CHANCE = { like: 1e-9, unknown: 1e-7, unlike: 1e-3, blank: 1 };

/** The rows of one gradebook, as they are sorted out. */
interface Sorting extends Labels {
  readonly lines: Int32Array;
  /** The rows that are students so far. */
  students: number[];
  readonly others: Map<number, OtherRow>;
  /** Whether the user has said what the row is. */
  readonly isSaid: (row: number) => boolean;
  readonly scoresOf: (row: number) => Scores;
  readonly against: (rows: readonly number[]) => Comparison;
}

function settle(sorting: Sorting, rows: readonly number[], role: OtherRow): void {
  for (const row of rows) sorting.others.set(row, role);
  if (rows.length > 0)
    sorting.students = sorting.students.filter((row) => !sorting.others.has(row));
}

const isOdd = ({ likeness }: Sorting, row: number): boolean =>
  ['unlike', 'blank'].includes(likeness(row));

/** The rows at each end that may not be students, from the outside in. */
function edgesOf(sorting: Sorting): number[][] {
  const { students, likeness, isSaid } = sorting;
  const ends = [students.slice(0, EDGE.top), students.slice(-EDGE.bottom).reverse()];
  return ends.map((rows, end) => {
    const isLong = students.length > LONG;
    const suspect = rows.findLastIndex((row) =>
      isLong ? isOdd(sorting, row) : likeness(row) !== 'like',
    );
    const said = rows.findIndex(isSaid);
    const depth = Math.max(suspect + 1, isLong ? 0 : 1 + 2 * end);
    return rows.slice(0, Math.min(depth, said < 0 ? depth : said, (students.length - 1) / 2));
  });
}

/** Tries each way to cut rows from the two ends, and returns the one that explains the most. */
function cutStatistics(sorting: Sorting, [top, bottom]: number[][]): number[] {
  const { students, others, against, scoresOf, likeness } = sorting;
  const known = [...others].flatMap(([row, role]) => (role === 'summary' ? [row] : []));
  const { isCentral, isForeign } = against(
    students.filter((row) => !top.includes(row) && !bottom.includes(row)),
  );
  const isSuspect = (row: number): boolean =>
    isOdd(sorting, row) || isCentral(scoresOf(row)) || isForeign(scoresOf(row));
  const mayJoinKnown = (row: number): boolean => known.length > 0 && likeness(row) !== 'like';
  if (![...top, ...bottom].some((row) => mayJoinKnown(row) || isSuspect(row))) return [];
  const prefixes = (rows: number[]): number[][] => [
    [],
    ...rows.map((_, i) => rows.slice(0, i + 1)),
  ];
  const tried = prefixes(top)
    .flatMap((upper) => prefixes(bottom).map((lower) => [...upper, ...lower]))
    .map((cut) => {
      if (cut.length + known.length === 0) return { cut, found: [], merit: 0 };
      const { chanceOf } = against(students.filter((row) => !cut.includes(row)));
      const rows = [...cut, ...known];
      const chances = rows.map((row) => chanceOf(scoresOf(row)));
      const found = rows.filter(
        (row, i) => chances[i] < CHANCE[known.includes(row) ? 'unknown' : likeness(row)],
      );
      const isSure = (row: number): boolean => chances[rows.indexOf(row)] < CHANCE.unknown;
      const unexplained = cut.filter((row) => !found.includes(row));
      return {
        cut,
        found,
        merit: found.length + found.filter(isSure).length * 10 - unexplained.length / 10,
      };
    });
  const best = tried.reduce((x, y) => (y.merit > x.merit ? y : x));
  // A top row that equals the highest scores is settled later, as it may be the full marks.
  const rest = students.filter((row) => !best.cut.includes(row));
  const isMarks = (row: number): boolean =>
    top.includes(row) &&
    against(rest).isCeiling(scoresOf(row)) &&
    against(rest).chanceOf(scoresOf(row)) > CHANCE.unknown;
  settle(
    sorting,
    best.found.filter((row) => !isMarks(row)),
    'summary',
  );
  return best.cut;
}

/** The mean of one class, above the rows of the next. */
function cutSubtotals(sorting: Sorting): void {
  const { students, likeness, against, scoresOf, isSaid, others } = sorting;
  let run: number[] = [];
  for (const row of students.length > LONG ? [] : students) {
    const isTested =
      run.length > 2 &&
      likeness(row) !== 'like' &&
      !isSaid(row) &&
      (isOdd(sorting, row) || run.length < 40);
    const isMean =
      isTested && against(run).chanceOf(scoresOf(row)) < (isOdd(sorting, row) ? 1e-3 : CHANCE.like);
    if (isMean) settle(sorting, [row], 'summary');
    run = isMean || others.has(row + 1) ? [] : [...run, row];
  }
}

function askAbout(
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
function settleEdge(sorting: Sorting, row: number, rest: readonly number[], isCut: boolean): void {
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

  if (mayBeMarks && (isNamed || (odd && (row < rest[0] || (!fits && !isBeside)))))
    settle(sorting, [row], 'fullMarks');
  else if (
    (fits && odd && (isTelling || isSummary(row - 1) || isSummary(row + 1))) ||
    (isBelow && likeness(row) !== 'like') ||
    (odd && isBeside && isForeign(scores))
  )
    settle(sorting, [row], 'summary');
  else if (
    likeness(row) === 'unlike' &&
    (isFirst || isLast || isBeside) &&
    (isTelling || fits || isCut || isForeign(scores))
  ) {
    throw askAbout(sorting, row, 'Its label is unlike the others.', mayBeMarks && 'fullMarks');
  } else if (
    likeness(row) !== 'blank' &&
    mayBeMarks &&
    isFirst &&
    isTelling &&
    (likeness(row) === 'unknown' || most(scores.map((score, j) => score - tops[j])) > 0) &&
    !/[\d@]/.test(textOf(row))
  ) {
    throw askAbout(sorting, row, 'No one scores more on any question.', 'fullMarks');
  } else if (likeness(row) === 'unknown' && fits && (isBeside || (isTelling && isLast))) {
    throw askAbout(
      sorting,
      row,
      'Its scores are also a statistic of the rest.',
      mayBeMarks && 'fullMarks',
    );
  }
}

/** Fills `others` with the rows that are not students, by their index in the grid. */
export function findOtherRows(
  grid: Grid,
  options: ReadOptions,
  others: Map<number, OtherRow>,
): void {
  const { lines, scored } = grid;
  const labels = labelsOf(grid);
  const saidOf = (row: number): RowRole | undefined =>
    options.rows && ROW_ROLES.find((role) => options.rows?.[role]?.includes(lines[row]));
  const students: number[] = [];
  for (let row = 0; row < lines.length; row++) {
    const said = saidOf(row);
    const isLookedAt =
      row < EDGE.bottom ||
      row >= lines.length - EDGE.bottom ||
      (lines.length <= 10 * LONG && !/\d/.test(labels.textOf(row)));
    const found =
      !said && isLookedAt ? roleByWords(grid, labels, row, students.length < 2) : undefined;
    const role = said === 'fullMarks' || said === 'skill' || said === 'key' ? said : found;
    if (role) others.set(row, role);
    else students.push(row);
  }

  const questions = scored
    .filter(({ form, levels }) => isScored(form) && levels.length > 1)
    .slice(0, MOST_QUESTIONS);
  const letters = scored.filter(({ form, distinct }) => form === 'text' && distinct > 2);
  const [first] = students;
  const mayLackKey =
    letters.length > scored.length / 2 &&
    !options.rightValues &&
    ![...others.values()].includes('key') &&
    !options.rows?.key;
  if (mayLackKey && !saidOf(first) && labels.likeness(first) !== 'like') {
    throw askAbout(
      { ...labels, lines },
      first,
      'The rows hold responses, and nothing says which are right.',
      'key',
    );
  }
  if (questions.length === 0) return;
  const sorting: Sorting = {
    ...labels,
    lines,
    students,
    others,
    isSaid: (row) => saidOf(row) !== undefined,
    scoresOf: (row) => questions.map((column) => scoreAt(column, row)),
    against: (rows) => compareWith(questions, rows),
  };
  const [top, bottom] = edgesOf(sorting);
  if (students.length > LONG && top.length + bottom.length === 0) return;
  const cut = cutStatistics(sorting, [top, bottom]);
  cutSubtotals(sorting);
  const edge = [...top, ...bottom.toReversed()].filter((row) => !others.has(row));
  const doubtful = edge.filter((row) => isOdd(sorting, row) || cut.includes(row));
  for (const row of edge) {
    const rest = sorting.students.filter((other) => other !== row && !doubtful.includes(other));
    settleEdge(sorting, row, rest, cut.includes(row));
  }
}
