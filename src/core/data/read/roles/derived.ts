/** Whether a column is worked out from other columns, as a total or a percentage is. */
import { scoreAt, type Profile } from '../cells/profile.ts';

const EXACT = 1e-6;

/** Half of the last digit of the finest of these numbers: the most that rounding moved them. */
export function roundingOf(values: readonly number[]): number {
  const fits = (digits: number): boolean =>
    values.every((x) => !(Math.abs(x * 10 ** digits - Math.round(x * 10 ** digits)) > EXACT));
  return 0.5 / 10 ** ([0, 1, 2, 3].find(fits) ?? 4) + EXACT;
}

const MOST_ROWS = 60;
/** Past this many columns, only the runs that touch a column are tried as its parts. */
const MOST_FOR_EVERY_RUN = 40;

/** Two functions that give a row's total and its mean over any run of adjacent columns. */
function runsOver(parts: readonly Profile[], rows: number, weights?: readonly number[]) {
  const totals = Array.from({ length: rows }, (_, row) => {
    const [sums, counts] = [[0], [0]];
    parts.forEach((part, j) => {
      const score = scoreAt(part, row) * (weights?.[j] ?? 1);
      sums.push(sums[j] + (score || 0));
      counts.push(counts[j] + Number(!Number.isNaN(score)));
    });
    return { sums, counts };
  });
  const total = (row: number, from: number, to: number): number =>
    totals[row].sums[to] - totals[row].sums[from];
  const mean = (row: number, from: number, to: number): number =>
    total(row, from, to) / (totals[row].counts[to] - totals[row].counts[from]);
  return [total, mean];
}

/**
 * Whether a column rises or falls in step with the sum or mean of a run of `parts`, as a total, a
 * percentage or a count of mistakes does. `chance` is how unlikely that must be by luck alone.
 */
export function isDerived(
  column: Profile,
  parts: readonly Profile[],
  chance: number,
  fullMarks: (part: Profile) => number,
): boolean {
  const all = Array.from({ length: Math.min(MOST_ROWS, column.codes.length) }, (_, row) => row);
  const y = all.map((row) => scoreAt(column, row));
  const rows = all.filter((row) => !Number.isNaN(y[row]));
  const low = rows.reduce((best, row) => (y[row] < y[best] ? row : best), rows[0]);
  const high = rows.reduce((best, row) => (y[row] > y[best] ? row : best), rows[0]);
  if (column.levels.length < 3 || !(y[high] > y[low])) return false;
  const rounding = roundingOf(y);
  // The line through two rounded points is itself out by as much again.
  const slack = y[high] - y[low] >= 30 * rounding ? 2 * rounding : EXACT;
  // The chance that unrelated values, drawn from the column's own, would match this closely in every row.
  const chanceOfMatch = (within: number): number =>
    rows
      .filter((row) => row !== low && row !== high)
      .map((row) => rows.filter((other) => Math.abs(y[other] - y[row]) <= within).length)
      .reduce((product, alike) => (product * alike) / rows.length, 1);
  const mayBeLinear = chanceOfMatch(slack) < chance;
  const mayBeRounded = chanceOfMatch(rounding) < chance;
  const mayBeExact = chanceOfMatch(EXACT) < chance * 100;

  const place = parts.filter(({ at }) => at < column.at).length;
  const ends = [...parts.keys(), parts.length];
  const starts = parts.length <= MOST_FOR_EVERY_RUN ? ends : [0, place];
  const runs = [
    ...starts.flatMap((from) => ends.map((to) => [from, to])),
    ...ends.map((from) => [from, place]),
  ].filter(([from, to]) => to - from > 1);
  const shares = parts.map((part) => 1 / fullMarks(part));
  return [...runsOver(parts, all.length), ...runsOver(parts, all.length, shares)].some((x) =>
    runs.some(([from, to]) => {
      const least = x(low, from, to);
      const slope = (y[high] - y[low]) / (x(high, from, to) - least);
      const near = (value: (row: number) => number, within: number): boolean =>
        rows.every((row) => !(Math.abs(y[row] - value(row)) > within));
      return (
        Number.isFinite(slope) &&
        ((mayBeLinear && near((row) => y[low] + slope * (x(row, from, to) - least), slack)) ||
          (mayBeRounded && near((row) => x(row, from, to), rounding)) ||
          (mayBeExact &&
            (to === place || from === place) &&
            near((row) => x(row, from, to), EXACT)))
      );
    }),
  );
}
