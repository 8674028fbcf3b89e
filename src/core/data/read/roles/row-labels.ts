/** What a gradebook row's label and words say of it, before any of its numbers is looked at. */
import { isBlank } from '../cells/cells.ts';
import { cellAt } from '../cells/column.ts';
import { namesRole } from '../cells/headings.ts';
import { mostOf } from '../cells/lists.ts';
import { parseFullMarks } from '../cells/marks.ts';
import { formOf, holdsIds, isScored, type Profile } from '../cells/profile.ts';
import { looksLikeDay } from '../cells/times.ts';
import { says } from '../cells/words.ts';

export const OTHER_ROWS = ['fullMarks', 'skill', 'key', 'dates', 'summary', 'note'] as const;
export type OtherRow = (typeof OTHER_ROWS)[number];

export interface Grid {
  readonly lines: Int32Array;
  readonly columns: readonly Profile[];
  /** Those that may be questions. */
  readonly scored: readonly Profile[];
  readonly isAbsent: (text: string) => boolean;
}

/** Whether a row's label is like the students', or unlike them. It is unknown where all are single words. */
type Likeness = 'like' | 'unlike' | 'blank' | 'unknown';

export interface Labels {
  readonly textOf: (row: number) => string;
  readonly likeness: (row: number) => Likeness;
}

/** Whether a label has a number or an email address in it, as few but students' have. */
export const isId = (label: string): boolean => /[\d@]/.test(label);

function styleOf(label: string): 'blank' | 'id' | 'name' | 'phrase' | 'word' {
  if (isBlank(label)) return 'blank';
  if (isId(label)) return 'id';
  if (/^\P{Ll}.*[ ,\u3000]\P{Ll}\S*$/u.test(label)) return 'name';
  return /\s/.test(label) ? 'phrase' : 'word';
}

const MOST_LABELS = 200;
const MOST_CELLS = 100;

export function labelsOf({ columns, scored, lines }: Grid): Labels {
  const rows = lines.length;
  const isScore = new Set(scored);
  const facts = columns.filter((column) => !isScore.has(column) && column.filled > rows * 0.6);
  const labels = facts.filter(
    (column) =>
      (column.form === 'text' || holdsIds(column) || column.at === 0) &&
      column.distinct > Math.min(rows / 3, 50),
  );
  const usual = labels.map(({ values, codes }) => {
    const styles = Array.from(codes.subarray(0, MOST_LABELS), (code) => styleOf(values[code]));
    return [...new Set(styles)].find((style) => mostOf(styles, (other) => other === style));
  });
  const named = [...columns.filter(({ at }) => at < (scored[0]?.at ?? 0)), ...labels];
  const details = facts.filter((column) => !labels.includes(column));
  // Such as percentages under 0s and 1s.
  const isInOtherForm = (row: number): boolean =>
    mostOf(scored.slice(0, 8), (column) => {
      const form = formOf(cellAt(column, row));
      return isScored(form) && form !== column.form;
    });
  return {
    textOf(row) {
      const column = named.find((own) => cellAt(own, row));
      return column ? cellAt(column, row) : '';
    },
    likeness(row) {
      if (labels.length === 0) return 'like';
      const own = labels.map((column) => styleOf(cellAt(column, row)));
      const isUsual = (style: string): boolean => own.some((o, c) => o === style && usual[c] === o);
      if (own.every((style) => style === 'blank')) return 'blank';
      if (!isUsual('id') && isInOtherForm(row)) return 'unlike';
      if (isUsual('id') || isUsual('name')) return 'like';
      if (own.some((style, c) => usual[c] && style !== usual[c] && style !== 'name'))
        return 'unlike';
      if (own.length > 1) return 'like';
      if (details.length === 0) return 'unknown';
      return details.some((column) => cellAt(column, row) !== '') ? 'like' : 'unlike';
    },
  };
}

/** What a row of words or dates says of the questions whose `cells` it has. */
export function wordsRole(label: string, cells: readonly string[]): OtherRow {
  const filled = cells.filter(Boolean);
  const most = (test: (cell: string) => boolean): boolean =>
    filled.filter(test).length > Math.max(1, cells.length / 3, filled.length / 2);
  if (most(looksLikeDay)) return 'dates';
  if (most((cell) => formOf(cell) === 'text' && parseFullMarks(cell) > 0)) return 'fullMarks';
  if (filled.length > 0 && namesRole(label.replace(/:$/, ''), 'skill')) return 'skill';
  const kinds = new Set(filled).size;
  const areTopics =
    kinds > 1 && kinds < cells.length && filled.every((cell) => formOf(cell) === 'text');
  return areTopics && !says(label, 'notSkill') ? 'skill' : 'note';
}

/** Pupils' names that are also a row's usual label. */
const MAY_BE_NAME = /^(?:max\p{L}*(?<!maximum|maximal)|min|marks?|key)$/iu;

/** `isTop` says that no more than a few students stand above the row. */
export function roleByWords(
  grid: Grid,
  labels: Labels,
  row: number,
  isTop: boolean,
): OtherRow | undefined {
  const { scored, isAbsent } = grid;
  const [label, like] = [labels.textOf(row), labels.likeness(row)];
  if (like === 'unlike' || !MAY_BE_NAME.test(label)) {
    if (says(label, 'marksRow')) return 'fullMarks';
    if (says(label, 'summaryRow')) return 'summary';
  }
  if (isTop && says(label, 'keyRow')) return 'key';
  if ((isTop || like !== 'like') && namesRole(label.replace(/:$/, ''), 'skill')) return 'skill';
  if (like === 'like' && !isTop) return undefined;
  if (scored.filter(({ form }) => isScored(form)).length < scored.length / 2) return undefined;

  const cells = scored.slice(0, MOST_CELLS).map((column) => cellAt(column, row));
  const shares = cells.filter((_, j) => ['percent', 'fraction'].includes(scored[j].form));
  const isWholeNumber = (cell: string): boolean => /^\d+$/.test(cell);
  if (isTop && like === 'unlike' && shares.length > cells.length / 2 && shares.every(isWholeNumber))
    return 'fullMarks';
  if (cells.every(isWholeNumber)) return undefined;
  const filled = cells.filter((cell) => !isAbsent(cell));
  const words = cells.filter(
    (cell, j) =>
      !isAbsent(cell) &&
      (!isScored(formOf(cell)) || (scored[j].form !== 'fraction' && looksLikeDay(cell))),
  );
  if (words.length < filled.length / 2) return undefined;
  // A pupil who was ill for every question has one word throughout.
  if (like === 'like' && new Set(words).size < 2) return undefined;
  const role = isTop ? wordsRole(label, cells) : 'note';
  if (role !== 'note' || new Set(words).size > 1) return role;
  return like !== 'unknown' && !cells.some(Boolean) ? 'note' : undefined;
}
