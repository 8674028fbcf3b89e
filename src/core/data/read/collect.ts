/** The one pass over a whole table, which keeps some columns and drops the rest. */
import type { Report } from '../../runner.ts';
import { cleanName } from './cells.ts';
import { mapColumn, Names, type Column } from './column.ts';
import { checkLimit } from './limits.ts';
import { extent } from './rows.ts';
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

const ROWS_PER_REPORT = 20_000;
const MOST_REMEMBERED_TIMES = 50_000;

/** A list that grows outside the garbage collector's heap. */
class Numbers {
  #values = new Int32Array(16);
  #length = 0;

  push(value: number): number {
    if (this.#length === this.#values.length) {
      const more = new Int32Array(4 * this.#length);
      more.set(this.#values);
      this.#values = more;
    }
    this.#values[this.#length] = value;
    return ++this.#length;
  }

  all(): Int32Array {
    return this.#values.subarray(0, this.#length);
  }
}

export function collect(table: Table, wanted: Wanted, skips: Skips, report: Report): Collected {
  const { times = [], answersPerRow = 1 } = wanted;
  const exact = new Set(wanted.columns);
  const kept = [...new Set([...exact, ...times])].map((at) => ({
    at,
    names: new Names(exact.has(at) ? Infinity : MOST_REMEMBERED_TIMES),
    codes: new Numbers(),
  }));
  const [lines, positions] = [new Numbers(), new Numbers()];
  const skipped = new Set(wanted.skipLines);
  const width = table.columns.length;
  const header = table.header?.cells ?? [];
  const last = extent(header) - 1;
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells[last]?.trim() === header[last] &&
    header.every((heading, i) => cleanName(cells[i] ?? '') === heading);

  let position = -1;
  table.rows((cells, line, fraction) => {
    if (++position % ROWS_PER_REPORT === 0) report(fraction);
    if (skipped.size > 0 && skipped.has(line)) {
      skips.add('left out by you', line);
    } else if (cells.length > width && extent(cells) > width) {
      skips.add('more cells than the header has', line);
    } else if (last >= 0 && repeatsHeader(cells)) {
      skips.add('repeated header', line);
    } else {
      checkLimit('answers', lines.push(line) * answersPerRow);
      positions.push(position);
      for (const { at, names, codes } of kept) codes.push(names.codeOf(cells[at] ?? ''));
    }
  });
  const columns: Column[] = [];
  for (const { at, names, codes } of kept) {
    columns[at] = mapColumn({ values: names.values, codes: codes.all() }, cleanName);
  }
  return { lines: lines.all(), positions: positions.all(), columns };
}
