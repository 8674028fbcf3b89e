/** The one way in which this product writes CSV. */

export type CsvCell = string | number | undefined;

/** What a spreadsheet would run, after any apostrophes that the text really begins with. */
const FORMULA = /^'*\s*[=+\-@]/;
/** A plain number or a lone dash, neither of which can run. */
const HARMLESS = /^(?:[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?|-)$/i;
const NEEDS_QUOTES = /[",;\t\r\n]/;

/**
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, which the readers here
 * take off again. Numbers are written in full, and `undefined` and NaN as empty cells.
 */
export function csvField(cell: CsvCell): string {
  if (typeof cell !== 'string') return cell === undefined || Number.isNaN(cell) ? '' : String(cell);
  const text = FORMULA.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Undoes the guard against formulas. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

const LINES_PER_PIECE = 1000;

/** A long file in pieces. Lines are joined while they are young, which spares the garbage collector. */
export class CsvText {
  readonly #pieces: string[] = [];
  #lines: string[];

  constructor(header: readonly string[]) {
    this.#lines = [toCsv([header])];
  }

  /** Adds a line of fields that `csvField` has written. */
  add(line: string): void {
    if (this.#lines.push(`${line}\n`) < LINES_PER_PIECE) return;
    this.#pieces.push(this.#lines.join(''));
    this.#lines = [];
  }

  /** Together they may be longer than a string can be. */
  pieces(): string[] {
    return [...this.#pieces, this.#lines.join('')];
  }
}

export function toCsv(rows: Iterable<readonly CsvCell[]>): string {
  return Array.from(rows, (row) => `${row.map(csvField).join(',')}\n`).join('');
}
