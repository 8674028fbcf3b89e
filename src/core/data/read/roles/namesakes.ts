/** One name may stand for two students or two items, which their class or their quiz tells apart. */
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells/cells.ts';
import { cellAt, mapColumn, pairsOf, type Column } from '../cells/column.ts';
import { namesRole } from '../cells/headings.ts';
import { mostOf } from '../cells/lists.ts';
import { determines } from '../cells/profile.ts';
import { says } from '../cells/words.ts';
import type { Role } from '../options/options.ts';
import { askForColumn } from '../options/question.ts';
import { joined } from '../table/records.ts';
import { nameAt, requireColumns } from '../table/table.ts';
import type { Work } from './work.ts';

type Named = 'student' | 'item';

/** The columns that name a set of students or of items, within which numbers may begin again. */
export function setsOf({ table, layout, options, seen }: Work, role: Named): number[] {
  const { student, item, group, correct, questions } = seen.roles;
  const skipped = requireColumns(table, options.skipColumns);
  const taken = new Set([skipped, role === 'item' ? student : item, correct, questions].flat());
  const namesSet = (heading: string): boolean =>
    role === 'item'
      ? says(heading, 'paper')
      : says(heading, 'register') || namesRole(heading, 'group');
  return table.columns.flatMap((heading, at) =>
    (role === 'student' && group.includes(at)) ||
    (!layout.signature && !taken.has(at) && namesSet(heading))
      ? at
      : [],
  );
}

/** The names that come with more than one set, however those are typed. */
function sharedNames(names: Column, sets: Column): string[] {
  if (determines(names, sets)) return [];
  const within = mapColumn(sets, headingKey);
  const times = names.values.map(() => 0);
  for (const row of pairsOf(names, within).rows) if (cellAt(within, row)) times[names.codes[row]]++;
  return names.values.filter((name, code) => name && times[code] > 1);
}

const inRoles = (
  { seen }: Work,
  columns: readonly Column[],
  ...roles: Role[]
): Column | undefined => joined(roles.flatMap((role) => seen.roles[role].map((at) => columns[at])));

/** `twoIn` gives a name that is likely two students' or items', going by one set's column. */
function askIfTwo(
  work: Work,
  role: Named,
  columns: readonly Column[],
  twoIn: (names: Column, set: number) => string | false,
): void {
  const { table, seen } = work;
  const places = setsOf(work, role);
  const names = places.length > 0 && inRoles(work, columns, role);
  if (!names) return;
  const found = places.flatMap((at) => {
    const name = twoIn(names, at);
    return name ? { name, set: nameAt(table, at) } : [];
  });
  if (found.length === 0) return;
  const [own, sets] = [
    seen.roles[role].map((at) => nameAt(table, at)),
    found.map(({ set }) => set),
  ];
  const both = role === 'student' ? [...own, ...sets] : [...sets, ...own];
  const noun = role === 'student' ? role : 'question';
  throw askForColumn(
    role,
    `${quoted(found[0].name)} comes with more than one ${quoted(sets[0])}. Is that two ${noun}s?`,
    [
      { label: `Two ${noun}s`, change: { columns: { [role]: both } } },
      { label: `One ${noun}`, change: { columns: { [role]: own } } },
    ],
  );
}

const areSittings = ({ values }: Column): boolean => values.some((value) => says(value, 'sitting'));

/** As in a register, or on a question paper. */
const areSmallNumbers = (names: readonly string[]): boolean =>
  mostOf(names, (name) => /^\D*\d{1,2}(?!\d)/.test(name));

const isHeaded = ({ seen, table }: Work, role: Role, pattern: RegExp): boolean =>
  seen.roles[role].some((at) => pattern.test(headingKey(table.columns[at])));

/**
 * A name in two classes is likely two students' where nearly all are in one. So is a number that
 * each class has, if it gives answers to the same questions in both. `columns` hold every row.
 */
export function checkNamesakes(work: Work, columns: readonly Column[]): void {
  const { table, seen, options } = work;
  if (options.columns?.student || options.repeats) return;
  const asked = seen.roles.item.length > 0 ? 'item' : 'skill';
  const areIds = isHeaded(work, 'student', /id$|mail/);
  askIfTwo(work, 'student', columns, (student, at) => {
    const [heading, shared] = [table.columns[at], sharedNames(student, columns[at])];
    // A school counts beside a class that is itself shared.
    const isClass = seen.roles.group.some(
      (own) => own === at || (namesRole(heading, 'group') && !determines(student, columns[own])),
    );
    // A "year" or a "period" may as well be a time, so only a register's bare numbers raise a doubt.
    const mayBeClass =
      isClass ||
      (!areIds && shared.every((name) => /^\d+$/.test(name)) && !areSittings(columns[at]));
    const areTwo =
      shared.length > student.values.length / 4
        ? mayBeClass &&
          areSmallNumbers(shared) &&
          !headingKey(heading).startsWith('condition') &&
          !determines(inRoles(work, columns, 'student', asked) ?? student, columns[at])
        : isClass && !areIds;
    return areTwo && shared[0];
  });
}

/** Each quiz may have a question 1 of its own, unless its skills tell it apart, or a Q-matrix has it as one of the `tagged`. */
export function checkPapers(
  work: Work,
  columns: readonly Column[],
  tagged: readonly string[] = [],
): void {
  if (work.options.columns?.item || isHeaded(work, 'item', /id$/)) return;
  askIfTwo(work, 'item', columns, (item, at) => {
    const shared = sharedNames(item, columns[at]);
    return (
      areSmallNumbers(shared) &&
      !areSittings(columns[at]) &&
      !shared.some((name) => tagged.includes(name)) &&
      !determines(inRoles(work, columns, 'item', 'skill') ?? item, columns[at]) &&
      shared[0]
    );
  });
}
