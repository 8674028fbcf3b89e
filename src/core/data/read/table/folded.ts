/** Sheets that hold many answers on a line, or students in columns, unfolded into plain tables. */
import { InputError } from '../../../text/errors.ts';
import { isBinary, parseNumber } from '../cells/cells.ts';
import { maxOf } from '../cells/lists.ts';
import { allRows, extent, rowsOf, type Row, type Rows } from '../sheet/rows.ts';

/** `from` is the line at which the table begins. */
export type Fold =
  | {
      readonly kind: 'blocks';
      readonly from: number;
      readonly lines: number;
      readonly ids: boolean;
    }
  | { readonly kind: 'lists'; readonly from: number; readonly columns: readonly number[] }
  | { readonly kind: 'turned'; readonly from: number };
type Blocks = Extract<Fold, { kind: 'blocks' }>;

export const blockColumns = ({ lines }: Blocks): string[] =>
  lines === 3 ? ['student', 'skill', 'correct'] : ['student', 'item', 'skill', 'correct'];

function statedLength(cells: readonly string[]): number {
  const length = extent(cells) === 1 ? parseNumber(cells[0].trim()) : NaN;
  return Number.isInteger(length) ? length : NaN;
}

/** Deep knowledge tracing's layout: a length, then skills, then answers. */
export function countedBlocks(head: readonly Row[]): Blocks | undefined {
  const first = head.slice(0, 10).findIndex(({ cells }) => statedLength(cells) > 0);
  if (first < 0 || first + 2 >= head.length) return undefined;
  const [{ cells, line }, ...lists] = head.slice(first, first + 3);
  const fits = lists.some((list) => extent(list.cells) === statedLength(cells));
  return fits ? { kind: 'blocks', from: line, lines: 3, ids: false } : undefined;
}

/** The same, or its variants that begin with ids or have a line of items. */
export function findBlocks(head: readonly Row[]): Blocks | undefined {
  for (const lines of [3, 4]) {
    const blocks = Array.from({ length: Math.min(20, Math.floor(head.length / lines)) }, (_, n) =>
      head.slice(n * lines, (n + 1) * lines).map(({ cells }) => cells.slice(0, extent(cells))),
    );
    const fits = ([first, ...lists]: string[][]): boolean =>
      first.length <= 2 &&
      lists.every((list) => list.length === lists[0].length) &&
      lists[lines - 2].every(isBinary);
    if (blocks.length > 1 && blocks.every(fits) && blocks.some(([, list]) => list.length > 2)) {
      const ids = blocks.some(([first, list]) => statedLength(first) !== list.length);
      return { kind: 'blocks', from: head[0].line, lines, ids };
    }
  }
  return countedBlocks(head);
}

function blockRows(rows: Rows, { from, lines, ids }: Blocks): Rows {
  return (visit) => {
    let [students, length, lastLine, name] = [0, 0, from, ''];
    let lists: string[][] | undefined;
    rows((cells, line, fraction) => {
      if (line < from) return undefined;
      lastLine = line;
      if (!lists) {
        name = ids ? cells.slice(0, extent(cells)).join(' ') : `${++students}`;
        length = ids ? NaN : statedLength(cells);
        if (!ids && !(length >= 0))
          throw new InputError(`Line ${line} should hold only the number of a student's answers.`);
        if (length !== 0) lists = [];
        return undefined;
      }
      length ||= extent(cells);
      if (extent(cells) !== length)
        throw new InputError(`Line ${line} has ${extent(cells)} values, where ${length} belong.`);
      if (lists.push(cells) < lines - 1) return undefined;
      const block = lists;
      lists = undefined;
      for (let i = 0; i < length; i++) {
        if (visit([name, ...block.map((list) => list[i])], line, fraction)) return 'stop';
      }
      return undefined;
    });
    if (lists) throw new InputError(`The file ends at line ${lastLine}, inside a student.`);
  };
}

const listIn = (cell = ''): string[] => cell.replace(/^\s*\[|\]\s*$/g, '').split(',');

/** Columns whose cells are lists of one length, among them a list of 0s and 1s. */
export function findLists([header, ...body]: readonly Row[]): Fold | undefined {
  const rows = body.slice(0, 20).map(({ cells }) => cells);
  const all = header.cells.map((_, c) => c);
  const answers = all.findLast(
    (c) =>
      rows.every((row) => /^\[?(?:-?[01], ?)*-?[01]\]?$/.test(row[c] ?? '')) &&
      rows.some((row) => listIn(row[c]).length > 2),
  );
  if (answers === undefined) return undefined;
  const columns = all.filter((c) =>
    rows.every((row) => listIn(row[c]).length === listIn(row[answers]).length),
  );
  return { kind: 'lists', from: header.line, columns };
}

function listRows(rows: Rows, from: number, columns: readonly number[]): Rows {
  return (visit) =>
    rows((cells, line, fraction) => {
      if (line <= from) return visit(cells, line, fraction);
      const lists = columns.map((c) => listIn(cells[c]));
      if (lists.some((list) => list.length !== lists[0].length))
        throw new InputError(`The lists on line ${line} differ in length.`);
      for (let i = 0; i < lists[0].length; i++) {
        const row = [...cells];
        columns.forEach((c, k) => (row[c] = lists[k][i]));
        if (visit(row, line, fraction)) return 'stop';
      }
      return undefined;
    });
}

function turnedRows(rows: Rows, from: number): Rows {
  const grid = allRows(rows).filter(({ line }) => line >= from);
  const width = maxOf(grid.map(({ cells }) => extent(cells)));
  return rowsOf(Array.from({ length: width }, (_, c) => grid.map(({ cells }) => cells[c] ?? '')));
}

export function unfold(rows: Rows, fold?: Fold): Rows {
  if (fold?.kind === 'blocks') return blockRows(rows, fold);
  if (fold?.kind === 'lists') return listRows(rows, fold.from, fold.columns);
  return fold ? turnedRows(rows, fold.from) : rows;
}
