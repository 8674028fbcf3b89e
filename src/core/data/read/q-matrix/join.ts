/** Joins a Q-matrix file to the items of a data file. */
import { InputError } from '../../../text/errors.ts';
import { gather } from '../../indices.ts';
import { itemsBySkill, namedQ, usedPart, type QMatrix } from '../../qmatrix.ts';
import { count, naturalOrder, quoted, quotedList } from '../../../text/wording.ts';
import type { ReadOptions } from '../options/options.ts';
import type { QTable } from './table.ts';
import type { Roles } from '../table/records.ts';
import type { Tagged } from '../cells/skills.ts';
import { positionsOf, type Table } from '../table/table.ts';

/** How many of the first rows have one of these names in these columns. */
export function matchesIn(
  { sample }: Table,
  columns: readonly number[],
  names: readonly string[],
): number {
  const known = new Set(names);
  return sample.filter(({ cells }) => known.has(columns.map((at) => cells[at]).join(' / '))).length;
}

/** The columns that a Q-matrix's rows may name: the one that shares its heading, the item, the skill. */
export function itemCandidates(table: Table, roles: Roles, q: QTable): (readonly number[])[] {
  const headed = q.itemHeading ? positionsOf(table, q.itemHeading).slice(0, 1) : [];
  return [headed, roles.item, roles.skill].filter((columns) => columns.length > 0);
}

export function withItems(roles: Roles, item: readonly number[]): Roles {
  return { ...roles, item, skill: [], order: roles.order.filter((at) => !item.includes(at)) };
}

/** With a Q-matrix, the items are whatever it names, and it supplies the skills. */
export function rolesWithQ(table: Table, roles: Roles, q: QTable, options: ReadOptions): Roles {
  const inRows = (columns: readonly number[]): number => matchesIn(table, columns, q.items);
  // Only the item column may match its columns. The skill column does so in any Q-matrix.
  const isTurned = matchesIn(table, roles.item, q.skills) > inRows(roles.item);
  if (options.columns?.item?.length || isTurned) return withItems(roles, roles.item);
  const [best = []] = itemCandidates(table, roles, q).toSorted((x, y) => inRows(y) - inRows(x));
  return withItems(roles, best);
}

export interface Join {
  readonly q: QMatrix;
  /** For each of the data's item names, its row of `q`, or −1. */
  readonly rowOf: readonly number[];
  /** The rows whose skills were all left out. */
  readonly emptied?: ReadonlySet<number>;
  readonly notices: readonly string[];
}

/** Exact names first, and then names that differ only in case, spaces and punctuation. */
function rowsByName(items: readonly string[], rows: readonly string[]): number[] {
  const loosely = (name: string): string => name.toLowerCase().replace(/[\s_]|\.(?!\d)/g, '');
  const exact = new Map(rows.map((name, j) => [name, j]));
  const loose = new Map<string, number>();
  rows.forEach((name, j) => loose.set(loosely(name), loose.has(loosely(name)) ? -1 : j));
  return items.map((name) => exact.get(name) ?? loose.get(loosely(name)) ?? -1);
}

export function joinByName(items: readonly string[], q: QTable): Join | undefined {
  const any = (rowOf: readonly number[]): boolean => rowOf.some((row) => row >= 0);
  const byRow = q.namedItems ? rowsByName(items, q.items) : [];
  if (any(byRow)) return { q, rowOf: byRow, notices: q.notices };
  const byColumn = q.namedSkills && q.namedItems ? rowsByName(items, q.skills) : [];
  if (!any(byColumn)) return undefined;
  return {
    q: { items: q.skills, skills: q.items, skillsOf: itemsBySkill(q) },
    rowOf: byColumn,
    notices: ['The Q-matrix has a row for each skill, so it was turned round.'],
  };
}

