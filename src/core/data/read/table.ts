/** Finds the header among a sheet's first rows, and which layout the sheet is in. */
import { InputError } from '../../errors.ts';
import { headingKey, isBinary, isUnanswered, parseScore } from './cells.ts';
import { findColumns, GUESSES, hasRole, LAYOUTS } from './layouts.ts';
import { checkLimit } from './limits.ts';
import { LAYOUT_IDS, type LayoutId, type ReadOptions, type Role } from './options.ts';
import {
  commonest,
  extent,
  firstFullRow,
  firstRows,
  MOST_TITLE_ROWS,
  type Row,
  type Rows,
} from './rows.ts';
import { THREE_LINE_COLUMNS, threeLineRows, threeLineStart } from './three-line.ts';

export interface Table {
  readonly layout: LayoutId;
  /** The columns' names. One without a heading is called "column 3". */
  readonly columns: readonly string[];
  /** Where each name stands among them. */
  readonly positions: ReadonlyMap<string, readonly number[]>;
  /** The header as the file has it, if it has one. */
  readonly header?: Row;
  /** The rows below the header. */
  readonly rows: Rows;
  /** The first of them, cleaned, to guess from. */
  readonly sample: readonly (readonly string[])[];
  /** Whether there may be rows beyond the sample. */
  readonly cutShort: boolean;
  /** The lines above the header. */
  readonly titleLines: readonly number[];
}

function signedLayout(columns: readonly string[]): LayoutId | undefined {
  const keys = columns.map(headingKey);
  return LAYOUT_IDS.find((id) => {
    const { signature } = LAYOUTS[id];
    return signature?.every((pattern) => keys.some((key) => pattern.test(key)));
  });
}

/** Whether a column's cells are scores, apart from the odd word such as "ill". */
export function holdsScores(sample: Table['sample'], column: number): boolean {
  const cells = sample.map((row) => row[column] ?? '').filter((cell) => !isUnanswered(cell));
  const scores = cells.filter((cell) => !Number.isNaN(parseScore(cell)));
  return scores.length > cells.length / 2;
}

/** Whether a row holds answers. Headings that count 0, 1, 2, … or 1, 2, 3, … do not. */
function isData(cells: readonly string[], below: Table['sample']): boolean {
  const scored = cells.flatMap((cell, i) => (holdsScores(below, i) ? [cell] : []));
  const counts = (list: readonly string[]): boolean =>
    list.length > 2 && Number(list[0]) <= 1 && list.every((cell, i) => +cell === +list[0] + i);
  if (counts(scored.slice(1)) || counts(scored)) return false;
  const readable = scored.filter((cell) => isUnanswered(cell) || !Number.isNaN(parseScore(cell)));
  return readable.length === scored.length && scored.some((cell) => !/^correct$|^$/i.test(cell));
}

/** Where the table begins among the first rows, and whether it begins with a header. */
function findStart(head: readonly Row[], options: ReadOptions): { at: number; headed: boolean } {
  const given = Object.values(options.columns ?? {})
    .flat()
    .map(headingKey);
  const named = head.slice(0, MOST_TITLE_ROWS).findIndex(({ cells }) => {
    if (given.length > 1 && given.every((key) => cells.map(headingKey).includes(key))) return true;
    return signedLayout(cells) ?? (hasRole(cells, 'student') && hasRole(cells, 'correct'));
  });
  const at = firstFullRow(head);
  const below = (row: number): Table['sample'] => head.slice(row + 1, row + 50).map((r) => r.cells);
  const data = isData(head[at].cells, below(at));
  if (named >= 0 && !(data && named >= at)) return { at: named, headed: true };
  // R's write.table gives the column of row names no heading, so its header is one cell short.
  const short = at > 0 && extent(head[at - 1].cells) === extent(head[at].cells) - 1;
  if (data && short && extent(head[at - 1].cells) > 1) return { at: at - 1, headed: true };
  return { at, headed: !data };
}

