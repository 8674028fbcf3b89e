/** Whether columns are marked on one scale, and whether one goes with the others. */
import { median, sum } from 'simple-statistics';
import { highest, scoreAt, type Profile } from '../cells/profile.ts';

const MOST_ROWS = 300;
/** A wider table is judged by this many of its columns. */
export const MOST_COMPARED = 60;

const scoresIn = (column: Profile): number[] =>
  Array.from(column.codes.subarray(0, MOST_ROWS), (code) => column.scores[code]).filter(
    Number.isFinite,
  );

export function areAlike(x: Profile, y: Profile): boolean {
  if (x.form !== y.form) return [x, y].every(({ form }) => form === 'verdict' || form === 'text');
  if (x.form !== 'number') return true;
  const [low, high] = highest(x) < highest(y) ? [x, y] : [y, x];
  if (highest(low) <= 1 || highest(low) === highest(high))
    return highest(high) <= Math.max(1, highest(low));
  return (
    highest(high) <= highest(low) * 1.5 && highest(low) >= median([0, ...scoresIn(high)]) * 0.9
  );
}

/** The most columns that share a scale. */
export function mostAlike(columns: readonly Profile[]): Profile[] {
  let most: Profile[] = [];
  for (const column of columns.slice(0, MOST_COMPARED)) {
    const alike = columns.filter((other) => areAlike(column, other));
    if (alike.length > most.length) most = alike;
    if (most.length === columns.length) break;
  }
  return most;
}

/** The columns on the commonest scale, if they are at least half. Otherwise all, each on its own scale. */
export function onOneScale(columns: readonly Profile[]): Profile[] {
  const most = mostAlike(columns);
  return most.length >= Math.max(2, columns.length / 2) ? most : [...columns];
}

/** Students' scores in a column, and their mean shares of the marks in the others. */
type Pairs = [own: number[], rest: number[]];

export function withRestScores(column: Profile, others: readonly Profile[]): Pairs {
  const pairs = Array.from(column.codes.subarray(0, MOST_ROWS), (_, row) => {
    const shares = others
      .slice(0, MOST_COMPARED)
      .map((other) => scoreAt(other, row) / highest(other))
      .filter(Number.isFinite);
    return [scoreAt(column, row), sum(shares) / shares.length];
  }).filter((pair) => pair.every(Number.isFinite));
  return [pairs.map(([own]) => own), pairs.map(([, rest]) => rest)];
}

/** Whether a higher score always goes with a higher score on the rest, as a grade or a pass does. */
export function followsRestScores([own, rest]: Pairs): boolean {
  const isVaried = own.every((x) => own.filter((y) => y !== x).length > 2);
  return (
    own.length > 9 &&
    isVaried &&
    own.every((x, i) => own.every((y, j) => x <= y || rest[i] > rest[j]))
  );
}
