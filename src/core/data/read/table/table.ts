/** From a sheet's rows to a table: its columns' names, and the rows below them. */
import { InputError } from '../../../text/errors.ts';
import { quoted, quotedList } from '../../../text/wording.ts';
import { headingKey, isBinary, parseScore } from '../cells/cells.ts';
import { blockColumns, findBlocks, findLists, unfold, type Fold } from './folded.ts';
import { findStart, type Start } from './header.ts';
import { LAYOUT_IDS, LAYOUTS, signedLayout, type LayoutId } from '../options/layouts.ts';
import { checkLimit } from '../sheet/limits.ts';
import type { ReadOptions } from '../options/options.ts';
import { commonest, extent, firstRows, type Row, type Rows } from '../sheet/rows.ts';

/** Where a table lies in its sheet: enough to visit its rows again, with no guess. */
export interface Frame {
  readonly fold?: Fold;
  readonly firstLine: number;
  /** The columns' names. One without a heading is called "column 3". */
  readonly columns: readonly string[];
}

export interface Table extends Frame {
  /** Where the user or the file itself says which. */
  readonly layout?: LayoutId;
  /** The header as the file has it, if it has one. */
  readonly header?: Row;
  /** The header's other rows. */
  readonly upper: readonly Row[];
  readonly above: readonly Row[];
  /** The rows below the header. */
  readonly rows: Rows;
  /** The first of them, cleaned, to guess from. */
  readonly sample: readonly Row[];
  /** Whether there may be rows beyond the sample. */
  readonly cutShort: boolean;
}

export function rowsWithin(sheet: Rows, { fold, firstLine }: Omit<Frame, 'columns'>): Rows {
  const rows = unfold(sheet, fold);
  return (visit) =>
    rows((cells, line, done) => (line < firstLine ? undefined : visit(cells, line, done)));
}

export const unheaded = (at: number): string => `column ${at + 1}`;

export function headlessLayout(sample: readonly Row[]): LayoutId | undefined {
  const holdsZeroOne = (c: number): boolean => {
    const cells = sample.map((row) => row.cells[c] ?? '').filter(Boolean);
    return (
      cells.some((cell) => parseScore(cell) === 0) &&
      cells.filter(isBinary).length >= cells.length * 0.9
    );
  };
  return LAYOUT_IDS.find((id) => {
    const patterns = Object.values(LAYOUTS[id].headless ?? {});
    const fits = ({ cells }: Row): boolean =>
      extent(cells) <= patterns.length &&
      patterns.every((pattern, c) => c < cells.length && pattern.test(cells[c]));
    if (patterns.length === 0 || patterns.some((_, c) => holdsZeroOne(c))) return false;
    return sample.filter(fits).length >= sample.length * 0.9;
  });
}

function nameColumns(
  headings: readonly string[],
  sample: readonly Row[],
  headed: boolean,
): string[] {
  const widths = sample.map(({ cells }) => extent(cells));
  const usual = commonest(widths);
  // R's write.table gives the column of row names no heading, so its header is one cell short.
  const hasRowNames =
    headed &&
    usual === headings.length + 1 &&
    new Set(sample.map(({ cells }) => cells[0])).size === sample.length;
  const names = hasRowNames
    ? ['', ...headings]
    : headings.slice(0, Math.max(extent(headings), usual));
  const width = headed ? names.length : Math.max(names.length, ...widths);
  return Array.from({ length: width }, (_, c) => names[c] || unheaded(c));
}

/** `startIn` finds the header among the first rows. */
export function tableOf(
  sheet: Rows,
  fold: Fold | undefined,
  given: LayoutId | undefined,
  startIn: (head: readonly Row[]) => Start,
  { head, cutShort } = firstRows(unfold(sheet, fold)),
): Table {
  if (head.length === 0) throw new InputError('The file is empty.');
  for (const { cells } of head) checkLimit('columns', extent(cells));
  const { at, headings, upper = 0 }: Start = fold?.kind === 'blocks' ? { at: 0 } : startIn(head);
  const sample = head.slice(headings ? at + 1 : at);
  if (sample.length === 0) throw new InputError('The file has a header and no rows below it.');
  const layout = given ?? (headings ? signedLayout(headings) : headlessLayout(sample));
  const implied = Object.keys((layout && LAYOUTS[layout].headless) ?? {});
  const names = fold?.kind === 'blocks' ? blockColumns(fold) : (headings ?? implied);
  const frame = { fold, firstLine: sample[0].line };
  return {
    ...frame,
    columns: nameColumns(names, sample, headings !== undefined),
    layout,
    header: headings && head[at],
    upper: head.slice(at - upper, at),
    above: head.slice(0, at - upper),
    rows: rowsWithin(sheet, frame),
    sample,
    cutShort,
  };
}

export function findTable(sheet: Rows, options: ReadOptions): Table {
  const { layout } = options;
  const first = firstRows(sheet);
  const startIn = (head: readonly Row[]): Start => findStart(head, options);
  const blocks = (layout ?? 'three-line') === 'three-line' ? findBlocks(first.head) : undefined;
  if (blocks ?? layout === 'three-line') {
    const fold = blocks ?? { kind: 'blocks', from: 1, lines: 3, ids: false };
    return tableOf(sheet, fold, 'three-line', startIn);
  }
  const mayHoldLists = first.head.length > 1 && (layout ?? 'sequences') === 'sequences';
  const lists = mayHoldLists ? findLists(first.head) : undefined;
  if (lists)
    return tableOf(sheet, lists, 'sequences', ([{ cells }]) => ({ at: 0, headings: cells }));
  if (layout !== 'questions') return tableOf(sheet, undefined, layout, startIn, first);
  const { header, firstLine } = tableOf(
    sheet,
    undefined,
    layout,
    (head) => findStart(head, {}),
    first,
  );
  return tableOf(sheet, { kind: 'turned', from: header?.line ?? firstLine }, layout, startIn);
}

/** Every column of this name, or of this name in another case. DataShop gives several the same one. */
export function positionsOf({ columns }: Pick<Frame, 'columns'>, name: string): number[] {
  const where = (test: (heading: string, at: number) => boolean): number[] =>
    columns.flatMap((heading, at) => (test(heading, at) ? [at] : []));
  const exact = where((heading) => heading === name);
  if (exact.length > 0) return exact;
  const key = headingKey(name);
  const loose = columns.find((heading) => headingKey(heading) === key);
  return where((heading, at) => (loose === undefined ? unheaded(at) === name : heading === loose));
}

export const listColumns = ({ columns }: Frame): string =>
  `The columns are ${quotedList(columns, 12)}.`;

export function requireColumns(table: Frame, names: readonly string[] = []): number[] {
  return names.flatMap((name) => {
    const found = positionsOf(table, name);
    if (found.length > 0) return found;
    throw new InputError(`There is no column ${quoted(name)}. ${listColumns(table)}`);
  });
}

/** A name that stands for this column alone. */
export function nameAt({ columns }: Pick<Frame, 'columns'>, at: number): string {
  const name = columns[at];
  return name !== 'none' && columns.indexOf(name) === columns.lastIndexOf(name)
    ? name
    : unheaded(at);
}