function guessLayout(
  columns: readonly string[],
  sample: Table['sample'],
  options: ReadOptions,
): LayoutId {
  const given = options.columns ?? {};
  const signed = signedLayout(columns);
  if (signed) return signed;
  if (given.questions?.length) return 'students';
  if (given.correct?.length) return 'answers';
  const isText = (role: Role): boolean =>
    findColumns(columns, GUESSES[role]).some(
      (name) => !isBinaryColumn(sample, columns.indexOf(name)),
    );
  if (isText('skill') || isText('item')) return 'answers';
  const [outcome] = findColumns(columns, GUESSES.correct);
  if (outcome !== undefined && isBinaryColumn(sample, columns.indexOf(outcome))) return 'answers';
  const scores = columns.filter((_, i) => i > 0 && holdsScores(sample, i)).length;
  const binary = columns.filter((_, i) => isBinaryColumn(sample, i)).length;
  const oneEach = new Set(sample.map((row) => row[0])).size > sample.length * 0.8;
  return binary > 1 || (scores > 1 && oneEach) ? 'students' : 'answers';
}

function isBinaryColumn(sample: Table['sample'], column: number): boolean {
  const cells = sample.map((row) => row[column] ?? '').filter((cell) => !isUnanswered(cell));
  return cells.length > 0 && cells.filter(isBinary).length >= cells.length * 0.9;
}

function headlessLayout(sample: Table['sample']): LayoutId | undefined {
  return LAYOUT_IDS.find((id) => {
    const patterns = Object.values(LAYOUTS[id].headless ?? {});
    const fits = (row: readonly string[]): boolean =>
      extent(row) <= patterns.length && patterns.every((p, i) => i < row.length && p.test(row[i]));
    const hasZeroOne = patterns.some(
      (_, i) => isBinaryColumn(sample, i) && sample.some((row) => parseScore(row[i] ?? '') === 0),
    );
    return patterns.length > 0 && sample.filter(fits).length >= sample.length * 0.9 && !hasZeroOne;
  });
}

export function findTable(sheet: Rows, options: ReadOptions): Table {
  const { head, cutShort } = firstRows(sheet);
  if (head.length === 0) throw new InputError('The file is empty.');
  const linesBefore = (line: number): number[] => head.map((r) => r.line).filter((l) => l < line);

  const blocks = threeLineStart(head);
  if (options.layout ? options.layout === 'three-line' : blocks !== undefined) {
    const rows = threeLineRows(sheet, blocks ?? 1);
    const sample = firstRows(rows).head.map(({ cells }) => cells);
    const titleLines = linesBefore(blocks ?? 1);
    return {
      layout: 'three-line',
      ...headedBy(THREE_LINE_COLUMNS),
      rows,
      sample,
      cutShort,
      titleLines,
    };
  }

  for (const { cells } of head) checkLimit('columns', extent(cells));
  const { at, headed } = findStart(head, options);
  const header = headed ? head[at] : undefined;
  const sample = head.slice(headed ? at + 1 : at).map(({ cells }) => cells);
  if (sample.length === 0) throw new InputError('The file has a header and no rows below it.');
  const known = options.layout ?? (headed ? undefined : headlessLayout(sample));
  const headings = header?.cells ?? Object.keys((known && LAYOUTS[known].headless) ?? {});
  const columns = nameColumns(headings, sample, headed);
  const firstLine = head[at].line + (headed ? 1 : 0);
  return {
    layout: known ?? guessLayout(columns, sample, options),
    ...headedBy(columns),
    header,
    rows: (visit) =>
      sheet((cells, line, done) => (line < firstLine ? undefined : visit(cells, line, done))),
    sample,
    cutShort,
    titleLines: linesBefore(head[at].line),
  };
}

function headedBy(columns: readonly string[]): Pick<Table, 'columns' | 'positions'> {
  const positions = new Map(columns.map((name): [string, number[]] => [name, []]));
  columns.forEach((name, c) => positions.get(name)?.push(c));
  return { columns, positions };
}

function nameColumns(
  headings: readonly string[],
  sample: Table['sample'],
  headed: boolean,
): string[] {
  const usual = commonest(sample.map(extent));
  const hasRowNames =
    headed &&
    usual === headings.length + 1 &&
    new Set(sample.map((row) => row[0])).size === sample.length;
  const names = hasRowNames
    ? ['', ...headings]
    : headings.slice(0, Math.max(extent(headings), usual));
  const width = headed ? names.length : Math.max(names.length, ...sample.map(extent));
  return Array.from({ length: width }, (_, i) => names[i] || `column ${i + 1}`);
}

/** The positions of all the columns that bear these names. DataShop gives several the same one. */
export function positionsOf({ positions }: Table, names: readonly string[]): number[] {
  return names.flatMap((name) => positions.get(name) ?? []);
}
