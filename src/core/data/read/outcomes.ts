/** Turns scores into right and wrong, and asks wherever that would mean rounding. */
import { gather, where } from '../indices.ts';
import { quoted, quotedList } from '../wording.ts';
import { parseNumber, parseScore } from './cells.ts';
import { cellAt, pickRows, type Column } from './column.ts';
import { OpenQuestion } from './question.ts';
import type { Records } from './records.ts';

export const UNREADABLE = 2;

export interface Outcomes {
  /** For each of the rows that were given: 1, 0 or UNREADABLE. */
  readonly correct: Uint8Array;
  readonly notices: readonly string[];
}

interface Rule {
  readonly passMark?: number;
  readonly rightValues?: readonly string[];
}

/** Words that are not understood are skipped while they are rare, and asked about beyond this. */
const MOST_UNREADABLE = 0.1;
/** Keeps the error of a division from putting a score just under its pass mark. */
const ROUNDING = 1e-9;

function askForRightValues(column: string, values: readonly string[], fault: string): OpenQuestion {
  const message = `Column ${quoted(column)} holds ${fault}.`;
  return new OpenQuestion({ option: 'rightValues', column, values: values.slice(0, 30), message });
}

function byRightValues(
  { values, codes }: Column,
  rightValues: readonly string[],
  column: string,
): Outcomes {
  const keyOf = (value: string): string | number =>
    Number.isNaN(parseNumber(value)) ? value.trim().toLowerCase() : parseNumber(value);
  const right = new Set(rightValues.map(keyOf));
  const isRight = values.map((value) => Number(right.has(keyOf(value))));
  if (!isRight.includes(1) && new Set(values.map(keyOf)).size > 1) {
    throw askForRightValues(
      column,
      values,
      `${quotedList(values)}, and never ${quotedList(rightValues)}`,
    );
  }
  const notices = [`Only ${quotedList(rightValues)} counted as right.`];
  return { correct: new Uint8Array(gather(isRight, codes)), notices };
}

/** `columnOf` names the column that a record's score is in. */
export function readOutcomes(
  records: Records,
  rows: Int32Array,
  { passMark, rightValues }: Rule,
  columnOf: (row: number) => string,
): Outcomes {
  const cells = pickRows(records.score, rows);
  if (rightValues) return byRightValues(cells, rightValues, columnOf(rows[0]));
  const { values, codes } = cells;
  const parsed = values.map(parseScore);
  if (!records.outOf && passMark === undefined && parsed.every((s) => s === 0 || s === 1)) {
    return { correct: new Uint8Array(gather(parsed, codes)), notices: [] };
  }
  const scores = new Float64Array(rows.length).map((_, i) => parsed[codes[i]]);
  const unreadable = where(rows, (_, i) => Number.isNaN(scores[i]));
  if (unreadable.length > rows.length * MOST_UNREADABLE) {
    const words = quotedList(values.filter((_, i) => Number.isNaN(parsed[i])));
    throw askForRightValues(
      columnOf(unreadable[0]),
      values,
      `${words}, which could be right or wrong`,
    );
  }
  return byPassMark(records, rows, scores, passMark, columnOf);
}

/** Rescales `scores` in place. */
function byPassMark(
  records: Records,
  rows: Int32Array,
  scores: Float64Array,
  passMark: number | undefined,
  columnOf: (row: number) => string,
): Outcomes {
  const marks = records.outOf?.values.map(parseNumber) ?? [];
  const marksOf = (i: number): number => marks[records.outOf?.codes[rows[i]] ?? 0];
  const stated = marks.some((full) => full > 0);
  for (let i = 0; stated && i < scores.length; i++) if (marksOf(i) > 0) scores[i] /= marksOf(i);
  const notices: string[] = [];
  if (passMark === undefined) {
    if (!stated && scaleAllOrNothing(records, rows, scores)) {
      notices.push('Every score is either 0 or full marks, so full marks counted as right.');
    }
    const partial = scores.findIndex((s, i) =>
      marksOf(i) > 0 ? s > 0 && s < 1 - ROUNDING : s !== 0 && s !== 1 && !Number.isNaN(s),
    );
    if (partial >= 0) {
      throw askForPassMark(records, rows[partial], columnOf(rows[partial]), scores, stated);
    }
  } else {
    notices.push(
      `A score of ${passMark}${stated ? ' of the full marks' : ''} or more counted as right.`,
    );
  }
  const correct = new Uint8Array(rows.length).map((_, i) =>
    Number.isNaN(scores[i]) ? UNREADABLE : Number(scores[i] >= (passMark ?? 1) - ROUNDING),
  );
  return { correct, notices };
}

/**
 * Scores such as 0 and 100 leave no doubt, so they become 0 and 1. Each question may have its own
 * full marks, provided that some student has scored 0 on it or its marks are those of the rest.
 */
function scaleAllOrNothing({ item }: Records, rows: Int32Array, scores: Float64Array): boolean {
  const levels = new Set(scores.filter((score) => !Number.isNaN(score)));
  if (!levels.has(0) || [...levels].every((level) => level === 0 || level === 1)) return false;
  const questionOf = (i: number): number => (levels.size > 2 && item ? item.codes[rows[i]] : 0);
  const full = new Map<number, number>();
  const hasZero = new Set<number>();
  for (const [i, score] of scores.entries()) {
    if (score === 0) hasZero.add(questionOf(i));
    else if (Number.isNaN(score)) continue;
    else if (score < 1 || score !== (full.get(questionOf(i)) ?? score)) return false;
    else full.set(questionOf(i), score);
  }
  if (![...full.keys()].every((question) => hasZero.has(question))) return false;
  scores.forEach((score, i) => (scores[i] = Math.sign(score)));
  return true;
}

function askForPassMark(
  records: Records,
  row: number,
  column: string,
  scores: Float64Array,
  stated: boolean,
): OpenQuestion {
  const known = scores.filter((score) => !Number.isNaN(score));
  const lowest = stated ? 0 : known.reduce((x, y) => Math.min(x, y));
  const highest = stated ? 1 : known.reduce((x, y) => Math.max(x, y));
  const example = `${quoted(cellAt(records.score, row))} on line ${records.lines[row]}`;
  const scale = stated
    ? 'The pass mark is a share of the full marks, from 0 to 1.'
    : `Scores run from ${lowest} to ${highest}.`;
  const message = `Column ${quoted(column)} holds scores that are neither right nor wrong, such as ${example}. ${scale}`;
  return new OpenQuestion({ option: 'passMark', column, lowest, highest, message });
}
