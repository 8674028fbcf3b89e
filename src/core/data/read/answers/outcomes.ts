/** Turns scores into right and wrong, and asks wherever that would mean guessing. */
import { sum } from 'simple-statistics';
import { InputError } from '../../../text/errors.ts';
import { quoted, quotedList } from '../../../text/wording.ts';
import { parseNumber } from '../cells/cells.ts';
import { cellAt, joinColumns, type Column } from '../cells/column.ts';
import { isDash, outcomeKey, parseMark, type Mark } from '../cells/marks.ts';
import { EVERY_QUESTION, type ReadOptions } from '../options/options.ts';
import { judgeScores, type Score } from './pass-mark.ts';
import { OpenQuestion } from '../options/question.ts';
import type { Records } from '../table/records.ts';

export const UNREADABLE = 2;

export interface Outcomes {
  /** For each record: 1, 0 or UNREADABLE. Only those of the given rows are set. */
  readonly correctOf: Uint8Array;
  readonly notices: readonly string[];
}

/** Decides the outcomes of these records. */
export type Judge = (records: Records, rows: Int32Array) => Outcomes;

/** The rows that share a question, its full marks and a cell's text, which are judged once. */
interface Case {
  readonly row: number;
  rows: number;
}

/** `caseOf` gives the index of a row's case. */
function casesOf(
  columns: readonly Column[],
  rows: Int32Array,
): { cases: Case[]; caseOf: (row: number) => number } {
  const { codes, values } = columns.reduce((x, y) => joinColumns(x, y, (a, b) => `${a}\0${b}`));
  const cases: Case[] = [];
  const caseAt = new Int32Array(values.length).fill(-1);
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (caseAt[code] < 0) caseAt[code] = cases.push({ row: rows[i], rows: 0 }) - 1;
    cases[caseAt[code]].rows++;
  }
  return { cases, caseOf: (row) => caseAt[codes[row]] };
}

/** Unknown words are skipped while they are rare, and asked about beyond this share. */
const MOST_UNREADABLE = 0.1;

function askAboutWords(
  column: string,
  values: readonly string[],
  words: readonly string[],
  fault: string,
): OpenQuestion {
  // Among scores, a word or two most likely stands for an absence.
  const answers =
    words.length <= 3 && words.length < values.length - 1
      ? [{ label: 'No answer', change: { unanswered: [...words] } }]
      : undefined;
  const message = `Column ${quoted(column)} holds ${fault}.`;
  return new OpenQuestion({
    option: 'rightValues',
    column,
    values: values.slice(0, 30),
    message,
    answers,
  });
}

/** A case as the file has it. It has a `mark` only if it is to be judged as a score. */
interface Outcome extends Case {
  readonly text: string;
  readonly column: string;
  readonly mark?: Mark;
}

const textsOf = (outcomes: readonly Outcome[]): string[] => [
  ...new Set(outcomes.map(({ text }) => text)),
];

/** Asks where too many outcomes are words that could be right or wrong. */
function checkWords(all: readonly Outcome[], words: readonly Outcome[], rows: number): void {
  const wordRows = sum(words.map((word) => word.rows));
  const levels = new Set(all.flatMap(({ mark }) => mark?.score ?? [])).size;
  if (wordRows <= rows * MOST_UNREADABLE && (levels > 1 || wordRows <= 2)) return;
  const texts = textsOf(words);
  const advice =
    levels === 0 && texts.length > 2
      ? '. If these are the responses that students chose, the file needs a key of the right ones'
      : '';
  const fault = `${quotedList(texts)}, which could be right or wrong${advice}`;
  throw askAboutWords(
    words[0].column,
    textsOf(levels > 2 ? [...words, ...all] : all),
    texts,
    fault,
  );
}

