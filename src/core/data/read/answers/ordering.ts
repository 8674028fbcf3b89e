/** Puts each student's answers in time order. Ties keep the file's order. */
import { tally, where } from '../../indices.ts';
import { count, quoted, quotedList } from '../../../text/wording.ts';
import { headingKey, isBlank } from '../cells/cells.ts';
import type { Column } from '../cells/column.ts';
import { COUNTERS } from '../cells/headings.ts';
import type { ReadOptions } from '../options/options.ts';
import { askForColumn, OpenQuestion, type Answer } from '../options/question.ts';
import { sortKeys, type DateOrder } from '../cells/times.ts';

/** The answers to be ordered. Every column has one cell for each. */
export interface Unordered {
  readonly lines: Int32Array;
  readonly student: Column;
  readonly item: Int32Array;
  readonly order: readonly Column[];
  readonly orderNames: readonly string[];
}

export interface Ordered {
  /** The answers' positions, student by student and in time order. */
  readonly sequence: Int32Array;
  readonly start: Int32Array;
  /** How they were ordered, in a sentence. */
  readonly description: string;
  readonly notices: readonly string[];
}

const FILE_ORDER: Answer = { label: 'Keep the file’s order', change: { columns: { order: [] } } };

/** A counting sort, which keeps the file's order within each student. */
function byStudent({ values, codes }: Column): Pick<Ordered, 'sequence' | 'start'> {
  const start = new Int32Array(values.length + 1);
  tally(codes, values.length).forEach((answers, n) => (start[n + 1] = start[n] + answers));
  const next = start.slice();
  const sequence = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) sequence[next[codes[i]]++] = i;
  return { sequence, start };
}

const located = ({ values, codes }: Column, code: number, lines: Int32Array): string =>
  `${quoted(values[code])} on line ${lines[codes.indexOf(code)]}`;

function readingsOf(
  column: Column,
  name: string,
  lines: Int32Array,
  given?: DateOrder,
): number[][] {
  const { readings, misfit } = sortKeys(column.values, given);
  if (readings.length > 0) return readings;
  throw askForColumn(
    'order',
    `Column ${quoted(name)} cannot order the answers: ${located(column, misfit, lines)} is not a number, date or time like those above it.`,
    [FILE_ORDER],
  );
}

/** Each answer's key. One without a time takes that of the student's answer before it in the file. */
function keysOf(column: Column, reading: readonly number[], student: Column): Float64Array {
  const last = new Float64Array(student.values.length).fill(-Number.MAX_VALUE);
  const keys = new Float64Array(column.codes.length);
  for (let i = 0; i < keys.length; i++) {
    const key = reading[column.codes[i]];
    if (!Number.isNaN(key)) last[student.codes[i]] = key;
    keys[i] = last[student.codes[i]];
  }
  return keys;
}

function sortWithin(
  grouped: Pick<Ordered, 'sequence' | 'start'>,
  keys: readonly Float64Array[],
): Int32Array {
  const compare = (i: number, j: number): number => {
    for (const key of keys) if (key[i] !== key[j]) return key[i] < key[j] ? -1 : 1;
    return i - j;
  };
  const sequence = grouped.sequence.slice();
  for (let n = 0; n + 1 < grouped.start.length; n++) {
    const own = sequence.subarray(grouped.start[n], grouped.start[n + 1]);
    if (own.some((answer, t) => t > 0 && compare(own[t - 1], answer) > 0)) own.sort(compare);
  }
  return sequence;
}

/** Whether the keys never fall, for any one student on any one item. */
function risesWithinItems({ student, item }: Unordered, keys: Float64Array): boolean {
  const last = new Map<number, number>();
  return keys.every((key, i) => {
    const pair = item[i] * student.values.length + student.codes[i];
    const before = last.get(pair) ?? -Infinity;
    last.set(pair, key);
    return key >= before;
  });
}

/** Small numbers that are fractional or repeat for a student may well be seconds spent. */
function looksLikeDurations(
  { student }: Unordered,
  keys: Float64Array,
  sequence: Int32Array,
): boolean {
  const repeats = (i: number, t: number): boolean =>
    t > 0 &&
    keys[i] === keys[sequence[t - 1]] &&
    student.codes[i] === student.codes[sequence[t - 1]];
  return (
    keys.some((key) => key >= 0 && key < 10_000) &&
    (!keys.every(Number.isInteger) || sequence.some(repeats))
  );
}

export function orderAnswers(answers: Unordered, { dateOrder, columns }: ReadOptions): Ordered {
  const { student, order, orderNames, lines } = answers;
  const grouped = byStudent(student);
  const inFileOrder = (why: string): Ordered => ({
    ...grouped,
    description: `In the file's order${why}.`,
    notices: [],
  });
  if (order.length === 0) return inFileOrder('');
  const by = quotedList(orderNames);
  if (order.every(({ values }) => values.length === 1))
    return inFileOrder(`, since ${by} never changes`);

  const options = order.map((column, c) => readingsOf(column, orderNames[c], lines, dateOrder));
  const keysUnder = (choice: number): Float64Array[] =>
    order.map((column, c) => keysOf(column, options[c].at(choice) ?? [], student));
  const keys = keysUnder(0);
  const heading = !columns?.order && order.length === 1 ? headingKey(orderNames[0]) : '';
  if (COUNTERS.test(heading) && risesWithinItems(answers, keys[0]))
    return inFileOrder(`, which agrees with ${by}`);

  const sequence = sortWithin(grouped, keys);
  const ambiguous = options.findIndex((list) => list.length > 1);
  if (ambiguous >= 0 && sortWithin(grouped, keysUnder(-1)).some((i, t) => i !== sequence[t])) {
    throw askForDateOrder(order[ambiguous], orderNames[ambiguous], options[ambiguous], lines);
  }
  const moved = where(sequence, (i, t) => i !== grouped.sequence[t]).length;
  if (moved > 0 && heading === 'time' && looksLikeDurations(answers, keys[0], sequence)) {
    throw askForColumn(
      'order',
      `Column ${by} may hold how long each answer took, and not when it was given, so it is not used until you say so.`,
      [
        FILE_ORDER,
        { label: 'Order by this column', change: { columns: { order: [...orderNames] } } },
      ],
    );
  }
  const blank = order[0].values.map(isBlank);
  const untimed = where(order[0].codes, (code) => blank[code]).length;
  return {
    sequence,
    start: grouped.start,
    description: `By ${by}, ${moved > 0 ? `which moved ${count(moved, 'answer')}` : 'as the file already was'}.`,
    notices:
      untimed > 0
        ? [
            `${count(untimed, 'answer')} without ${quoted(orderNames[0])} stayed after the student's answer before it in the file.`,
          ]
        : [],
  };
}

function askForDateOrder(
  column: Column,
  name: string,
  [dmy, mdy]: number[][],
  lines: Int32Array,
): OpenQuestion {
  const code = dmy.findIndex((key, i) => Math.abs(key - mdy[i]) > 0);
  const message = `In column ${quoted(name)}, ${located(column, code, lines)} could have the day or the month first, and that changes the order of the answers.`;
  return new OpenQuestion({
    option: 'dateOrder',
    column: name,
    message,
    answers: [
      { label: 'Day first', change: { dateOrder: 'dmy' } },
      { label: 'Month first', change: { dateOrder: 'mdy' } },
    ],
  });
}
