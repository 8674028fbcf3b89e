/** How a choice in the preview changes the reading's options. */
import { LAYOUTS } from '../../../../core/data/read/options/layouts.ts';
import {
  ROLES,
  type ReadOptions,
  type Role,
  type RowRole,
} from '../../../../core/data/read/options/options.ts';
import type { Understanding } from '../../../../core/data/read/read-data.ts';
import { nameAt, positionsOf } from '../../../../core/data/read/table/table.ts';

/** What the preview's controls need: the reading so far, and a way to replace some of its options. */
export interface Correctable {
  readonly seen: Understanding;
  readonly options: ReadOptions;
  readonly correct: (change: ReadOptions) => void;
}

export const ROLE_LABELS: Readonly<Record<Role, string>> = {
  student: 'Student',
  questions: 'A question',
  correct: 'Right or wrong',
  skill: 'Skill',
  item: 'Item',
  order: 'Time or order',
  group: 'Group',
  attempt: 'Attempt number',
  outOf: 'Full marks',
  key: 'Right response',
};

export const isGradebook = ({ layout }: Understanding): boolean =>
  LAYOUTS[layout].shape === 'student';

export const rolesFor = (seen: Understanding): readonly Role[] =>
  isGradebook(seen)
    ? ['student', 'questions', 'order', 'group', 'skill']
    : ROLES.filter((role) => role !== 'questions');

/** Roles that several columns can fill together, such as a first name and a surname. */
export const SHAREABLE: readonly Role[] = ['student', 'skill', 'item', 'order'];

export const roleAt = ({ roles }: Understanding, at: number): Role | undefined =>
  ROLES.find((role) => roles[role].includes(at));

const unlessEmpty = <T>(list: T[] = []): T[] | undefined => (list.length > 0 ? list : undefined);

/** Moves one column out of its role, and into `role` alone or `beside` the columns that have it. */
export function withRole(
  { seen, options }: Correctable,
  at: number,
  role?: Role,
  beside = false,
): ReadOptions {
  const name = nameAt(seen, at);
  const without = (names: readonly string[] = []): string[] =>
    names.filter((other) => !positionsOf(seen, other).includes(at));
  const others = (own: Role): string[] =>
    seen.roles[own].filter((other) => other !== at).map((other) => nameAt(seen, other));
  const columns = { ...options.columns };
  const old = roleAt(seen, at);
  if (old && old !== 'questions') {
    columns[old] = others(old);
    // These cannot be done without, so another column is sought.
    if (others(old).length === 0 && (old === 'student' || old === 'correct')) delete columns[old];
  }
  if (columns.questions) columns.questions = without(columns.questions);
  if (role && role !== 'questions') columns[role] = [...(beside ? others(role) : []), name];
  return {
    columns,
    addQuestions: unlessEmpty([
      ...without(options.addQuestions),
      ...(role === 'questions' ? [name] : []),
    ]),
    skipColumns: unlessEmpty([...without(options.skipColumns), ...(role ? [] : [name])]),
    fullMarks:
      old === 'questions'
        ? withFullMarks(options, seen.questions.find((own) => own.at === at)?.name ?? '')
        : old === 'item' || old === 'correct' || role === 'item' || role === 'correct'
          ? undefined
          : options.fullMarks,
    ...((old === 'student' || role === 'student') && { skipStudents: undefined }),
    ...((old === 'skill' || role === 'skill') && { skipSkills: undefined }),
  };
}

/** Without `marks`, the question has those that the file states. */
export function withFullMarks(
  { fullMarks = {} }: ReadOptions,
  name: string,
  marks?: number,
): ReadOptions['fullMarks'] {
  const entries = Object.entries(fullMarks).filter(([other]) => other !== name);
  if (marks !== undefined) entries.push([name, marks]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Corrections that name a table's columns, which another table may not have. */
export const OF_THE_COLUMNS: ReadOptions = {
  columns: undefined,
  addQuestions: undefined,
  skipColumns: undefined,
  fullMarks: undefined,
  skillModel: undefined,
  skipStudents: undefined,
  skipSkills: undefined,
};

export function withRowRole(
  { seen, options }: Correctable,
  line: number,
  role: RowRole,
): ReadOptions {
  const kept = Object.entries(options.rows ?? {}).flatMap(([own, lines]) => {
    const others = lines.filter((other) => other !== line);
    return others.length > 0 || (own === 'header' && lines.length === 0) ? [[own, others]] : [];
  });
  const rows = Object.fromEntries(kept) as NonNullable<ReadOptions['rows']>;
  if (role === 'header') return { ...OF_THE_COLUMNS, rows: { ...rows, header: [line] } };
  const headers = seen.preview.flatMap((row) => (row.role === 'header' ? row.line : []));
  if (headers.includes(line)) {
    // A header's other rows stay, unless they would stand below a student.
    const left = headers.filter((other) => (role === 'student' ? other < line : other !== line));
    const header = left.length > 0 || role === 'student' ? left : [seen.firstLine];
    return {
      ...OF_THE_COLUMNS,
      rows: { ...rows, header, ...(role !== 'student' && { [role]: [line] }) },
    };
  }
  if (role === 'student' && !isGradebook(seen)) return { rows };
  const mayBeMany = role === 'student' || role === 'skip';
  return { rows: { ...rows, [role]: [...((mayBeMany && rows[role]) || []), line] } };
}
