import { gather } from '../../indices.ts';

/**
 * A column that holds each distinct text once. Scores, dates and skills are then parsed once for
 * each distinct value, and a million rows cost four bytes a cell.
 */
export interface Column {
  readonly values: readonly string[];
  /** For each row, an index into `values`. */
  readonly codes: Int32Array;
}

/** Numbers texts in the order in which they first appear. */
export class Names {
  readonly values: string[] = [];
  readonly #codes = new Map<string, number>();
  readonly #most: number;
  #last = 0;

  /** Past `most` texts, only a repeat of the last one is noticed. Times seldom repeat otherwise. */
  constructor(most = Infinity) {
    this.#most = most;
  }

  codeOf(value: string): number {
    if (value === this.values[this.#last]) return this.#last;
    if (this.values.length >= this.#most) return (this.#last = this.values.push(value) - 1);
    let code = this.#codes.get(value);
    if (code === undefined) this.#codes.set(value, (code = this.values.push(value) - 1));
    return (this.#last = code);
  }
}

/** The column with each value rewritten. Values that become equal are merged. */
export function mapColumn(column: Column, rewrite: (value: string) => string): Column {
  const rewritten = column.values.map((value) => rewrite(value));
  if (rewritten.every((value, code) => value === column.values[code])) return column;
  const names = new Names();
  const recoded = rewritten.map((value) => names.codeOf(value));
  return { values: names.values, codes: gather(recoded, column.codes) };
}

export function constantColumn(value: string, rows: number): Column {
  return { values: [value], codes: new Int32Array(rows) };
}

/** Numbers the distinct pairs of two columns' cells as they appear. `rows` has each one's first row. */
export function pairsOf(x: Column, y: Column): { codes: Int32Array; rows: number[] } {
  const codes = new Int32Array(x.codes.length);
  const rows: number[] = [];
  // A value mostly keeps its first partner, so only its other pairs go in a Map.
  const firstPair = new Int32Array(x.values.length).fill(-1);
  const otherPairs = new Map<number, number>();
  for (let row = 0; row < codes.length; row++) {
    const own = x.codes[row];
    if (firstPair[own] < 0) firstPair[own] = rows.push(row) - 1;
    codes[row] = firstPair[own];
    if (y.codes[rows[firstPair[own]]] === y.codes[row]) continue;
    const key = own * y.values.length + y.codes[row];
    let code = otherPairs.get(key);
    if (code === undefined) otherPairs.set(key, (code = rows.push(row) - 1));
    codes[row] = code;
  }
  return { codes, rows };
}

/** One column from two, with `join` called once for each distinct pair. */
export function joinColumns(x: Column, y: Column, join: (x: string, y: string) => string): Column {
  const { codes, rows } = pairsOf(x, y);
  const names = new Names();
  const recoded = rows.map((row) => names.codeOf(join(cellAt(x, row), cellAt(y, row))));
  const merges = names.values.length < rows.length;
  return { values: names.values, codes: merges ? gather(recoded, codes) : codes };
}

/** Whether `pickRows` would only copy the column. */
function picksAll({ values, codes }: Column, rows: Int32Array): boolean {
  let seen = 0;
  for (let i = 0; i < codes.length; i++) {
    if (rows[i] !== i || codes[i] > seen) return false;
    if (codes[i] === seen) seen++;
  }
  return rows.length === codes.length && seen === values.length;
}

/** The given rows, with only the values that they use, in the order in which they first appear. */
export function pickRows(column: Column, rows: Int32Array): Column {
  if (picksAll(column, rows)) return column;
  const values: string[] = [];
  const recoded = new Int32Array(column.values.length).fill(-1);
  const codes = gather(column.codes, rows);
  for (let i = 0; i < codes.length; i++) {
    const code = codes[i];
    if (recoded[code] < 0) recoded[code] = values.push(column.values[code]) - 1;
    codes[i] = recoded[code];
  }
  return { values, codes };
}

export function cellAt(column: Column, row: number): string {
  return column.values[column.codes[row]];
}

export function sameCells(x: Column, y: Column): boolean {
  return x.codes.every((code, row) => x.values[code] === cellAt(y, row));
}

/**
 * Where each name is written once, or once for each value of `within`, and the rows below it are
 * blank, as merged cells are saved.
 */
export function filledDown(column: Column, within?: Column): Column | undefined {
  const { values, codes } = column;
  const blank = values.indexOf('');
  if (blank <= 0) return undefined;
  const written = codes.filter((code) => code !== blank).length;
  if (written > codes.length * 0.6) return undefined;
  const named = within
    ? pairsOf(within, column).rows.filter((row) => codes[row] !== blank).length
    : values.length - 1;
  const crossesOver = (code: number, row: number): boolean =>
    code === blank && within?.codes[row] !== within?.codes[row - 1];
  if (written !== named || codes.some(crossesOver)) return undefined;
  let last = blank;
  return { values, codes: codes.map((code) => (last = code === blank ? last : code)) };
}
