/** A table with one row per student: its rows' roles, then its columns', then a record for each cell. */
import { quotedList } from '../../text/wording.ts';
import { cellRecords, type QuestionCells } from './table/cell-records.ts';
import { cellAt, joinColumns, mapColumn, type Column } from './cells/column.ts';
import { byDate, spanDays, statedMarks } from './roles/described.ts';
import { fillRight } from './table/stacked-headings.ts';
import { grouped, mostOf } from './cells/lists.ts';
import { markAgainst } from './cells/marks.ts';
import type { Profile } from './cells/profile.ts';
import { askForColumn } from './options/question.ts';
import { ColumnRoles } from './roles/column-roles.ts';
import type { Member } from './roles/groups.ts';
import { checkNamesakes } from './roles/namesakes.ts';
import { findQuestions, type Questions } from './roles/questions.ts';
import { checkBeside } from './roles/second-table.ts';
import { checkSense } from './roles/sense.ts';
import { scoreColumns } from './roles/shape.ts';
import { findStudentKey, tellApart, type Students } from './roles/student-key.ts';
import { studentRows, type StudentRows } from './student-rows.ts';
import { listColumns, requireColumns } from './table/table.ts';
import { says } from './cells/words.ts';
import type { Found, Work } from './roles/work.ts';

function assignQuestions(
  work: Work,
  { columns, described }: StudentRows,
  roles: ColumnRoles,
): Questions {
  const { table, layout, options } = work;
  const free = new Set(roles.free());
  const given = new Set(
    requireColumns(table, [options.columns?.questions ?? [], options.addQuestions ?? []].flat()),
  );
  const marksOf = statedMarks(columns, described.fullMarks);
  const scored = scoreColumns(columns);
  const covering = [described.fullMarks, described.key, described.dates, described.skill].find(
    (cells) => cells && mostOf(scored, ({ at }) => cells[at]),
  );
  const found = findQuestions({
    columns,
    layout,
    isGiven: (column) =>
      free.has(column) &&
      (given.has(column.at) || (options.columns?.questions ? false : undefined)),
    fullMarks: (column) => marksOf(column).outOf,
    described: ({ at }) => covering && Boolean(covering[at]),
  });
  roles.give(
    'questions',
    found.questions.map(({ at }) => at),
  );
  checkSense(found.questions, 'questions', options);
  if (found.questions.length > 0) return found;
  if (found.reasons.size === 0)
    throw askForColumn('questions', `No column was found that holds scores. ${listColumns(table)}`);
  throw askForColumn(
    'questions',
    `The sheet holds totals and facts about students, but no answers to single questions. Export the answers question by question. ${listColumns(table)}`,
    [],
  );
}

/** Finds the columns of the students, their groups and their attempts' times. */
function assignStudents(
  work: Work,
  { lines, columns }: StudentRows,
  found: Questions,
  roles: ColumnRoles,
): Students | undefined {
  const free = (): Profile[] =>
    roles.filled().filter((column) => !found.groups.details.has(column));
  const hasDateAndTime = ({ form, values }: Profile): boolean =>
    form === 'time' &&
    values.some(
      (value) => /\d\D+\d+\D+\d+\D+\d\d?:\d\d|\p{L}.*\d:\d\d/u.test(value) && !/T00:00/.test(value),
    );
  roles.fill('order', () => roles.headed('order', free()).slice(0, 2));
  const times = free()
    .filter(
      (column) =>
        hasDateAndTime(column) || (says(column.heading, 'session') && column.distinct > 1),
    )
    .slice(0, 1);
  // A student may also have a row for each topic.
  const [name] = roles.headed('student', free());
  roles.fill('skill', () =>
    name?.distinct <= lines.length * 0.6 ? roles.headed('skill', free()) : [],
  );
  const timed =
    [...(roles.isOpen('order') ? times : roles.columnsIn('order')), ...roles.columnsIn('skill')]
      .length > 0;
  roles.fill('student', () =>
    findStudentKey(
      free().filter((column) => !times.includes(column)),
      roles.waysOf('student'),
      timed,
    ),
  );
  roles.fill('group', () => roles.headed('group', free()).slice(0, 1));
  const [key, student] = [roles.columnsIn('student'), roles.joined('student')];
  if (!student) return undefined;
  checkBeside(key[0], free(), found.questions, columns.length);
  const answersOf = (row: number): string =>
    found.questions.map((column) => cellAt(column, row)).join('\t');
  if (timed) checkNamesakes(work, columns);
  const students = tellApart(student, { key, timed, lines, answersOf }, work.options);
  if (students.student.values.length < lines.length) roles.fill('order', () => times);
  return students;
}

function scoresOf(
  column: Profile,
  { key, override }: Member,
  stated: string | undefined,
  { isAbsent }: Work,
): Column {
  const mark = markAgainst(isAbsent);
  if (stated) return mapColumn(column, (response) => mark(response, stated));
  if (key) return joinColumns(column, key, mark);
  return override
    ? joinColumns(column, override, (own, other) => (isAbsent(other) ? own : other))
    : column;
}

/** Names every column of numbers or marks that has no role, under the reason. */
function leftOut(free: readonly Profile[], { reasons }: Questions): string[] {
  const left = grouped(
    free,
    (column) =>
      reasons.get(column) ??
      (column.form === 'number' ? 'numbers that name or count something else' : undefined),
  );
  const lists = [...left].map(
    ([reason, list]) =>
      `${quotedList(
        list.map(({ heading }) => heading),
        6,
      )} (${reason})`,
  );
  return lists.length > 0 ? [`These columns did not count as questions: ${lists.join('; ')}.`] : [];
}

export function readGradebook(work: Work): Found {
  const rows = studentRows(work);
  const { columns, described } = rows;
  const roles = new ColumnRoles(work, columns);
  const found = assignQuestions(work, rows, roles);
  const students = assignStudents(work, rows, found, roles);

  const { questions, groups } = found;
  const marksOf = statedMarks(columns, described.fullMarks);
  // Over repeating groups, an upper header row names the questions, and not their skills.
  const namesQuestions =
    groups.details.size > 0 && work.table.above.some(({ cells }) => cells === described.skill);
  const skills = namesQuestions
    ? []
    : fillRight(
        (described.skill ?? []).map((cell, at) => (at < questions[0].at ? '' : cell)),
        columns.length,
      );
  const cells = questions.map((column): QuestionCells => {
    const [member, stated, key] = [
      groups.scores.get(column) ?? {},
      marksOf(column),
      described.key?.[column.at],
    ];
    return {
      at: column.at,
      name: member.name ?? stated.name,
      score: scoresOf(column, member, key, work),
      outOf: key || member.key ? 1 : (member.outOf ?? stated.outOf),
      skill: skills[column.at],
    };
  });
  const dates = questions.map(
    (column) =>
      described.dates?.[column.at] ?? groups.scores.get(column)?.date?.values[0] ?? column.heading,
  );
  const dated = spanDays(dates);
  const ordered = dated ? byDate(cells, dates) : cells;
  const labels = {
    student: students?.student,
    group: roles.joined('group'),
    skill: roles.joined('skill'),
    order: roles.columnsIn('order'),
  };
  return {
    ...cellRecords({ ...rows, ...labels }, ordered, work.skips),
    dated,
    notices: [
      ...rows.notices,
      ...leftOut(roles.free(), found),
      ...(ordered === cells ? [] : ['The questions were put in the order of their dates.']),
      ...(students?.notices ?? []),
    ],
  };
}
