/** ASSISTments' two ways of giving an answer several skills: a row for each, or ids such as "10_13". */
import { SKILL_JOINER } from '../qmatrix.ts';
import { headingKey, isBlank } from './cells.ts';
import { joinColumns, Names, type Column } from './column.ts';
import type { Mapping } from './options.ts';
import type { Records } from './records.ts';
import { splitSkills } from './skills.ts';
import type { Table } from './table.ts';

const ID_SEPARATOR = '_';

/** The column of ids, unless the skills are taken from some other column than ASSISTments' own. */
export function skillIdColumns(table: Table, mapping: Mapping): string[] {
  if (!mapping.skill.some((column) => /^skill(?:name|id)$/.test(headingKey(column)))) return [];
  return table.columns.filter((column) => headingKey(column) === 'skillid');
}

/** Some skills have no name, and only the first of "10_13" is named on its row. */
export function namedSkills(names: Column, ids: Column): Column {
  const nameOf = new Map<string, string>();
  joinColumns(ids, names, (id, name) => {
    if (name) nameOf.set(id, name);
    return '';
  });
  return joinColumns(ids, names, (id, name) => {
    if (name && !id.includes(ID_SEPARATOR)) return name;
    return id
      .split(ID_SEPARATOR)
      .map((part) => nameOf.get(part) ?? part)
      .join(SKILL_JOINER);
  });
}

/** Pools the skills of rows that agree in order, student, item and score, and gives each row's first such row. */
export function mergeRows(
  { student, order: [order], item, score }: Records,
  rows: Int32Array,
  sets: Column,
): { leader: Int32Array; sets: Column } {
  const names = new Names();
  for (const value of sets.values) names.codeOf(value);
  const codes = sets.codes.slice();
  // Numbers make much quicker keys than text.
  const keys = order.values.map((value) =>
    /^\d{1,15}$/.test(value) ? Number(value) : isBlank(value) ? undefined : value,
  );
  const firstWith = new Map<number | string | undefined, number>();
  const alike = [student, item ?? [], score].flat();
  const pooled = new Map<string, number>();
  const leader = rows.map((row) => {
    const key = keys[order.codes[row]];
    const first = key === undefined ? undefined : firstWith.get(key);
    if (first === undefined || alike.some((column) => column.codes[first] !== column.codes[row])) {
      firstWith.set(key, row);
      return row;
    }
    const pair = `${codes[first]} ${codes[row]}`;
    if (!pooled.has(pair)) {
      const both = names.values[codes[first]] + SKILL_JOINER + names.values[codes[row]];
      pooled.set(pair, names.codeOf(splitSkills(both).join(SKILL_JOINER)));
    }
    codes[first] = pooled.get(pair) ?? 0;
    return first;
  });
  return { leader, sets: { values: names.values, codes } };
}