/** The full marks that the user gave, by question. */
function givenMarks(
  { fullMarks = {} }: ReadOptions,
  item?: Column,
  outcome?: string,
): Map<string, number> {
  const unknown = Object.keys(fullMarks).find(
    (name) => name !== EVERY_QUESTION && name !== outcome && !item?.values.includes(name),
  );
  if (unknown === undefined) return new Map(Object.entries(fullMarks));
  throw new InputError(
    `There is no question ${quoted(unknown)} to give full marks. The questions are ${quotedList(item?.values ?? [outcome ?? ''], 12)}.`,
  );
}

/** Among scores such as 80, a T or an N is no truth value. */
function marksOf({ values }: Column): (Mark | undefined)[] {
  const marks = values.map(parseMark);
  const isScale = marks.filter((mark) => mark && mark.score > 1).length > 1;
  return marks.map((mark, code) => (isScale && /^[a-z]$/i.test(values[code]) ? undefined : mark));
}

/** `outcome` names the column of outcomes, where each question does not have its own. */
export function judgeBy(options: ReadOptions, outcome?: string): Judge {
  const { rightValues, passMark } = options;
  const right = new Set(rightValues?.map(outcomeKey));
  const isWrongBlank = (text: string): boolean => options.blanks === 'wrong' && isDash(text);
  const isScore = (mark?: Mark): boolean =>
    !rightValues || (passMark !== undefined && mark?.form !== 'verdict');

  return ({ score, item, outOf, lines }, rows) => {
    const given = givenMarks(options, item, outcome);
    const marks = marksOf(score);
    // A 0 or a 1 means the same on every question.
    const isBinary =
      given.size === 0 &&
      !outOf &&
      marks.every((mark) => !mark || mark.score === 0 || mark.score === 1);
    const { cases, caseOf } = casesOf(
      [score, ...(isBinary ? [] : [item ?? [], outOf ?? []].flat())],
      rows,
    );
    const outcomes = cases.map(({ row, rows: count }): Outcome => {
      const mark = marks[score.codes[row]];
      const column = outcome ?? (item ? cellAt(item, row) : '');
      return {
        row,
        rows: count,
        text: cellAt(score, row),
        column,
        mark: isScore(mark) ? mark : undefined,
      };
    });
    const values = textsOf(outcomes);
    if (!rightValues) {
      checkWords(
        outcomes,
        outcomes.filter(({ mark, text }) => !mark && !isWrongBlank(text)),
        rows.length,
      );
    } else if (values.length > 1 && !values.some((value) => right.has(outcomeKey(value)))) {
      const fault = `${quotedList(values)}, and never ${quotedList(rightValues)}`;
      throw askAboutWords(outcomes[0].column, values, values, fault);
    }

    const scores = outcomes.map(({ mark, row, ...rest }): Score | undefined => {
      const question = item ? cellAt(item, row) : rest.column;
      const stated = outOf ? parseNumber(cellAt(outOf, row)) : NaN;
      const usual = stated > 0 ? stated : (given.get(outcome ?? '') ?? given.get(EVERY_QUESTION));
      const full = mark?.outOf || given.get(question) || usual || NaN;
      return mark && { ...mark, ...rest, outOf: full, question, line: lines[row] };
    });
    const scored = scores.filter((own) => own !== undefined);
    const { isRight, notices } = judgeScores(scored, options, values.some(isWrongBlank));
    const verdicts = outcomes.map(({ text }, c) => {
      if (scores[c]) return Number(isRight(scores[c]));
      return rightValues || isWrongBlank(text) ? Number(right.has(outcomeKey(text))) : UNREADABLE;
    });
    const correctOf = new Uint8Array(lines.length);
    for (let i = 0; i < rows.length; i++) correctOf[rows[i]] = verdicts[caseOf(rows[i])];
    if (!rightValues) return { correctOf, notices };
    const only = scored.length > 0 ? 'Of the words, only' : 'Only';
    return {
      correctOf,
      notices: [`${only} ${quotedList(rightValues)} counted as right.`, ...notices],
    };
  };
}
