/** Which rows of a gradebook are students, and which are full marks or statistics of the others. */
import { mostOf } from '../cells/lists.ts';
import { ROW_ROLES, type ReadOptions, type RowRole } from '../options/options.ts';
import { isScored, scoreAt } from '../cells/profile.ts';
import {
  askAbout,
  correctLabelled,
  hasOddLabel,
  markAs,
  judgeEdgeRow,
  type RowRoles,
} from './row-edges.ts';
import { labelsOf, roleByWords, type Grid, type OtherRow } from './row-labels.ts';
import { compareWith } from './row-statistics.ts';

/** Statistics are sought this far from the top and the bottom. */
const EDGE = { top: 4, bottom: 10 };
/** In a longer table, a row is tested only if its label is odd. */
const LONG = 500;
const MOST_QUESTIONS = 24;
/** A row is no student's where the chance that a student would have its scores is below this. */
const CHANCE = { like: 1e-9, unknown: 1e-7, unlike: 1e-3, blank: 1 };

/** The rows at each end that may not be students, from the outside in. */
function edgesOf(roles: RowRoles): number[][] {
  const { students, likeness, isGiven } = roles;
  const ends = [students.slice(0, EDGE.top), students.slice(-EDGE.bottom).reverse()];
  return ends.map((rows, end) => {
    const isLong = students.length > LONG;
    const suspect = rows.findLastIndex((row) =>
      isLong ? hasOddLabel(roles, row) : likeness(row) !== 'like',
    );
    const given = rows.findIndex(isGiven);
    const depth = Math.max(suspect + 1, isLong ? 0 : 1 + 2 * end);
    return rows.slice(0, Math.min(depth, given < 0 ? depth : given, (students.length - 1) / 2));
  });
}

/**
 * Tries each way to cut rows from the two ends, and keeps the one under which most of them are
 * statistics of the rows that remain. Marks those as summaries, and returns all that were cut.
 */
function cutStatistics(roles: RowRoles, [top, bottom]: number[][]): number[] {
  const { students, others, against, scoresOf, likeness } = roles;
  const known = [...others].flatMap(([row, role]) => (role === 'summary' ? [row] : []));
  const { isNearMeans, isOffScale } = against(
    students.filter((row) => !top.includes(row) && !bottom.includes(row)),
  );
  const isSuspect = (row: number): boolean =>
    hasOddLabel(roles, row) || isNearMeans(scoresOf(row)) || isOffScale(scoresOf(row));
  const mayJoinKnown = (row: number): boolean => known.length > 0 && likeness(row) !== 'like';
  if (![...top, ...bottom].some((row) => mayJoinKnown(row) || isSuspect(row))) return [];
  const prefixes = (rows: number[]): number[][] => [
    [],
    ...rows.map((_, i) => rows.slice(0, i + 1)),
  ];
  const tried = prefixes(top)
    .flatMap((upper) => prefixes(bottom).map((lower) => [...upper, ...lower]))
    .map((cut) => {
      if (cut.length + known.length === 0) return { cut, found: [], score: 0 };
      const { chanceOf } = against(students.filter((row) => !cut.includes(row)));
      const rows = [...cut, ...known];
      const chances = rows.map((row) => chanceOf(scoresOf(row)));
      const found = rows.filter(
        (row, i) => chances[i] < CHANCE[known.includes(row) ? 'unknown' : likeness(row)],
      );
      const isSure = (row: number): boolean => chances[rows.indexOf(row)] < CHANCE.unknown;
      const isLikely = (row: number): boolean =>
        likeness(row) !== 'like' && chances[rows.indexOf(row)] < CHANCE.unlike;
      const unexplained = cut.filter((row) => !found.includes(row));
      return {
        cut,
        found,
        score:
          found.length +
          found.filter(isSure).length * 10 +
          unexplained.filter(isLikely).length / 2 -
          unexplained.length / 10,
      };
    });
  const best = tried.reduce((x, y) => (y.score > x.score ? y : x));
  // A top row that equals the highest scores is settled later, as it may be the full marks.
  const rest = against(students.filter((row) => !best.cut.includes(row)));
  const isMarks = (row: number): boolean =>
    top.includes(row) &&
    rest.couldBeFullMarks(scoresOf(row)) &&
    rest.chanceOf(scoresOf(row)) > CHANCE.unknown;
  markAs(
    roles,
    best.found.filter((row) => !isMarks(row)),
    'summary',
  );
  return best.cut;
}

/** Finds the mean of one class where it stands above the rows of the next. */
function cutSubtotals(roles: RowRoles): void {
  const { students, likeness, against, scoresOf, isGiven, others } = roles;
  let run: number[] = [];
  for (const row of students.length > LONG ? [] : students) {
    const isTested =
      run.length > 2 &&
      likeness(row) !== 'like' &&
      !isGiven(row) &&
      (hasOddLabel(roles, row) || run.length < 40);
    const isMean =
      isTested &&
      against(run).chanceOf(scoresOf(row)) <
        (hasOddLabel(roles, row) ? CHANCE.unlike : CHANCE.like);
    if (isMean) markAs(roles, [row], 'summary');
    run = isMean || others.has(row + 1) ? [] : [...run, row];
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
  const givenRole = (row: number): RowRole | undefined =>
    options.rows && ROW_ROLES.find((role) => options.rows?.[role]?.includes(lines[row]));
  const students: number[] = [];
  for (let row = 0; row < lines.length; row++) {
    const given = givenRole(row);
    const isLookedAt =
      row < EDGE.bottom ||
      row >= lines.length - EDGE.bottom ||
      (lines.length <= 10 * LONG && !/\d/.test(labels.textOf(row)));
    const found =
      !given && isLookedAt ? roleByWords(grid, labels, row, students.length < 2) : undefined;
    const role = given === 'fullMarks' || given === 'skill' || given === 'key' ? given : found;
    if (role) others.set(row, role);
    else students.push(row);
  }

  const questions = scored
    .filter(({ form, levels }) => isScored(form) && levels.length > 1)
    .slice(0, MOST_QUESTIONS);

  const [first] = students;
  const mayLackKey =
    mostOf(scored, ({ form, distinct }) => form === 'text' && distinct > 2) &&
    !options.rightValues &&
    ![...others.values()].includes('key') &&
    !options.rows?.key;
  if (mayLackKey && !givenRole(first) && labels.likeness(first) !== 'like') {
    throw askAbout(
      { ...labels, lines },
      first,
      'The rows hold responses, and nothing says which are right.',
      'key',
    );
  }
  if (questions.length === 0) return;
  const roles: RowRoles = {
    ...labels,
    lines,
    students,
    others,
    isGiven: (row) => givenRole(row) !== undefined,
    scoresOf: (row) => questions.map((column) => scoreAt(column, row)),
    against: (rows) => compareWith(questions, rows),
  };
  const [top, bottom] = edgesOf(roles);
  if (students.length > LONG && top.length + bottom.length === 0) return;
  const cut = cutStatistics(roles, [top, bottom]);
  cutSubtotals(roles);
  const edge = [...top, ...bottom.toReversed()].filter((row) => !others.has(row));
  const doubtful = edge.filter((row) => hasOddLabel(roles, row) || cut.includes(row));
  for (const row of edge) {
    const rest = roles.students.filter((other) => other !== row && !doubtful.includes(other));
    judgeEdgeRow(roles, row, rest, cut.includes(row));
  }
  correctLabelled(roles);
}
