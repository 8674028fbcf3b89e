/** Which records are answers, and whether each was right. The rest are counted as skipped. */
import { InputError } from '../../../text/errors.ts';
import { gather, indices, where } from '../../indices.ts';
import { quoted } from '../../../text/wording.ts';
import { isUnanswered, parseNumber } from '../cells/cells.ts';
import type { Column } from '../cells/column.ts';
import type { Layout } from '../options/layouts.ts';
import { isDash } from '../cells/marks.ts';
import type { Mapping, ReadOptions } from '../options/options.ts';
import { UNREADABLE, type Judge } from './outcomes.ts';
import type { Join } from '../q-matrix/join.ts';
import { askForColumn, OpenQuestion } from '../options/question.ts';
import type { Records } from '../table/records.ts';
import { IN_CELLS, type Skips } from '../table/skips.ts';

export interface Source {
  readonly records: Records;
  readonly layout: Layout;
  readonly mapping: Mapping;
  readonly options: ReadOptions;
  readonly isAbsent: (text: string) => boolean;
  readonly judge: Judge;
  readonly skips: Skips;
}

interface Screened {
  readonly kept: Int32Array;
  /** Indexed by record, as `kept` holds them. */
  readonly correctOf: Uint8Array;
  readonly notices: readonly string[];
}

/** The skill set of a record whose skills were all left out. No skill's name is a space. */
export const LEFT_OUT_SKILLS = ' ';

/** A reason to skip, and the column whose values it is decided by. */
type Check = readonly [Column | undefined, (value: string, code: number) => string | false];

/** The records that pass every check. The rest are skipped, under the first that they fail. */
function screen(
  { records, layout, skips }: Source,
  rows: Int32Array,
  checks: readonly Check[],
): Int32Array {
  const unit = layout.shape === 'student' ? IN_CELLS : '';
  const verdicts = checks.flatMap(([column, reasonFor]) => {
    const reasons = column?.values.map(reasonFor) ?? [];
    return column && reasons.some(Boolean) ? [{ codes: column.codes, reasons }] : [];
  });
  if (verdicts.length === 0) return rows;
  return where(rows, (row) => {
    for (const { codes, reasons } of verdicts) {
      const reason = reasons[codes[row]];
      if (!reason) continue;
      skips.add(reason + unit, records.lines[row]);
      return false;
    }
    return true;
  });
}

function usableRows(source: Source, sets: Column, join?: Join): Int32Array {
  const { records, mapping, options, skips, isAbsent } = source;
  const scoreRole = mapping.questions.length > 0 ? 'questions' : 'correct';
  if (records.lines.length > 0 && records.score.values.every(isUnanswered)) {
    throw askForColumn(
      scoreRole,
      `The outcome column ${quoted(mapping[scoreRole][0])} is empty, so there are no answers to read.`,
    );
  }
  const leftOut = new Set(options.skipStudents);
  const unknown = [...leftOut].find((name) => !records.student.values.includes(name));
  if (unknown !== undefined)
    throw new InputError(`There is no student ${quoted(unknown)} to leave out.`);
  const skillsOf = (j: number): readonly number[] | undefined => join?.q.skillsOf[join.rowOf[j]];
  // Unless the table had rows to skip, the positions already count 0, 1, 2, …
  const { positions } = records;
  const all = positions.at(-1) === positions.length - 1 ? positions : indices(positions.length);
  const rows = screen(source, all, [
    [
      records.student,
      (name) => (name === '' ? 'no student' : leftOut.has(name) && 'student left out by you'),
    ],
    [records.skip, (reason) => reason],
    [records.attempt, (attempt) => parseNumber(attempt) > 1 && 'not a first attempt'],
    [records.attempt, (attempt) => attempt === '' && 'not an attempt at a step'],
    [
      records.score,
      (score) => isAbsent(score) && !(options.blanks === 'wrong' && isDash(score)) && 'no answer',
    ],
    [
      join ? undefined : sets,
      (set) => (set === '' ? 'no skill' : set === LEFT_OUT_SKILLS && 'skill left out by you'),
    ],
    [join && records.item, (_, j) => join?.rowOf[j] === -1 && 'item not in the Q-matrix'],
    [
      join && records.item,
      (_, j) =>
        skillsOf(j)?.length === 0 &&
        (join?.emptied?.has(join.rowOf[j]) ? 'skill left out by you' : 'no skill in the Q-matrix'),
    ],
  ]);
  if (rows.length > 0) return rows;
  const reasons = skips.list().map((skip) => `${skip.reason}: ${skip.rows.toLocaleString('en')}`);
  const isEmpty = ({ values }: Column): boolean => !values.some(Boolean);
  const role = isEmpty(records.student) ? 'student' : isEmpty(sets) ? 'skill' : scoreRole;
  const none =
    role === 'skill'
      ? [{ label: 'To read it without skills', change: { columns: { skill: [] } } }]
      : undefined;
  throw askForColumn(role, `Every row was skipped (${reasons.join('; ')}).`, none);
}

/** Some sheets tick what is right and leave the rest empty. */
function checkBlanks(
  { records, options, mapping }: Source,
  rows: Int32Array,
  correctOf: Uint8Array,
): void {
  const { score, lines } = records;
  const isBlank = score.values.map(isDash);
  if (options.blanks || !isBlank.includes(true) || rows.some((row) => correctOf[row] === 0)) return;
  const blanks = where(indices(lines.length), (row) => isBlank[score.codes[row]]);
  if (blanks.length < Math.max(3, rows.length / 20)) return;
  const place = mapping.correct.length > 0 ? ` of column ${quoted(mapping.correct[0])}` : '';
  throw new OpenQuestion({
    option: 'blanks',
    message: `Every answer is right, and the other cells${place} are empty or hold a dash, as on line ${lines[blanks[0]]}. Are those wrong answers?`,
    answers: [
      { label: 'Wrong answers', change: { blanks: 'wrong' } },
      { label: 'No answers', change: { blanks: 'unanswered' } },
    ],
  });
}

/** Beyond this many different unreadable outcomes, they are skipped under one reason. */
const MOST_QUOTED = 5;

/** `sets` holds each record's skills, unless `join` gives them. */
export function screenRecords(source: Source, sets: Column, join?: Join): Screened {
  const { records, judge } = source;
  const rows = usableRows(source, sets, join);
  const { correctOf, notices } = judge(records, rows);
  checkBlanks(source, rows, correctOf);
  const lost = correctOf.includes(UNREADABLE)
    ? where(rows, (row) => correctOf[row] === UNREADABLE)
    : rows.subarray(0, 0);
  const unreadable = new Set(gather(records.score.codes, lost));
  const reason = (score: string, code: number): string | false =>
    unreadable.has(code) &&
    `unreadable outcome${unreadable.size > MOST_QUOTED ? '' : ` ${quoted(score)}`}`;
  return { kept: screen(source, rows, [[records.score, reason]]), correctOf, notices };
}
