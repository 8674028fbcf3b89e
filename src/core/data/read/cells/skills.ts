/** Cells that list skills, and the Q-matrix that they add up to. */
import { gather, positionsIn } from '../../indices.ts';
import { namedQ, SKILL_JOINER, type QMatrix } from '../../qmatrix.ts';
import { count, naturalOrder, quoted, quotedList } from '../../../text/wording.ts';
import { isBlank, plainly } from './cells.ts';
import { cellAt, mapColumn, pairsOf, type Column } from './column.ts';

/** A cell's distinct skills, in a fixed order. `separator` counts as well as "~~". */
export function splitSkills(cell: string, separator?: string): string[] {
  const parts = cell
    .split(SKILL_JOINER)
    .flatMap((part) => (separator ? part.split(separator) : part));
  return [...new Set(parts.map((part) => part.trim()))].filter((part) => !isBlank(part)).toSorted();
}

/** Lists as Python and JSON write them, such as [1, 2] or ['a', 'b'], where every cell is one. */
export function unbracketed(skill: Column): Column {
  const isList = (cell: string): boolean => cell === '' || /^\[[^[\]{}]*\]$/.test(cell);
  if (!skill.values.every(isList)) return skill;
  return mapColumn(skill, (cell) =>
    Array.from(
      cell.matchAll(/"([^"]*)"|'([^']*)'|([^[\],\s][^\],]*)/g),
      ([, a, b, c]) => a ?? b ?? c,
    ).join(SKILL_JOINER),
  );
}

/** A mark that seems to stand between skills, because most of what it parts also occurs alone. */
export function likelySeparator(cells: readonly string[]): string | undefined {
  if (cells.some((cell) => cell.includes(SKILL_JOINER))) return undefined;
  const whole = new Set(cells);
  return [';', '|', ',', '~', '+'].find((mark) => {
    const parts = new Set(
      cells.flatMap((cell) => (cell.includes(mark) ? splitSkills(cell, mark) : [])),
    );
    return parts.size > 1 && [...parts].filter((part) => whole.has(part)).length >= parts.size / 2;
  });
}

export interface Tagged {
  readonly q: QMatrix;
  /** Each answer's item in `q`. */
  readonly item: Int32Array;
  readonly notices: readonly string[];
}

/**
 * The Q-matrix of answers that each name their skills, with items and skills in natural order. An
 * item that comes with several sets of skills becomes one item for each.
 */
export function qFromAnswers(sets: Column, named?: Column): Tagged {
  const names = named ?? sets;
  const { codes, rows } = pairsOf(names, sets);
  const setsOf = new Int32Array(names.values.length);
  for (const row of rows) setsOf[names.codes[row]]++;
  const split = names.values.filter((name, code) => name && setsOf[code] > 1);
  const taken = new Set<string>();
  const items = rows.map((row) => {
    const name = cellAt(names, row);
    const set = cellAt(sets, row);
    let item = name === '' ? set : setsOf[names.codes[row]] === 1 ? name : `${name} [${set}]`;
    while (taken.has(item)) item += ` [${set}]`;
    taken.add(item);
    return item;
  });

  const members = sets.values.map((set) => set.split(SKILL_JOINER));
  const found = [...new Set(members.flat())];
  const { skills, skillsOf } = namedQ(
    sets.values,
    members,
    naturalOrder(found).map((k) => found[k]),
  );
  const order = naturalOrder(items);
  return {
    q: {
      items: order.map((j) => items[j]),
      skills,
      skillsOf: order.map((j) => skillsOf[sets.codes[rows[j]]]),
    },
    item: gather(positionsIn(order, order.length), codes, codes),
    notices:
      split.length === 0
        ? []
        : [
            `${count(split.length, 'item name')} came with more than one set of skills (${quotedList(split)}). Each set became an item of its own.`,
          ],
  };
}

/** Points out the first names that look like one name typed twice. They are kept apart. */
export function nearTwins(noun: string, names: readonly string[]): string[] {
  const seen = new Map<string, string>();
  for (const name of names) {
    const key = plainly(name)
      .toLowerCase()
      .replace(/\s+|\.0*$|['‘’]/g, '');
    const twin = seen.get(key);
    if (twin !== undefined) {
      return [
        `${quoted(twin)} and ${quoted(name)} are nearly the same, and were kept as two ${noun}s.`,
      ];
    }
    seen.set(key, name);
  }
  return [];
}
