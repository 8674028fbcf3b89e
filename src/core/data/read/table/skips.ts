export interface Skip {
  readonly reason: string;
  /** How many were left out: rows, or cells where the reason says so. */
  readonly rows: number;
  /** The lines that they are on, counted from 1. */
  readonly lines: readonly number[];
}

/** Ends a reason that counts cells. */
export const IN_CELLS = ' (cells)';

/** Everything that a reading leaves out, by reason. */
export class Skips {
  readonly #byReason = new Map<string, { rows: number; lines: number[] }>();

  add(reason: string, line: number): void {
    let entry = this.#byReason.get(reason);
    if (!entry) this.#byReason.set(reason, (entry = { rows: 0, lines: [] }));
    entry.rows++;
    if (entry.lines.at(-1) !== line) entry.lines.push(line);
  }

  /** The commonest reason comes first. */
  list(): Skip[] {
    return Array.from(this.#byReason, ([reason, entry]) => ({ reason, ...entry })).toSorted(
      (x, y) => y.rows - x.rows,
    );
  }
}
