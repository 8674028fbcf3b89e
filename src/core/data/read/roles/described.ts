/** What a gradebook says of its questions, in their headings and in rows above or below those. */
import { mostOf } from '../cells/lists.ts';
import { marksInHeading, parseFullMarks, type HeadingMarks } from '../cells/marks.ts';
import { highest, type Profile } from '../cells/profile.ts';
import { wordsRole, type OtherRow } from './row-labels.ts';
import { looksLikeDay, sortKeys } from '../cells/times.ts';
import { says } from '../cells/words.ts';
import type { Work } from './work.ts';

/** The cells of the first row in each role. */
export type Described = Partial<Record<OtherRow, readonly string[]>>;

function roleAbove(
  cells: readonly string[],
  scored: readonly Profile[],
  headings: readonly string[],
): OtherRow {
  const over = scored.map(({ at }) => cells[at] ?? '');
  const labels = cells
    .slice(0, scored[0]?.at ?? 0)
    .filter((cell, at) => cell && cell !== headings[at]);
  const [label = ''] = labels;
  if (labels.length > 1 || over.some((cell) => cell.endsWith(':'))) return 'note';
  const covers = mostOf(over, Boolean);
  if (covers && says(label, 'keyRow')) return 'key';
  const couldBeFullMarks = ({ at, levels }: Profile): boolean =>
    !cells[at] || (parseFullMarks(cells[at]) >= (levels.at(-2) ?? 0) && !looksLikeDay(cells[at]));
  if (covers && scored.every(couldBeFullMarks) && !says(label, 'summaryRow')) return 'fullMarks';
  const role = wordsRole(label, over);
  // Words over only a few questions are a title, unless their label is empty or names skills.
  return role === 'skill' && !covers && label !== '' && wordsRole(label, ['-']) !== 'skill'
    ? 'note'
    : role;
}

export function describedAbove(
  { table, options, seen }: Work,
  scored: readonly Profile[],
): Described {
  const described: Described = {};
  for (const { cells, line } of table.above) {
    const given = (['fullMarks', 'skill', 'key', 'skip'] as const).find((role) =>
      options.rows?.[role]?.includes(line),
    );
    const role = given ?? roleAbove(cells, scored, table.columns);
    if (role === 'note' || role === 'skip') continue;
    described[role] = cells;
    seen.rows.set(line, role);
  }
  return described;
}

/** Full marks in a heading count where its words say so, or where the scores agree with them. */
function inHeadings(columns: readonly Profile[]): Map<Profile, HeadingMarks> {
  const all = columns.flatMap((column) => {
    const marks = marksInHeading(column.heading);
    return marks ? [{ column, ...marks }] : [];
  });
  const hinted = all.filter(({ stated }) => !stated);
  const fits = mostOf(
    hinted,
    ({ column, outOf }) =>
      column.form !== 'number' || (highest(column) <= outOf * 1.2 && highest(column) > outOf / 2),
  );
  // As in "Quiz (1)", "Quiz (2)".
  const isNumbering =
    hinted.length > 1 &&
    hinted.every(({ name, outOf }, k) => name === hinted[0].name && outOf === hinted[0].outOf + k);
  const scoresAgree = fits && !isNumbering;
  return new Map(
    all.filter(({ stated }) => stated || scoresAgree).map((marks) => [marks.column, marks]),
  );
}

/** A column's name without its full marks, and those marks or NaN. A row of them comes first. */
export function statedMarks(
  columns: readonly Profile[],
  row?: readonly string[],
): (column: Profile) => { name: string; outOf: number } {
  const headed = inHeadings(columns);
  return (column) => {
    const [own, inRow] = [headed.get(column), parseFullMarks(row?.[column.at] ?? '')];
    const counts = own && (own.stated || !row || own.outOf === inRow);
    return counts
      ? { name: own.name, outOf: inRow || own.outOf }
      : { name: column.heading, outOf: inRow };
  };
}

/** Whether most questions have a date, and not all the same one. */
export function spanDays(dates: readonly string[]): boolean {
  const days = dates.filter(looksLikeDay).map((text) => text.replace(/[ T]\d\d?:.*/, ''));
  return days.length > dates.length / 2 && new Set(days).size > 1;
}

/** The questions in the order of their dates, unless the columns' own order may be that. */
export function byDate<T>(questions: readonly T[], dates: readonly string[]): readonly T[] {
  const readings = dates.every(Boolean) ? sortKeys(dates).readings : [];
  const rises = (keys: readonly number[]): boolean => keys.every((key, j) => !(key < keys[j - 1]));
  if (readings.length === 0 || readings.some(rises)) return questions;
  return [...questions.keys()]
    .sort((i, j) => readings[0][i] - readings[0][j])
    .map((j) => questions[j]);
}
