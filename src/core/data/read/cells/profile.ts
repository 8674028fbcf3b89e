/** What a column holds, going by its cells alone. */
import { tally } from '../../indices.ts';
import { isBlank } from './cells.ts';
import { Names, type Column } from './column.ts';
import { parseMark, type Mark } from './marks.ts';
import { looksLikeTime } from './times.ts';

export type Form = Mark['form'] | 'time' | 'text' | 'empty';

export interface Profile extends Column {
  /** Its position in the table. */
  readonly at: number;
  readonly heading: string;
  /** The form of most of its filled cells. */
  readonly form: Form;
  /** How many cells hold something, and how many different things they hold. */
  readonly filled: number;
  readonly distinct: number;
  /** For each of `values`, how many cells hold it. */
  readonly counts: Int32Array;
  /** For each of `values`, its score, or NaN. A fraction's is its share. */
  readonly scores: readonly number[];
  /** The different scores, ascending. */
  readonly levels: readonly number[];
}

export function formOf(text: string): Form {
  if (text === '0' || text === '1') return 'number';
  return parseMark(text)?.form ?? (looksLikeTime(text) ? 'time' : 'text');
}

export const isScored = (form: Form): boolean => !['time', 'text', 'empty'].includes(form);

export function scoreOf(text: string): number {
  const mark = parseMark(text);
  return mark?.form === 'fraction' ? mark.score / mark.outOf : (mark?.score ?? NaN);
}

/** A column's form is told from this many of its values. */
const MOST_VALUES = 60;

function commonestForm(values: readonly string[], counts: Int32Array, codes: number[]): Form {
  const cells = new Map<Form, number>();
  let [all, scored, words, numbers] = [0, 0, 0, 0];
  for (const code of codes) {
    // A dozen values that agree settle it.
    if (cells.size === 1 && words + numbers > 12) break;
    const form = formOf(values[code]);
    cells.set(form, (cells.get(form) ?? 0) + counts[code]);
    all += counts[code];
    if (isScored(form)) [scored, numbers] = [scored + counts[code], numbers + 1];
    else words++;
  }
  // A word or two, such as "ill", may fill much of a column of scores.
  const holdsScores = scored > all / 2 || (words <= 2 && (cells.get('number') ?? 0) >= all / 4);
  const ranked = [...cells].filter(([form]) => isScored(form) === holdsScores);
  return ranked.toSorted(([, m], [, n]) => n - m)[0]?.[0] ?? 'empty';
}

export function profileOf(
  { values, codes }: Column,
  at: number,
  heading: string,
  isAbsent: (text: string) => boolean,
): Profile {
  const counts = tally(codes, values.length);
  const held = (isEmpty: (text: string) => boolean, most = Infinity): number[] => {
    const found: number[] = [];
    for (let code = 0; code < values.length && found.length < most; code++) {
      if (counts[code] > 0 && !isEmpty(values[code])) found.push(code);
    }
    return found;
  };
  const form = commonestForm(values, counts, held(isAbsent, MOST_VALUES));
  // "Ex" and "None" mean no answer among scores, but may be anyone's name.
  const used = held(form === 'text' || form === 'time' ? isBlank : isAbsent);
  const scores = values.map(() => NaN);
  if (isScored(form)) for (const code of used) scores[code] = scoreOf(values[code]);
  const levels = [
    ...new Set(isScored(form) ? scores.filter((score) => !Number.isNaN(score)) : []),
  ].sort((x, y) => x - y);
  const filled = used.reduce((total, code) => total + counts[code], 0);
  return {
    at,
    heading,
    values,
    codes,
    counts,
    form,
    filled,
    distinct: used.length,
    scores,
    levels,
  };
}

/** The columns of a few rows. */
export function columnsOf(rows: readonly (readonly string[])[], width: number): Column[] {
  return Array.from({ length: width }, (_, c) => {
    const names = new Names();
    const codes = new Int32Array(rows.length);
    for (let row = 0; row < rows.length; row++) codes[row] = names.codeOf(rows[row][c] ?? '');
    return { values: names.values, codes };
  });
}

export const scoreAt = ({ scores, codes }: Profile, row: number): number => scores[codes[row]];
export const highest = ({ levels }: Profile): number => levels.at(-1) ?? NaN;

/** Whether it holds only 0s and 1s, or words for them. */
export const isRightOrWrong = ({ levels }: Profile): boolean =>
  levels.length > 0 && levels.every((level) => level === 0 || level === 1);

/** Whether every row has a value of its own. */
export const isUnique = ({ distinct, codes }: Profile): boolean => distinct === codes.length;

/** Whether it numbers the rows, though it may skip a few numbers or start again for each class. */
export function isSerial(column: Profile): boolean {
  const rows = column.codes.length;
  let steps = 0;
  for (let row = 1; row < rows; row++) {
    if (scoreAt(column, row) === scoreAt(column, row - 1) + 1) steps++;
  }
  return column.form === 'number' && rows > 2 && column.distinct > 2 && steps >= (rows - 1) * 0.8;
}

/** Whether its numbers name things: they are large, or padded with zeros, or one for each row. */
export function holdsIds(column: Profile): boolean {
  const { form, levels, values, distinct, filled } = column;
  if (form !== 'number' || !levels.every(Number.isInteger)) return false;
  const allDiffer = distinct === filled && filled >= 5;
  return (
    levels[0] >= 1000 ||
    (allDiffer && (levels[0] > 100 || values.some((value) => /^0\d/.test(value)))) ||
    isSerial(column)
  );
}

/** Whether rows that agree in `x` always agree in `y`, as an item's rows do in its skill. */
export function determines(x: Column, y: Column): boolean {
  const partner = new Int32Array(x.values.length).fill(-1);
  for (let row = 0; row < x.codes.length; row++) {
    const code = x.codes[row];
    if (partner[code] >= 0 && partner[code] !== y.codes[row]) return false;
    partner[code] = y.codes[row];
  }
  return true;
}

/** The share of rows whose cell passes the test. */
export function shareOf(
  { values, counts, codes }: Profile,
  test: (text: string) => boolean,
): number {
  return (
    values.reduce((sum, text, code) => sum + (test(text) ? counts[code] : 0), 0) / codes.length
  );
}

/** Whether text reads as a person's full name or address. */
export const looksPersonal = (text: string): boolean =>
  /^\p{Lu}[\p{L}'’.-]*,?(?: [\p{L}'’.-]+)* \p{Lu}[\p{L}'’.-]*$|^\S+@\S+\.\S+$/u.test(text);
