/** How release 0.2 found a table and its columns' roles, by their names. See read.ts. */
import {
  headingKey,
  isBinary,
  isBlank,
  isUnanswered,
  parseScore,
} from '../../data/read/cells/cells.ts';
import { countedBlocks } from '../../data/read/table/folded.ts';
import type { Start } from '../../data/read/table/header.ts';
import { findColumns, GUESSES, hasRole, ways, type Ways } from '../../data/read/cells/headings.ts';
import { LAYOUTS, signedLayout, type LayoutId } from '../../data/read/options/layouts.ts';
import type { ReadOptions, Role } from '../../data/read/options/options.ts';
import { byRole, type Roles } from '../../data/read/table/records.ts';
import { extent, firstFullRow, firstRows, MOST_TITLE_ROWS } from '../../data/read/sheet/rows.ts';
import type { Row, Rows } from '../../data/read/sheet/rows.ts';
import {
  headlessLayout,
  positionsOf,
  tableOf,
  unheaded,
  type Table,
} from '../../data/read/table/table.ts';

const SIGNED: readonly LayoutId[] = [
  'datashop-transactions',
  'datashop-steps',
  'kdd-cup',
  'assistments',
  'pybkt',
];

function knownLayout(headings: readonly string[]): LayoutId | undefined {
  const isMoodle =
    findColumns(headings, ways(...(LAYOUTS.moodle.columns?.questions ?? []))).length > 0;
  return signedLayout(headings, SIGNED) ?? (isMoodle ? 'moodle' : undefined);
}

