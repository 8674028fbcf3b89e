/** Decides what each column is for, from the layout, the headings and the user's corrections. */
import { InputError } from '../../errors.ts';
import { quoted, quotedList } from '../wording.ts';
import { headingKey, isBinary, isBlank } from './cells.ts';
import { findColumns, GUESSES, LAYOUTS, NOT_A_QUESTION, SKILL_MODEL } from './layouts.ts';
import { ROLES, type Mapping, type ReadOptions, type Role } from './options.ts';
import { askForColumn } from './question.ts';
import { holdsScores, positionsOf, type Table } from './table.ts';

/** The roles that a layout of each shape has. */
export const ROLES_OF: Readonly<Record<'answer' | 'student', readonly Role[]>> = {
  answer: ROLES.filter((role) => role !== 'questions'),
  student: ['student', 'questions', 'order', 'group'],
};

export const skillModelOf = (column: string): string | undefined => SKILL_MODEL.exec(column)?.[1];

export function skillModels(table: Table): string[] {
  return [...new Set(table.columns.flatMap((column) => skillModelOf(column) ?? []))];
}

/** The column with this name, or with this name in another case. */
export function columnNamed(table: Table, name: string): string | undefined {
  const { columns, positions } = table;
  return positions.has(name) ? name : columns.find((c) => headingKey(c) === headingKey(name));
}

function requireColumn(table: Table, name: string): string {
  const column = columnNamed(table, name);
  if (column !== undefined) return column;
  throw new InputError(`There is no column ${quoted(name)}. ${listColumns(table)}`);
}

const listColumns = (table: Table): string => `The columns are ${quotedList(table.columns, 12)}.`;

function isFilled(table: Table, name: string): boolean {
  const [column] = positionsOf(table, [name]);
  return table.sample.some((row) => !isBlank(row[column] ?? ''));
}

/** The model that is asked for, or else "Default", or else the first that has any skills. */
function skillModelColumn(table: Table, wanted?: string): string | undefined {
  const offered = table.columns.filter((column) => skillModelOf(column) !== undefined);
  const named = (model: string): string | undefined =>
    offered.find((column) => skillModelOf(column) === model) ??
    offered.find((column) => skillModelOf(column)?.toLowerCase() === model.toLowerCase());
  if (wanted === undefined) {
    const ranked = [named('Default') ?? [], offered].flat();
    return ranked.find((column) => isFilled(table, column)) ?? ranked[0];
  }
  const column = named(wanted);
  if (column !== undefined) return column;
  const has = offered.length > 0 ? quotedList(skillModels(table), 60) : 'none';
  throw new InputError(`There is no skill model ${quoted(wanted)}. The file has ${has}.`);
}

function guessQuestions(table: Table, free: readonly string[]): string[] {
  const ways = LAYOUTS[table.layout].columns.questions;
  if (ways) return free.filter((column) => findColumns([column], ways).length > 0);
  return free.filter(
    (column) =>
      // In a file sorted by test form, some questions are first answered far down.
      (holdsScores(table.sample, positionsOf(table, [column])[0]) ||
        (table.cutShort && !isFilled(table, column))) &&
      !NOT_A_QUESTION.test(headingKey(column)) &&
      findColumns([column], [...GUESSES.student, ...GUESSES.group, ...GUESSES.order]).length === 0,
  );
}

/** In a response matrix: the row names that R leaves unheaded, or a first column of names or row numbers. */
function rowNames({ header, columns, sample }: Table): string[] {
  const isUnheaded = (name: string, c: number): boolean =>
    name === `column ${c + 1}` &&
    sample.every((row) => row[c]) &&
    !sample.every((row) => isBinary(row[c]));
  const unheaded = header && columns.find(isUnheaded);
  if (unheaded) return [unheaded];
  const numbered = sample.length > 2 && sample.every(([cell], i) => +cell === +sample[0][0] + i);
  return numbered || !holdsScores(sample, 0) ? [columns[0]] : [];
}

export function mapColumns(table: Table, options: ReadOptions): Mapping {
  const layout = LAYOUTS[table.layout];
  const given = new Map<Role, string[]>();
  const model = skillModelColumn(table, options.skillModel);
  if (model !== undefined) given.set('skill', [model]);
  for (const role of ROLES_OF[layout.shape]) {
    const names = options.columns?.[role]?.map((name) => requireColumn(table, name));
    if (names) given.set(role, names);
  }
  const taken = new Set([...given.values()].flat());

  const guess = (role: Role): string[] => {
    const free = [...table.positions.keys()].filter((column) => !taken.has(column));
    if (role === 'questions') return guessQuestions(table, free);
    const ways = layout.columns[role] ?? GUESSES[role];
    const found = findColumns(
      free.filter((column) => isFilled(table, column)),
      ways,
    );
    if (found.length > 0) return found;
    if (role === 'student' && layout.shape === 'student') return rowNames(table);
    return ['student', 'correct', 'skill'].includes(role) ? findColumns(free, ways) : [];
  };
  const entries = ROLES.map((role) => {
    const names = ROLES_OF[layout.shape].includes(role) ? (given.get(role) ?? guess(role)) : [];
    for (const name of names) taken.add(name);
    return [role, names];
  });
  return Object.fromEntries(entries) as Mapping;
}

/** Asks for a column that the layout cannot do without. */
export function checkMapping(table: Table, mapping: Mapping, options: ReadOptions): void {
  const missing = (role: Role, holds: string): never => {
    throw askForColumn(role, `No column was found that holds ${holds}. ${listColumns(table)}`);
  };
  if (LAYOUTS[table.layout].shape === 'student') {
    if (mapping.questions.length === 0) missing('questions', 'scores');
    return;
  }
  if (mapping.correct.length > 1) {
    throw askForColumn(
      'correct',
      `Only one of ${quotedList(mapping.correct)} can say whether an answer was right.`,
    );
  }
  if (mapping.correct.length === 0) missing('correct', 'whether each answer was right');
  if (mapping.student.length === 0 && !options.columns?.student) missing('student', 'the student');
}
