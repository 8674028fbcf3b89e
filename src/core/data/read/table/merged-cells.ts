/** Cells that are merged down a sheet, as a class's is beside its students'. */
import { quoted } from '../../../text/wording.ts';
import { filledDown, type Column } from '../cells/column.ts';
import { joined } from './records.ts';
import type { Frame } from './table.ts';

/** Fills the columns at `places`. Each may lie within those of them to its left. */
export function unmerged(
  { columns: headings }: Frame,
  written: readonly Column[],
  places: readonly number[],
): { columns: Column[]; notices: string[] } {
  const columns = written.slice();
  const notices: string[] = [];
  const sorted = [...new Set(places)].toSorted((x, y) => x - y);
  sorted.forEach((at, k) => {
    if (!columns[at].values.includes('')) return;
    const outer = sorted.slice(0, k).map((other) => columns[other]);
    const filled = filledDown(columns[at]) ?? filledDown(columns[at], joined(outer));
    if (!filled) return;
    columns[at] = filled;
    notices.push(
      `Each name in ${quoted(headings[at])} is written once, so it counted for the rows below it too.`,
    );
  });
  return { columns, notices };
}
