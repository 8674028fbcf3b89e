/** Columns that belong together: "Q1, Q2, Q3", or a group that repeats for each question. */
import { namesRole } from '../cells/headings.ts';
import { grouped } from '../cells/lists.ts';
import { marksInHeading } from '../cells/marks.ts';
import type { Profile } from '../cells/profile.ts';
import { unheaded } from '../table/table.ts';

/** What comes before a label's first number, such as "quiz" in "Quiz 2b". */
export function stemOf(label: string): string | undefined {
  const name = marksInHeading(label)?.name ?? label;
  return /^(\D*)\d/
    .exec(name.normalize('NFKC'))?.[1]
    .toLowerCase()
    .replace(/[\s._#-]+/g, '');
}

/** The columns whose headings are numbered as another's are. */
export function inSeries(columns: readonly Profile[]): Profile[] {
  const headings = columns.map(({ heading }) => heading);
  const parts = new Set(columns.filter((_, c) => isQuestionPart(headings, c)));
  const stems = grouped(columns, (column) => {
    if (parts.has(column)) return '';
    return column.heading === unheaded(column.at) ? undefined : stemOf(column.heading);
  });
  const members = new Set([...stems.values()].filter((series) => series.length > 1).flat());
  return columns.filter((column) => members.has(column));
}

/** A group has at most this many columns. */
const GROUP_WIDTH = 8;

/** Stands for the question's own name in a family's key. */
export const BASE = '…';

const isPartOf = (part: string, heading: string): boolean =>
  heading.length > part.length + 1 &&
  /\p{L}/u.test(part) &&
  ((heading.startsWith(part) && /^[^\p{L}\d]/u.test(heading.slice(part.length))) ||
    (heading.endsWith(part) && /[^\p{L}\d]$/u.test(heading.slice(0, -part.length))));

/** A part of a question, as in "2a", "2 (b)" or "4c(ii)". It captures the number. */
const PART = /^(\d*)[\s.(_-]*(?:\p{Ll}|[A-H]|[ivx]{2,4})[.)]?(?:\s?\([ivx]+\))?$/u;

/** After a question's first part, the others may leave out its number. */
function isQuestionPart(headings: readonly string[], at: number): boolean {
  const run = headings.slice(Math.max(0, at - GROUP_WIDTH), at + 1);
  return PART.test(run.findLast((heading) => PART.exec(heading)?.[1] !== '') ?? '');
}

/** A heading without what is particular to its question. */
function familyKey(headings: readonly string[], at: number): string {
  const heading = headings[at];
  if (isQuestionPart(headings, at)) return '#';
  const near = headings.slice(Math.max(0, at - 3), at + 4);
  if (near.some((other) => isPartOf(heading, other))) return BASE;
  const [base] = near
    .filter((other) => isPartOf(other, heading))
    .toSorted((x, y) => y.length - x.length);
  if (base !== undefined) return heading.replace(base, BASE);
  if (/\d/.test(heading)) return heading.replace(/\d+(?:[.,]\d+)?/g, '#');
  const [first, ...rest] = heading.split(/[ _]/);
  const shared = near.filter((other) => other.split(/[ _]/)[0] === first).length > 1;
  return shared && rest.length > 0 ? `${BASE} ${rest.at(-1)}` : heading;
}

/** A family is the columns that play one part in each repeating group, such as every "Points - …". */
export interface Family {
  readonly key: string;
  readonly members: readonly Profile[];
}

export function familiesIn(columns: readonly Profile[]): Family[] {
  const headings = columns.map(({ heading }) => marksInHeading(heading)?.name ?? heading);
  const families = grouped(columns, ({ heading, at }) =>
    heading === unheaded(at) ? undefined : familyKey(headings, at),
  );
  const isSpaced = (members: readonly Profile[]): boolean =>
    members.length > 1 && members.every(({ at }, k) => k === 0 || at > members[k - 1].at + 1);
  return [...families].flatMap(([key, members]) => (isSpaced(members) ? [{ key, members }] : []));
}

/** The member of `other` in the same group as each member of `family`. */
export function partners(family: Family, other: Family): (Profile | undefined)[] {
  const step = other.members[0].at < family.members[0].at ? -1 : 1;
  const own = new Set(family.members.map(({ at }) => at));
  const theirs = new Map(other.members.map((member) => [member.at, member]));
  return family.members.map(({ at }) => {
    for (let c = at + step; Math.abs(c - at) < GROUP_WIDTH && !own.has(c); c += step) {
      if (theirs.has(c)) return theirs.get(c);
    }
    return undefined;
  });
}

/** Whether most of a column's values are one word with different numbers, or small numbers alone. */
export function isNumbered({ values, distinct, form, levels }: Profile): boolean {
  if (form === 'number') return levels[0] <= 1;
  return [...grouped(values.slice(0, 1000), stemOf).values()].some(
    (series) => series.length > Math.min(distinct, 1000) / 2,
  );
}

/** Whether a label is a numbered student's, as "Pupil 3" and "s12" are. */
function namesPupil(label: string): boolean {
  const stem = stemOf(label) ?? '';
  return /^(?:[su]|stu)$/.test(stem) || namesRole(stem, 'student');
}

export const namesPupils = (column: Profile): boolean =>
  column.values.slice(0, 20).filter(namesPupil).length > Math.min(column.distinct, 20) / 2;