const numberOf = (name: string): string =>
  /(\d+(?:\.\d+)*)[ (]*([a-z]\b)?/i.exec(name)?.slice(1).join('').replace(/^0+\B/, '') ?? name;

/** As "3b" is to "Q3(b)", if that pairs off all the rows and the items. */
function joinByNumber(items: readonly string[], q: QTable): Join | undefined {
  const rowOf = rowsByName(items.map(numberOf), q.items.map(numberOf));
  const names = q.items.map(() => '');
  rowOf.forEach((row, j) => row >= 0 && (names[row] = items[j]));
  if (!q.namedItems || !names.every(Boolean) || items.filter(Boolean).length > names.length)
    return undefined;
  const notice = `The Q-matrix names the items otherwise, so it was joined by number: ${quoted(q.items[0])} went to ${quoted(names[0])}.`;
  return { q: { ...q, items: names }, rowOf, notices: [...q.notices, notice] };
}

/** Numbers that do not simply count the rows are the questions' own, so position would mislead. */
function checkNumbers(items: readonly string[], q: QTable): void {
  const numbers = q.items.map((name) => Number(numberOf(name)));
  const known = new Set(numbers);
  const lacking = items.filter((name) => name && !known.has(Number(numberOf(name))));
  const areOwn =
    known.size === numbers.length &&
    numbers.every(Number.isInteger) &&
    numbers.some((number, j) => number !== numbers[0] + j);
  if (!areOwn || lacking.length === 0 || lacking.length >= items.length / 2) return;
  throw new InputError(
    `Its rows have the numbers of most of the questions, but none has that of ${quotedList(lacking)}. Name the rows as the data name the questions.`,
  );
}

/** For a row such as "Area" and "Q1, Q2", where the lists turn out to be of items. */
function withListsSplit(q: QTable): QTable {
  const lists = q.skillsOf.map((own) => own.flatMap((k) => q.skills[k].split(/\s*[,;]\s*/)));
  return { ...q, ...namedQ(q.items, lists, [...new Set(lists.flat())]) };
}

/** By name or by number, whichever finds more of the items, or else by position if the counts agree. */
export function joinQ(items: readonly string[], q: QTable, inColumns: boolean): Join {
  const found = ({ rowOf }: Join): number => rowOf.filter((row) => row >= 0).length;
  const byName = joinByName(items, q);
  if (byName && found(byName) === items.length) return byName;
  const [best] = [byName, joinByName(items, withListsSplit(q)), joinByNumber(items, q)]
    .filter((join) => join !== undefined)
    .toSorted((x, y) => found(y) - found(x));
  if (best) return best;
  checkNumbers(items, q);
  return joinByPosition(items, q, inColumns);
}

export function joinByPosition(items: readonly string[], q: QTable, inColumns: boolean): Join {
  const named = items.filter(Boolean);
  if (named.length !== q.items.length) {
    const has = q.namedItems
      ? `${count(q.items.length, 'row')} (${quotedList(q.items)})`
      : `${count(q.items.length, 'unnamed row')}`;
    throw new InputError(
      `The Q-matrix does not fit the data. It has ${has}, and the data have ${count(named.length, 'item')} (${quotedList(named)}). No name matches, and the counts differ.`,
    );
  }
  const order = (inColumns ? items.map((_, j) => j) : naturalOrder(items)).filter(
    (j) => items[j] !== '',
  );
  const rowOf = items.map(() => -1);
  order.forEach((j, row) => (rowOf[j] = row));
  const how = inColumns ? "in the order of the file's columns" : 'in the order of their names';
  return {
    q: { ...q, items: order.map((j) => items[j]) },
    rowOf,
    notices: [
      ...q.notices,
      `No item name is in the Q-matrix, so it was joined by position: its rows went to the items ${how}, beginning with ${quoted(items[order[0]])}.`,
    ],
  };
}

export function withoutSkills(join: Join, names: readonly string[] = []): Join {
  if (names.length === 0) return join;
  const { q } = join;
  const skillsOf = q.skillsOf.map((skills) => skills.filter((k) => !names.includes(q.skills[k])));
  const emptied = skillsOf.flatMap((skills, j) =>
    skills.length < q.skillsOf[j].length ? [j] : [],
  );
  return { ...join, q: { ...q, skillsOf }, emptied: new Set(emptied) };
}

/** The part of the joined Q-matrix that answers to these of the data's items use. */
export function qFromJoin({ q, rowOf }: Join, items: Int32Array): Tagged {
  const used = usedPart(q, gather(rowOf, items));
  const unused = (noun: 'item' | 'skill'): string | never[] => {
    const kept = new Set(used.q[`${noun}s`]);
    // Answers to an item without a skill are skipped, and counted there.
    const left = q[`${noun}s`].filter(
      (name, j) => !kept.has(name) && (noun === 'skill' || q.skillsOf[j].length > 0),
    );
    return left.length === 0
      ? []
      : `No answer uses ${count(left.length, noun)} of the Q-matrix: ${quotedList(left)}.`;
  };
  return { ...used, notices: [unused('item'), unused('skill')].flat() };
}
