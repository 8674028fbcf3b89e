/** The one pass over a whole table, which keeps the mapped columns and drops the rest. */
import type { Report } from '../../runner.ts';
import { cleanName } from './cells.ts';
import { mapColumn, Names, sameCells, type Column } from './column.ts';
import { checkLimit } from './limits.ts';
import type { Mapping } from './options.ts';
import { extent } from './rows.ts';
import type { Skips } from './skips.ts';
import { positionsOf, type Table } from './table.ts';

export interface Collected {
  readonly lines: Int32Array;
  /** Each row's position among the table's rows, of which some were skipped. */
  readonly positions: Int32Array;
  /** All the columns that bear any of these names. */
  named(names: readonly string[]): Column[];
}

const ROWS_PER_REPORT = 20_000;
const MOST_REMEMBERED_TIMES = 50_000;

/** `extra` names columns to keep beside the mapping's. */
export function collect(
  table: Table,
  { order, ...others }: Mapping,
  extra: readonly string[],
  skips: Skips,
  report: Report,
): Collected {
  const exact = new Set([...Object.values(others).flat(), ...extra]);
  const columns = positionsOf(table, [...new Set([...exact, ...order])]).map((at) => ({
    at,
    names: new Names(exact.has(table.columns[at]) ? Infinity : MOST_REMEMBERED_TIMES),
    codes: [] as number[],
  }));
  const answersPerRow = positionsOf(table, others.questions).length || 1;
  const [lines, positions]: number[][] = [[], []];
  const width = table.columns.length;
  const header = table.header?.cells ?? [];
  const last = extent(header) - 1;
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells[last]?.trim() === header[last] &&
    header.every((heading, i) => cleanName(cells[i] ?? '') === heading);

  let position = -1;
  table.rows((cells, line, fraction) => {
    if (++position % ROWS_PER_REPORT === 0) report(fraction);
    if (cells.length > width && extent(cells) > width) {
      skips.add('more cells than the header has', line);
    } else if (last >= 0 && repeatsHeader(cells)) {
      skips.add('repeated header', line);
    } else {
      checkLimit('answers', lines.push(line) * answersPerRow);
      positions.push(position);
      for (const { at, names, codes } of columns) codes.push(names.codeOf(cells[at] ?? ''));
    }
  });
  const byName = new Map<string, Column[]>();
  for (const { at, names, codes } of columns) {
    const column = mapColumn({ values: names.values, codes: new Int32Array(codes) }, cleanName);
    const namesakes = byName.get(table.columns[at]) ?? [];
    // Joining two tables repeats their shared columns. A question may well repeat another's scores.
    const copied = namesakes.some((other) => sameCells(other, column));
    if (!copied || others.questions.includes(table.columns[at]))
      byName.set(table.columns[at], [...namesakes, column]);
  }
  return {
    lines: new Int32Array(lines),
    positions: new Int32Array(positions),
    named: (names) => names.flatMap((name) => byName.get(name) ?? []),
  };
}
