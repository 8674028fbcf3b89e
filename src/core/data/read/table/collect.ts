/** The one pass over a whole table, which keeps some columns and drops the rest. */
import type { Report } from '../../../runner.ts';
import { cleanName } from '../cells/cells.ts';
import { mapColumn, Names, type Column } from '../cells/column.ts';
import { checkLimit } from '../sheet/limits.ts';
import { extent } from '../sheet/rows.ts';
import type { Skips } from './skips.ts';
import type { Table } from './table.ts';

export interface Collected {
  readonly lines: Int32Array;
  /** Each row's position among the table's rows, of which some were skipped. */
  readonly positions: Int32Array;
  /** By position in the table. It has gaps for the columns that were dropped. */
  readonly columns: readonly Column[];
}

export interface Wanted {
  readonly columns: readonly number[];
  /** Columns of times, whose equal cells need not all share a code. */
  readonly times?: readonly number[];
  readonly answersPerRow?: number;
  readonly skipLines?: readonly number[];
}

const FIRST_ROWS = 16;
/** Few enough that a report comes before the loop is optimised, which would otherwise be undone. */
const ROWS_PER_REPORT = 250;
const MOST_REMEMBERED_TIMES = 50_000;

/** A copy with room for the rows to come, going by the `fraction` of the table that it holds. */
function withRoom(list: Int32Array, fraction: number): Int32Array<ArrayBuffer> {
  const more = new Int32Array(Math.ceil(list.length * Math.min(16, 1.25 / fraction)));
  more.set(list);
  return more;
}

export function collect(table: Table, wanted: Wanted, skips: Skips, report: Report): Collected {
  const { times = [], answersPerRow = 1 } = wanted;
  const exact = new Set(wanted.columns);
  const kept = [...new Set([...exact, ...times])].map((at) => ({
    at,
    names: new Names(exact.has(at) ? Infinity : MOST_REMEMBERED_TIMES),
    codes: new Int32Array(FIRST_ROWS),
  }));
  let lines = new Int32Array(FIRST_ROWS);
  let positions = new Int32Array(FIRST_ROWS);
  const skipped = new Set(wanted.skipLines);
  const width = table.columns.length;
  const header = table.header?.cells ?? [];
  const last = extent(header) - 1;
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells[last]?.trim() === header[last] &&
    header.every((heading, i) => cleanName(cells[i] ?? '') === heading);

  let position = -1;
  let size = 0;
  table.rows((cells, line, fraction) => {
    if (++position % ROWS_PER_REPORT === 0) report(fraction);
    if (skipped.size > 0 && skipped.has(line)) {
      skips.add('left out by you', line);
    } else if (cells.length > width && extent(cells) > width) {
      skips.add('more cells than the header has', line);
    } else if (last >= 0 && repeatsHeader(cells)) {
      skips.add('repeated header', line);
    } else {
      checkLimit('answers', (size + 1) * answersPerRow);
      if (size === lines.length) {
        lines = withRoom(lines, fraction);
        positions = withRoom(positions, fraction);
        for (const column of kept) column.codes = withRoom(column.codes, fraction);
      }
      for (let c = 0; c < kept.length; c++) {
        const { at, names, codes } = kept[c];
        codes[size] = names.codeOf(cells[at] ?? '');
      }
      lines[size] = line;
      positions[size++] = position;
    }
  });
  const columns: Column[] = [];
  for (const { at, names, codes } of kept) {
    columns[at] = mapColumn({ values: names.values, codes: codes.subarray(0, size) }, cleanName);
  }
  return { lines: lines.subarray(0, size), positions: positions.subarray(0, size), columns };
}
