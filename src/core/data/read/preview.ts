/** The rows that the preview shows, each with its role. */
import { cleanName } from './cells/cells.ts';
import type { ReadOptions } from './options/options.ts';
import { OTHER_ROWS } from './roles/row-labels.ts';
import type { Row } from './sheet/rows.ts';
import type { Table } from './table/table.ts';
import type { Seen } from './roles/work.ts';

/** A row of `answers` is a student's, or one answer. */
export const PREVIEW_ROLES = ['title', 'header', 'answers', 'skip', ...OTHER_ROWS] as const;

export interface PreviewRow extends Row {
  readonly role: (typeof PREVIEW_ROLES)[number];
}

/** A class is shown whole, and a longer table by its ends and its odd rows. */
const SHOWN = { whole: 120, first: 40, last: 10, odd: 40 };

export function previewOf(
  table: Table,
  seen: Seen,
  options: ReadOptions,
  asked?: number,
): PreviewRow[] {
  const { above, upper, header, sample, cutShort } = table;
  const skipped = new Set(options.rows?.skip);
  const odd = new Set([asked, ...seen.rows.keys(), ...skipped].slice(0, SHOWN.odd));
  const isWhole = !cutShort && sample.length <= SHOWN.whole;
  const rows = sample.filter(
    ({ line }, i) =>
      isWhole ||
      i < SHOWN.first ||
      (!cutShort && i >= sample.length - SHOWN.last) ||
      (odd.has(line) && !table.fold),
  );
  const end = sample[sample.length - 1].line;
  const last = Math.max(...[...odd].map((line) => line ?? 0));
  if (last > end && !table.fold) {
    table.rows((cells, line) => {
      if (line > end && odd.has(line)) rows.push({ line, cells: cells.map(cleanName) });
      return line >= last ? 'stop' : undefined;
    });
  }
  return [
    ...above.map((row) => ({ ...row, role: seen.rows.get(row.line) ?? ('title' as const) })),
    ...[...upper, header].flatMap((row) => (row ? { ...row, role: 'header' as const } : [])),
    ...rows.map((row) => ({
      ...row,
      role: skipped.has(row.line)
        ? ('skip' as const)
        : (seen.rows.get(row.line) ?? ('answers' as const)),
    })),
  ];
}