const NOT_A_QUESTION =
  /total|average|^(?:sum|mean|overall|percent|rank|age|sex|gender|year|id|row|rowid|index|freq|count|weight|duration|timetaken)(?:age|uency)?$|^(?:(?:unposted)?(?:final|current|raw)?(?:score|grade|mark|point)s?)(?:$|[/(])|(?:final|current)(?:score|grade|points)$|(?:user|student|login|sis|integration|school|teacher|test|quiz)id$|idnumber|^%$/;

const answersIn = (rows: readonly Row[], at: number): string[] =>
  rows.map(({ cells }) => cells[at] ?? '').filter((cell) => !isUnanswered(cell));
const isScore = (cell: string): boolean => !Number.isNaN(parseScore(cell));

function holdsScores(rows: readonly Row[], at: number): boolean {
  const cells = answersIn(rows, at);
  return cells.filter(isScore).length > cells.length / 2;
}

function isData(cells: readonly string[], below: readonly Row[]): boolean {
  const scored = cells.filter((_, at) => holdsScores(below, at));
  const counts = (list: readonly string[]): boolean =>
    list.length > 2 && Number(list[0]) <= 1 && list.every((cell, i) => +cell === +list[0] + i);
  if (counts(scored.slice(1)) || counts(scored)) return false;
  const isReadable = scored.every((cell) => isUnanswered(cell) || isScore(cell));
  return isReadable && scored.some((cell) => !/^correct$|^$/i.test(cell));
}

function findStart(head: readonly Row[], options: ReadOptions): Start {
  const given = Object.values(options.columns ?? {})
    .flat()
    .map(headingKey);
  const named = head.slice(0, MOST_TITLE_ROWS).findIndex(({ cells }) => {
    if (given.length > 1 && given.every((key) => cells.map(headingKey).includes(key))) return true;
    return knownLayout(cells) ?? (hasRole(cells, 'student') && hasRole(cells, 'correct'));
  });
  const headed = (at: number): Start => ({ at, headings: head[at].cells });
  const at = firstFullRow(head);
  const data = isData(head[at].cells, head.slice(at + 1, at + 50));
  if (named >= 0 && !(data && named >= at)) return headed(named);
  const above = at > 0 ? extent(head[at - 1].cells) : 0;
  if (data && above > 1 && above === extent(head[at].cells) - 1) return headed(at - 1);
  return data ? { at } : headed(at);
}

function guessLayout({ columns, sample }: Table, { columns: given = {} }: ReadOptions): LayoutId {
  const isZeroOne = (at: number): boolean => {
    const cells = answersIn(sample, at);
    return cells.length > 0 && cells.filter(isBinary).length >= cells.length * 0.9;
  };
  const named = (among: Ways): number[] =>
    findColumns(columns, among).map((name) => columns.indexOf(name));
  if (given.questions?.length) return 'students';
  if (given.correct?.length || named(GUESSES.correct).some(isZeroOne)) return 'answers';
  if (![...named(GUESSES.skill), ...named(GUESSES.item)].every(isZeroOne)) return 'answers';
  const scores = columns.filter((_, at) => at > 0 && holdsScores(sample, at)).length;
  const oneEach = new Set(sample.map(({ cells }) => cells[0])).size > sample.length * 0.8;
  return columns.filter((_, at) => isZeroOne(at)).length > 1 || (scores > 1 && oneEach)
    ? 'students'
    : 'answers';
}

export function findTable(sheet: Rows, options: ReadOptions): Table & { layout: LayoutId } {
  const blocks = countedBlocks(firstRows(sheet).head);
  const isBlocks = options.layout ? options.layout === 'three-line' : blocks !== undefined;
  const fold = isBlocks ? (blocks ?? { kind: 'blocks', from: 1, lines: 3, ids: false }) : undefined;
  const given = isBlocks ? 'three-line' : options.layout;
  const table = tableOf(sheet, fold, given, (head) => findStart(head, options));
  const known = table.header ? knownLayout(table.columns) : headlessLayout(table.sample);
  return { ...table, layout: given ?? known ?? guessLayout(table, options) };
}

function rowNames({ header, columns, sample }: Table): string[] {
  const isUnheaded = (name: string, at: number): boolean =>
    name === unheaded(at) &&
    sample.every(({ cells }) => cells[at]) &&
    !sample.every(({ cells }) => isBinary(cells[at]));
  const found = header && columns.find(isUnheaded);
  if (found) return [found];
  const numbered =
    sample.length > 2 && sample.every(({ cells }, i) => +cells[0] === +sample[0].cells[0] + i);
  return numbered || !holdsScores(sample, 0) ? [columns[0]] : [];
}

/** `model` is the heading of the skill model, where the file has them. */
export function findRoles(
  table: Table & { layout: LayoutId },
  options: ReadOptions,
  model?: string,
): Roles {
  const { columns, sample } = table;
  const layout = LAYOUTS[table.layout];
  const has = (role: Role): boolean =>
    layout.shape === 'answer'
      ? role !== 'questions'
      : ['student', 'questions', 'order', 'group'].includes(role);
  const given = byRole((role) => {
    const names = options.columns?.[role] ?? (role === 'skill' && model ? [model] : undefined);
    return has(role) ? names?.map((name) => columns[positionsOf(table, name)[0]]) : [];
  });
  const taken = new Set([model, ...Object.values(given).flat()]);
  const isFilled = (name: string): boolean =>
    sample.some(({ cells }) => !isBlank(cells[columns.indexOf(name)] ?? ''));

  const guess = (role: Role): string[] => {
    const free = [...new Set(columns)].filter((name) => !taken.has(name));
    const own = layout.columns?.[role];
    const among = own ? ways(...own) : ((GUESSES as Partial<Record<Role, Ways>>)[role] ?? []);
    if (role === 'questions') {
      const roles = [...GUESSES.student, ...GUESSES.group, ...GUESSES.order];
      return free.filter((name) =>
        own
          ? findColumns([name], among).length > 0
          : (holdsScores(sample, columns.indexOf(name)) || (table.cutShort && !isFilled(name))) &&
            !NOT_A_QUESTION.test(headingKey(name)) &&
            findColumns([name], roles).length === 0,
      );
    }
    const found = findColumns(free.filter(isFilled), among);
    if (found.length > 0) return found;
    if (role === 'student' && layout.shape === 'student') return rowNames(table);
    return ['student', 'correct', 'skill'].includes(role) ? findColumns(free, among) : [];
  };
  return byRole((role) => {
    const names = given[role] ?? guess(role);
    for (const name of names) taken.add(name);
    return names.flatMap((name) => positionsOf(table, name));
  });
}
