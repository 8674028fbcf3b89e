/** A table with one row per answer: its columns' roles, then a record for each row. */
import { SKILL_JOINER } from '../qmatrix.ts';
import { quotedList } from '../../text/wording.ts';
import { headingKey } from './cells/cells.ts';
import { collect, type Collected } from './table/collect.ts';
import {
  constantColumn,
  filledDown,
  joinColumns,
  mapColumn,
  sameCells,
  type Column,
} from './cells/column.ts';
import { findColumns, namesOf } from './cells/headings.ts';
import { markAgainst } from './cells/marks.ts';
import { determines, profileOf, type Profile } from './cells/profile.ts';
import { rolesWithQ } from './q-matrix/join.ts';
import type { QTable } from './q-matrix/table.ts';
import { askForColumn } from './options/question.ts';
import { joined, withoutCopies, type Records } from './table/records.ts';
import { findLogRoles } from './roles/log-roles.ts';
import { checkNamesakes, checkPapers, setsOf } from './roles/namesakes.ts';
import { onSharedRows } from './same-rows.ts';
import { namedSkills, skillIdColumns } from './skill-ids.ts';
import { unbracketed } from './cells/skills.ts';
import { unmerged } from './table/merged-cells.ts';
import { Skips } from './table/skips.ts';
import { nameAt } from './table/table.ts';
import { says } from './cells/words.ts';
import type { Found, Work } from './roles/work.ts';

/** The first rows of a long log may all be one student's, so without headings every row is looked at. */
function evidenceIn({ table, sample, options, layout, isAbsent }: Work): readonly Profile[] {
  const isNamed =
    options.columns?.student ?? findColumns(table.columns, namesOf('student')).length > 0;
  if (!table.cutShort || layout.signature || isNamed) return sample;
  const { columns } = collect(table, { columns: [...table.columns.keys()] }, new Skips(), () => {});
  return columns.map((column, at) => profileOf(column, at, table.columns[at], isAbsent));
}

/** The columns that a layout reads beside those with a role. */
function layoutColumns({
  table,
  layout,
  seen,
}: Work): Record<'ids' | 'overrides' | 'skipMarks', number[]> {
  const headed = (key?: string): number[] =>
    table.columns.flatMap((heading, at) => (headingKey(heading) === key ? [at] : [])).slice(0, 1);
  return {
    ids: layout.skillIds ? skillIdColumns(table.columns, seen.roles.skill) : [],
    overrides: headed(layout.override),
    skipMarks: headed(layout.skip?.column),
  };
}

/** Every row of the columns that are read, and of `others`. */
function logRows(work: Work, others: readonly number[] = []): Collected {
  const { order: times, ...roles } = work.seen.roles;
  const columns = [...Object.values({ ...roles, ...layoutColumns(work) }), others].flat();
  const wanted = { columns, times, skipLines: work.options.rows?.skip };
  return collect(work.table, wanted, work.skips, work.report);
}

/** The columns in their roles, for every row. */
export function logRecords(work: Work, rows = logRows(work)): Records {
  const { table, layout, options, seen, isAbsent } = work;
  const { order, ...roles } = seen.roles;
  const { ids, overrides, skipMarks } = layoutColumns(work);
  const role = (list: readonly number[], separator?: string): Column | undefined =>
    joined(withoutCopies(list, table.columns, rows.columns), separator);

  const [own, ...rivals] = roles.correct.map((at) => rows.columns[at]);
  if (rivals.some((rival) => !sameCells(own, rival))) {
    const names = roles.correct.map((at) => table.columns[at]);
    throw askForColumn(
      'correct',
      `Only one of ${quotedList(names)} can say whether an answer was right, and they disagree.`,
      options.columns?.correct
        ? undefined
        : roles.correct.map((at) => ({
            label: `Column ${at + 1}`,
            change: { columns: { correct: [nameAt(table, at)] } },
          })),
    );
  }
  const [key, override, skill, skillIds] = [
    role(roles.key),
    role(overrides),
    role(roles.skill, SKILL_JOINER),
    role(ids),
  ];
  const marked = key ? joinColumns(own, key, markAgainst(isAbsent)) : own;
  const marks = role(skipMarks);
  return {
    lines: rows.lines,
    positions: rows.positions,
    student: role(roles.student) ?? constantColumn('student', rows.lines.length),
    score: override ? joinColumns(marked, override, (score, other) => other || score) : marked,
    item: role(roles.item, ' / '),
    skill: skill && skillIds ? namedSkills(skill, skillIds) : skill,
    group: role(roles.group),
    attempt: role(roles.attempt),
    outOf: role(roles.outOf),
    skip:
      marks && mapColumn(marks, (mark) => (mark === layout.skip?.value ? layout.skip.reason : '')),
    order: order.map((at) => rows.columns[at]),
  };
}

/** Whether a student's answers fall into several blocks or sessions. */
function hasSessions({ sample, seen }: Work): boolean {
  const student = joined(seen.roles.student.map((at) => sample[at]));
  return sample.some(
    (column) => says(column.heading, 'session') && student && !determines(student, column),
  );
}

export function readLog(work: Work, q?: QTable): Found {
  const notices = findLogRoles(work, evidenceIn(work), q !== undefined);
  if (q) work.seen.roles = rolesWithQ(work.table, work.seen.roles, q, work.options);
  const sets = [...setsOf(work, 'student'), ...setsOf(work, 'item')];
  const rows = logRows(work, sets);
  // A first name may recur where the whole name does not, so names in parts are filled once joined.
  const names = work.seen.roles.student.filter((at) => !sets.includes(at));
  const merged = unmerged(work.table, rows.columns, [...sets, ...(names.length > 1 ? [] : names)]);
  const { columns } = merged;
  notices.push(...merged.notices);
  checkPapers(work, columns, q?.items);
  checkNamesakes(work, columns);
  const records = logRecords(work, { ...rows, columns });
  const student = filledDown(records.student);
  if (student)
    notices.push('Each name is written once, so the rows below it counted as that student’s.');
  const shared = records.skill && onSharedRows(unbracketed(records.skill), work);
  notices.push(...(shared?.notices ?? []));
  return {
    records: {
      ...records,
      student: student ?? records.student,
      skill: shared?.skill,
    },
    questions: [],
    dated: hasSessions(work),
    notices,
  };
}
