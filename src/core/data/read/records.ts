/** The mapped columns of a table, with one record for each answer that it might hold. */
import type { Report } from '../../runner.ts';
import { SKILL_JOINER } from '../qmatrix.ts';
import { quoted } from '../wording.ts';
import { isBlank } from './cells.ts';
import { collect } from './collect.ts';
import { constantColumn, joinColumns, mapColumn, type Column } from './column.ts';
import { cellRecords } from './gradebook.ts';
import { LAYOUTS } from './layouts.ts';
import type { Mapping } from './options.ts';
import { askForColumn } from './question.ts';
import { namedSkills, skillIdColumns } from './skill-rows.ts';
import type { Skips } from './skips.ts';
import type { Table } from './table.ts';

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
  /** One for each of the mapping's order columns. */
  readonly order: readonly Column[];
}

/** Several columns as one, leaving out the blank cells. */
function joined(columns: readonly Column[], separator: string): Column | undefined {
  if (columns.length === 0) return undefined;
  return columns
    .map((column) => mapColumn(column, (value) => (isBlank(value) ? '' : value)))
    .reduce((left, right) =>
      joinColumns(left, right, (x, y) => (x && y ? x + separator + y : x || y)),
    );
}

export function readRecords(table: Table, mapping: Mapping, skips: Skips, report: Report): Records {
  const layout = LAYOUTS[table.layout];
  const idColumns = layout.rowPerSkill ? skillIdColumns(table, mapping) : [];
  const rows = collect(table, mapping, idColumns, skips, report);
  const role = (names: readonly string[], separator = ' '): Column | undefined =>
    joined(rows.named(names), separator);
  const student = role(mapping.student);
  const shared = {
    lines: rows.lines,
    positions: rows.positions,
    group: role(mapping.group),
    order: mapping.order.map((name) => rows.named([name])[0]),
  };
  if (layout.shape === 'student') {
    const questions = rows.named(mapping.questions);
    return cellRecords(table, mapping, { ...shared, student, questions }, skips);
  }
  const [score, rival] = rows.named(mapping.correct);
  if (rival) {
    throw askForColumn(
      'correct',
      `Two columns are called ${quoted(mapping.correct[0])}, and they disagree. Rename one.`,
    );
  }
  const [skill, ids] = [role(mapping.skill, SKILL_JOINER), role(idColumns)];
  return {
    ...shared,
    student: student ?? constantColumn('student', rows.lines.length),
    score,
    item: role(mapping.item, ' / '),
    skill: skill && ids ? namedSkills(skill, ids) : skill,
    attempt: role(mapping.attempt),
    outOf: role(mapping.outOf),
  };
}
