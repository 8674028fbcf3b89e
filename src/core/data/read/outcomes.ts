/** Turns scores into right and wrong, and asks wherever that would mean guessing. */
import { InputError } from '../../text/errors.ts';
import { quoted, quotedList } from '../../text/wording.ts';
import { parseNumber } from './cells.ts';
import { cellAt, type Column } from './column.ts';
import { outcomeKey, parseMark, type Mark } from './marks.ts';
import { EVERY_QUESTION, type ReadOptions } from './options.ts';
import { judgeScores, type Score } from './pass-mark.ts';
import { OpenQuestion } from './question.ts';
import type { Records } from './records.ts';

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

function casesOf(
  columns: readonly Column[],
  rows: Int32Array,
): { cases: Case[]; caseOf: Int32Array } {
  const cases: Case[] = [];
  const size = columns.reduce((product, { values }) => product * values.length, 1);
  const table = size <= 1 << 22 ? new Int32Array(size) : undefined;
  const map = new Map<number, number>();
  const caseOf = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    let key = 0;
    for (const { values, codes } of columns) key = key * values.length + codes[rows[i]];
    let found = table ? table[key] : map.get(key);
    if (!found) {
      found = cases.push({ row: rows[i], rows: 0 });
      if (table) table[key] = found;
      else map.set(key, found);
    }
    cases[(caseOf[i] = found - 1)].rows++;
  }
  return { cases, caseOf };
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

/** Among scores such as 80, a T or an N is no truth value. */
function marksOf({ values }: Column): (Mark | undefined)[] {
  const marks = values.map(parseMark);
  const isScale = marks.filter((mark) => mark && mark.score > 1).length > 1;
  return marks.map((mark, code) => (isScale && /^[a-z]$/i.test(values[code]) ? undefined : mark));
}

/** `outcome` names the column of outcomes, where each question does not have its own. */
export function judgeBy(options: ReadOptions, outcome?: string): Judge {
  return (records, rows) => {
    const { score, item, outOf, lines } = records;
    const { rightValues, passMark, fullMarks = {} } = options;
    const given = new Map(Object.entries(fullMarks));
    const unknown = [...given.keys()].find(
      (name) => name !== EVERY_QUESTION && name !== outcome && !item?.values.includes(name),
    );
    if (unknown !== undefined) {
      throw new InputError(
        `There is no question ${quoted(unknown)} to give full marks. The questions are ${quotedList(item?.values ?? [outcome ?? ''], 12)}.`,
      );
    }
    const marks = marksOf(score);
    const isPlain =
      given.size === 0 &&
      !outOf &&
      marks.every((mark) => !mark || mark.score === 0 || mark.score === 1);
    const { cases, caseOf } = casesOf(
      [score, ...(isPlain ? [] : [item ?? [], outOf ?? []].flat())],
      rows,
    );
    const textOf = ({ row }: Case): string => cellAt(score, row);
    const columnOf = ({ row }: Case): string => outcome ?? (item ? cellAt(item, row) : '');
    const values = [...new Set(cases.map(textOf))];
    const right = new Set(rightValues?.map(outcomeKey));
    const isBlank = (text: string): boolean => options.blanks === 'wrong' && /^[-–—]?$/.test(text);
    const isScore = (one: Case): boolean => {
      const form = marks[score.codes[one.row]]?.form;
      return form !== undefined && (!rightValues || (passMark !== undefined && form !== 'verdict'));
    };

    const words = cases.filter((one) => !isScore(one) && !isBlank(textOf(one)));
    const wordTexts = [...new Set(words.map(textOf))];
    const wordRows = words.reduce((sum, one) => sum + one.rows, 0);
    const levels = new Set(cases.filter(isScore).map(({ row }) => marks[score.codes[row]]?.score));
    if (rightValues && values.length > 1 && !values.some((value) => right.has(outcomeKey(value)))) {
      throw askAboutWords(
        columnOf(cases[0]),
        values,
        values,
        `${quotedList(values)}, and never ${quotedList(rightValues)}`,
      );
    }
    if (
      !rightValues &&
      wordRows > 0 &&
      (wordRows > rows.length * MOST_UNREADABLE || (levels.size < 2 && wordRows > 2))
    ) {
      throw askAboutWords(
        columnOf(words[0]),
        levels.size > 2
          ? [...wordTexts, ...values].filter((value, i, all) => all.indexOf(value) === i)
          : values,
        wordTexts,
        `${quotedList(wordTexts)}, which could be right or wrong${levels.size === 0 && wordTexts.length > 2 ? '. If these are the responses that students chose, the file needs a key of the right ones' : ''}`,
      );
    }

    const scores = new Map<Case, Score>();
    for (const one of cases.filter(isScore)) {
      const mark = marks[score.codes[one.row]];
      const question = item ? cellAt(item, one.row) : columnOf(one);
      const stated = outOf ? parseNumber(cellAt(outOf, one.row)) : NaN;
      const full =
        mark?.outOf ||
        given.get(question) ||
        (stated > 0 ? stated : (given.get(outcome ?? '') ?? given.get(EVERY_QUESTION)));
      if (mark)
        scores.set(one, {
          ...mark,
          outOf: full ?? NaN,
          rows: one.rows,
          question,
          column: columnOf(one),
          text: textOf(one),
          line: lines[one.row],
        });
    }
    const hasBlanks = options.blanks === 'wrong' && values.some(isBlank);
    const { isRight, notices } = judgeScores([...scores.values()], options, hasBlanks);
    const verdicts = cases.map((one) => {
      const own = scores.get(one);
      if (own) return Number(isRight(own));
      return rightValues || isBlank(textOf(one))
        ? Number(right.has(outcomeKey(textOf(one))))
        : UNREADABLE;
    });
    const correctOf = new Uint8Array(lines.length);
    for (let i = 0; i < rows.length; i++) correctOf[rows[i]] = verdicts[caseOf[i]];
    return {
      correctOf,
      notices: [
        ...(rightValues
          ? [
              `${scores.size > 0 ? 'Of the words, only' : 'Only'} ${quotedList(rightValues)} counted as right.`,
            ]
          : []),
        ...notices,
      ],
    };
  };
}
