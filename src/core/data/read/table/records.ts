/** What both shapes of table come to: one record for each answer that the file might hold. */
import { isBlank } from '../cells/cells.ts';
import { joinColumns, mapColumn, sameCells, type Column } from '../cells/column.ts';
import { ROLES, type Role } from '../options/options.ts';

/** A row of a file with one row per answer, or a cell of a file with one row per student. */
export interface Records {
  readonly lines: Int32Array;
  /** Each record's position among the table's rows, or among its cells that hold questions. */
  readonly positions: Int32Array;
  readonly student: Column;
  readonly score: Column;
  readonly item?: Column;
  readonly skill?: Column;
  readonly group?: Column;
  readonly attempt?: Column;
  readonly outOf?: Column;
  /** Why the layout skips the row, or nothing. */
  readonly skip?: Column;
  /** One for each of the order columns. */
  readonly order: readonly Column[];
}

/** The columns in each role, by position. */
export type Roles = Readonly<Record<Role, readonly number[]>>;

export const byRole = <T>(valueOf: (role: Role) => T): Record<Role, T> =>
  Object.fromEntries(ROLES.map((role) => [role, valueOf(role)])) as Record<Role, T>;

/** Several columns as one, leaving out the blank cells. */
export function joined(columns: readonly Column[], separator = ' '): Column | undefined {
  if (columns.length === 0) return undefined;
  return columns
    .map((column) => mapColumn(column, (value) => (isBlank(value) ? '' : value)))
    .reduce((left, right) =>
      joinColumns(left, right, (x, y) => (x && y ? x + separator + y : x || y)),
    );
}

/** The columns at these positions. Joining two tables repeats their shared ones, which count once. */
export function withoutCopies(
  list: readonly number[],
  headings: readonly string[],
  columns: readonly Column[],
): Column[] {
  const isCopy = (at: number, i: number): boolean =>
    list
      .slice(0, i)
      .some((other) => headings[other] === headings[at] && sameCells(columns[other], columns[at]));
  return list.filter((at, i) => !isCopy(at, i)).map((at) => columns[at]);
}
