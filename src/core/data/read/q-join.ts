/** Joins a Q-matrix file to the items of a data file. */
import { InputError } from '../../errors.ts';
import { gather } from '../indices.ts';
import { usedPart, type QMatrix } from '../qmatrix.ts';
import { count, naturalOrder, quoted, quotedList } from '../wording.ts';
import { columnNamed } from './mapping.ts';
import type { Mapping, ReadOptions } from './options.ts';
import type { QTable } from './q-table.ts';
import type { Tagged } from './skills.ts';
import type { Table } from './table.ts';

/**
 * With a Q-matrix, the items are whatever its rows name: the column that shares its heading, or
 * else the item column, or else the skill column. The Q-matrix then supplies the skills.
 */
export function mappingWithQ(
  table: Table,
  mapping: Mapping,
  q: QTable,
  options: ReadOptions,
): Mapping {
  if (mapping.questions.length > 0) return mapping;
  const rows = new Set([...q.items, ...q.skills]);
  const matches = (names: readonly string[]): number => {
    const at = names.map((name) => table.columns.indexOf(name));
    return table.sample.filter((row) => rows.has(at.map((c) => row[c]).join(' / '))).length;
  };
  const headed = q.itemHeading ? columnNamed(table, q.itemHeading) : undefined;
  const candidates = [headed === undefined ? [] : [headed], mapping.item, mapping.skill].filter(
    (names) => names.length > 0,
  );
  const [best = []] = candidates.toSorted((x, y) => matches(y) - matches(x));
  const item = options.columns?.item?.length ? mapping.item : best;
  return {
    ...mapping,
    item,
    skill: [],
    order: mapping.order.filter((name) => !item.includes(name)),
  };
}

export interface Join {
  readonly q: QMatrix;
  /** For each of the data's item names, its row of `q`, or −1. */
  readonly rowOf: readonly number[];
  readonly notices: readonly string[];
}

function transposed(q: QMatrix): QMatrix {
  const skillsOf = q.skills.map((): number[] => []);
  q.skillsOf.forEach((skills, j) => skills.forEach((k) => skillsOf[k].push(j)));
  return { items: q.skills, skills: q.items, skillsOf };
}

/** Exact names first, and then names that differ only in case, spaces and punctuation. */
function rowsByName(items: readonly string[], rows: readonly string[]): number[] {
  const loosely = (name: string): string => name.toLowerCase().replace(/[\s_]|\.(?!\d)/g, '');
  const exact = new Map(rows.map((name, j) => [name, j]));
  const loose = new Map<string, number>();
  rows.forEach((name, j) => loose.set(loosely(name), loose.has(loosely(name)) ? -1 : j));
  return items.map((name) => exact.get(name) ?? loose.get(loosely(name)) ?? -1);
}

/** By name, or by position only where no name matches and the counts agree. */
export function joinQ(items: readonly string[], q: QTable, inColumns: boolean): Join {
  const any = (rowOf: readonly number[]): boolean => rowOf.some((row) => row >= 0);
  const byRow = q.namedItems ? rowsByName(items, q.items) : [];
  if (any(byRow)) return { q, rowOf: byRow, notices: q.notices };
  const byColumn = q.namedSkills && q.namedItems ? rowsByName(items, q.skills) : [];
  if (any(byColumn)) {
    return {
      q: transposed(q),
      rowOf: byColumn,
      notices: ['The Q-matrix has its items in columns, so it was turned round.'],
    };
  }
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

/** The part of the joined Q-matrix that answers to these of the data's items use. */
export function qFromJoin({ q, rowOf }: Join, items: Int32Array): Tagged {
  const used = usedPart(q, gather(rowOf, items));
  const unused = (noun: 'item' | 'skill'): string | never[] => {
    const kept = new Set(used.q[`${noun}s`]);
    const left = q[`${noun}s`].filter((name) => !kept.has(name));
    return left.length === 0
      ? []
      : `No answer uses ${count(left.length, noun)} of the Q-matrix: ${quotedList(left)}.`;
  };
  return { ...used, notices: [unused('item'), unused('skill')].flat() };
}
