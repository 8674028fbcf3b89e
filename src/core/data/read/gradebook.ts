/** A table with one row per student: its rows' roles, then its columns', then a record for each cell. */
import { quotedList } from '../../text/wording.ts';
import { cellRecords, type QuestionCells } from './cell-records.ts';
import { cellAt, joinColumns, mapColumn, type Column } from './column.ts';
import { byDate, spanDays, statedMarks } from './described.ts';
import { spread } from './header.ts';
import { markAgainst } from './marks.ts';
import type { Profile } from './profile.ts';
import { askForColumn } from './question.ts';
import { Casting, named } from './roles/casting.ts';
import type { Member } from './roles/groups.ts';
import { findQuestions, type Questions } from './roles/questions.ts';
import { checkBeside } from './roles/second-table.ts';
import { grouped } from './roles/series.ts';
import { scoreColumns } from './roles/shape.ts';
import { findStudentKey, tellApart } from './roles/student-key.ts';
import { studentRows, type StudentRows } from './student-rows.ts';
import { listColumns, requireColumns } from './table.ts';
import { says } from './words.ts';
import type { Found, Work } from './work.ts';

function castQuestions(
  work: Work,
  { columns, described }: StudentRows,
  casting: Casting,
): Questions {
  const { table, layout, options } = work;
  const free = new Set(casting.free());
  const given = new Set(
    requireColumns(table, [options.columns?.questions ?? [], options.addQuestions ?? []].flat()),
  );
  const marksOf = statedMarks(columns, described.fullMarks);
  const scored = scoreColumns(columns);
  const covering = [described.fullMarks, described.key, described.dates, described.skill].find(
    (cells) => cells && scored.filter(({ at }) => cells[at]).length > scored.length / 2,
  );
  const found = findQuestions({
    columns,
    layout,
    said: (column) =>
      free.has(column) ? given.has(column.at) || (options.columns?.questions && false) : false,
    fullMarks: (column) => marksOf(column).outOf,
    described: ({ at }) => covering && Boolean(covering[at]),
  });
  casting.give(
    'questions',
    found.questions.map(({ at }) => at),
  );
  if (found.questions.length > 0) return found;
  const fault =
    found.reasons.size > 0
      ? 'The sheet holds totals and facts about students, but no answers to single questions. Export the answers question by question.'
      : 'No column was found that holds scores.';
  throw askForColumn(
    'questions',
    `${fault} ${listColumns(table)}`,
    found.reasons.size > 0 ? [] : undefined,
  );
}

/** Casts the students, their groups and their attempts' times. */
function castStudents(
  { layout, options }: Work,
  { lines, columns }: StudentRows,
  found: Questions,
  casting: Casting,
): ReturnType<typeof tellApart> | undefined {
  const free = (): Profile[] =>
    casting.filled().filter((column) => !found.groups.details.has(column));
  const isMoment = ({ form, values }: Profile): boolean =>
    form === 'time' &&
    values.some(
      (value) => /\d\D+\d+\D+\d+\D+\d\d?:\d\d|\p{L}.*\d:\d\d/u.test(value) && !/T00:00/.test(value),
    );
  casting.fill('order', () => named(casting.waysOf('order'), free()).slice(0, 2));
  const unnamed = free()
    .filter(
      (column) => isMoment(column) || (says(column.heading, 'session') && column.distinct > 1),
    )
    .slice(0, 1);
  // A student may also have a row for each topic.
  const [name] = named(casting.waysOf('student'), free());
  casting.fill('skill', () =>
    name?.distinct <= lines.length * 0.6 ? named(casting.waysOf('skill'), free()) : [],
  );
  const timed =
    [
      ...(casting.isOpen('order') ? unnamed : casting.columnsIn('order')),
      ...casting.columnsIn('skill'),
    ].length > 0;
  casting.fill('student', () =>
    findStudentKey(
      free().filter((column) => !unnamed.includes(column)),
      layout,
      timed,
    ),
  );
  casting.fill('group', () => named(casting.waysOf('group'), free()).slice(0, 1));
  const key = casting.columnsIn('student');
  if (key.length === 0) return undefined;
  checkBeside(key, free(), found.questions, columns.length);
  const answersOf = (row: number): string =>
    found.questions.map((column) => cellAt(column, row)).join('\t');
  const students = tellApart(key, { timed, lines, answersOf }, options);
  if (students.student.values.length < lines.length) casting.fill('order', () => unnamed);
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
  const casting = new Casting(work, columns);
  const found = castQuestions(work, rows, casting);
  const students = castStudents(work, rows, found, casting);

  const { questions, groups } = found;
  const marksOf = statedMarks(columns, described.fullMarks);
  // Over repeating groups, an upper header row names the questions, and not their skills.
  const isTier =
    groups.details.size > 0 && work.table.above.some(({ cells }) => cells === described.skill);
  const skills = isTier
    ? []
    : spread(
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
    group: casting.joined('group'),
    skill: casting.joined('skill'),
    order: casting.columnsIn('order'),
  };
  return {
    ...cellRecords({ ...rows, ...labels }, ordered, work.skips),
    dated,
    notices: [
      ...leftOut(casting.free(), found),
      ...(ordered === cells ? [] : ['The questions were put in the order of their dates.']),
      ...(students?.notices ?? []),
    ],
  };
}
