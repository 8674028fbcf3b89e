/** A sheet's rows, which are visited afresh on each pass so that a large file is never held as cells. */
import { cleanName } from '../cells/cells.ts';
import { checkLimit } from './limits.ts';

/** Passes each row that is not empty to `visit`, with its line and the share read so far. */
export type Rows = (
  visit: (cells: string[], line: number, fraction: number) => 'stop' | void,
) => void;

export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

/** A header is sought this far down. */
export const MOST_TITLE_ROWS = 30;

/** A wide table is guessed at from fewer rows. */
const SAMPLE = { rows: 1000, cells: 500_000, leastRows: 50 };

/** The first rows, cleaned, and whether there may be more. */
export function firstRows(rows: Rows): { head: Row[]; cutShort: boolean } {
  const head: Row[] = [];
  let [size, cutShort] = [0, false];
  rows((cells, line) => {
    head.push({ cells: cells.map(cleanName), line });
    size += cells.length;
    cutShort =
      head.length >= (size > SAMPLE.cells ? SAMPLE.leastRows : SAMPLE.rows) ||
      size > 10 * SAMPLE.cells;
    return cutShort ? 'stop' : undefined;
  });
  return { head, cutShort };
}

/** Every row, cleaned. */
export function allRows(rows: Rows): Row[] {
  const all: Row[] = [];
  let size = 0;
  rows((cells, line) => {
    checkLimit('cells', (size += cells.length));
    all.push({ cells: cells.map(cleanName), line });
  });
  return all;
}

export const hasText = (cell: string): boolean => cell.trim() !== '';

/** A row's length without the empty cells at its end. */
export const extent = (cells: readonly string[]): number => cells.findLastIndex(hasText) + 1;

/** The commonest number, or the larger where two are as common. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].toSorted(([x, m], [y, n]) => n - m || y - x)[0]?.[0] ?? 0;
}

/** The first row that is as wide as the table, which passes over titles and notes. */
export function firstFullRow(head: readonly Row[]): number {
  const width = commonest(head.map(({ cells }) => extent(cells)));
  const isFull = ({ cells }: Row): boolean =>
    extent(cells) >= width && cells.filter(Boolean).length >= Math.min(width - 1, width / 2 + 0.5);
  return Math.max(0, head.findIndex(isFull));
}

/** The rows of a grid that is held whole, with lines counted from 1. */
export function rowsOf(grid: readonly string[][]): Rows {
  return (visit) => {
    grid.some((cells, i) => cells.some(hasText) && visit(cells, i + 1, i / grid.length) === 'stop');
  };
}
