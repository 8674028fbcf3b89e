/** A gradebook's columns, without the rows that are not students. */
import { gather, indices, where } from '../indices.ts';
import { collect } from './table/collect.ts';
import { cellAt, pickRows, type Column } from './cells/column.ts';
import { unmerged } from './table/merged-cells.ts';
import { setsOf } from './roles/namesakes.ts';
import { describedAbove, type Described } from './roles/described.ts';
import { profileOf, type Profile } from './cells/profile.ts';
import type { OtherRow } from './roles/row-labels.ts';
import { findOtherRows } from './roles/row-roles.ts';
import { checkBelow } from './roles/second-table.ts';
import { scoreColumns } from './roles/shape.ts';
import type { Work } from './roles/work.ts';

const SKIPPED_AS: Readonly<Record<OtherRow, string>> = {
  fullMarks: 'full marks, not a student',
  skill: 'skills, not a student',
  key: 'answer key, not a student',
  dates: 'dates, not a student',
  summary: 'summary row',
  note: 'no scores',
};

/** The students' rows alone, and what the other rows say. */
export interface StudentRows {
  readonly lines: Int32Array;
  readonly positions: Int32Array;
  readonly columns: readonly Profile[];
  readonly described: Described;
  readonly notices: readonly string[];
}

export function studentRows(work: Work): StudentRows {
  const { table, options, skips, seen, isAbsent } = work;
  const wanted = {
    columns: [...table.columns.keys()],
    answersPerRow: scoreColumns(work.sample).length || 1,
    skipLines: options.rows?.skip,
  };
  const { lines, positions, columns } = collect(table, wanted, skips, work.report);
  const profile = (column: Column, at: number): Profile =>
    profileOf(column, at, table.columns[at], isAbsent);
  const whole = columns.map(profile);
  const grid = { lines, columns: whole, scored: scoreColumns(whole), isAbsent };
  const described = describedAbove(work, grid.scored);
  const others = new Map<number, OtherRow>();
  try {
    findOtherRows(grid, options, others);
    checkBelow(grid, others);
  } finally {
    for (const [row, role] of others) seen.rows.set(lines[row], role);
  }
  for (const [row, role] of [...others].sort(([x], [y]) => x - y)) {
    skips.add(SKIPPED_AS[role], lines[row]);
    const cells = whole.map((column) => cellAt(column, row));
    if (options.rows?.[role as 'key']?.includes(lines[row])) described[role] = cells;
    else described[role] ??= cells;
  }
  const rows = where(indices(lines.length), (row) => !others.has(row));
  const own =
    others.size > 0 ? columns.map((column, at) => profile(pickRows(column, rows), at)) : whole;
  // Everyone is in a class, but only a few may be in a group.
  const classes = setsOf(work, 'student').filter(
    (at) => own[at].form === 'text' && !/^(?:gr[ou]|condition)/i.test(own[at].heading),
  );
  const { columns: filled, notices } = unmerged(table, own, classes);
  return {
    lines: gather(lines, rows),
    positions: gather(positions, rows),
    columns: own.map((column, at) => (column === filled[at] ? column : profile(filled[at], at))),
    described,
    notices,
  };
}
