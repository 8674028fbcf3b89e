/** Which records are answers, and whether each was right. The rest go into the ledger. */
import { indices, where } from '../indices.ts';
import { quoted } from '../wording.ts';
import { isUnanswered, parseNumber } from './cells.ts';
import { cellAt, type Column } from './column.ts';
import type { Layout } from './layouts.ts';
import type { Mapping, ReadOptions } from './options.ts';
import { readOutcomes, UNREADABLE } from './outcomes.ts';
import type { Join } from './q-join.ts';
import { askForColumn } from './question.ts';
import type { Records } from './records.ts';
import { IN_CELLS, type Skips } from './skips.ts';

export interface Source {
  readonly records: Records;
  readonly layout: Layout;
  readonly mapping: Mapping;
  readonly options: ReadOptions;
  readonly skips: Skips;
}

export interface Screened {
  readonly kept: Int32Array;
  /** Indexed by record, as `kept` holds them. */
  readonly correctOf: Uint8Array;
  readonly notices: readonly string[];
}

/** A reason to skip, and the column whose values it is decided by. */
type Check = readonly [Column | undefined, (value: string, code: number) => string | false];

/** The records that pass every check. The rest go into the ledger under the first that they fail. */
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
  const { records, layout, mapping, skips } = source;
  const scoreRole = mapping.questions.length > 0 ? 'questions' : 'correct';
  if (records.lines.length > 0 && records.score.values.every(isUnanswered)) {
    throw askForColumn(
      scoreRole,
      `The outcome column ${quoted(mapping[scoreRole][0])} is empty, so there are no answers to read.`,
    );
  }
  const rows = screen(source, indices(records.lines.length), [
    [records.student, (name) => name === '' && 'no student'],
    [records.attempt, (attempt) => parseNumber(attempt) > 1 && 'not a first attempt'],
    [records.attempt, (attempt) => attempt === '' && 'not an attempt at a step'],
    [
      records.score,
      (score) => (isUnanswered(score) || parseNumber(score) === layout.unanswered) && 'no answer',
    ],
    [sets, (set) => set === '' && 'no skill'],
    [join && records.item, (_, j) => join?.rowOf[j] === -1 && 'item not in the Q-matrix'],
    [
      join && records.item,
      (_, j) => join?.q.skillsOf[join.rowOf[j]]?.length === 0 && 'no skill in the Q-matrix',
    ],
  ]);
  if (rows.length > 0) return rows;
  const reasons = skips.list().map((skip) => `${skip.reason}: ${skip.rows.toLocaleString('en')}`);
  const isEmpty = ({ values }: Column): boolean => !values.some(Boolean);
  const role = isEmpty(records.student) ? 'student' : isEmpty(sets) ? 'skill' : scoreRole;
  throw askForColumn(role, `Every row was skipped (${reasons.join('; ')}).`);
}

/** Beyond this many different unreadable outcomes, they share one line of the ledger. */
const MOST_QUOTED = 5;

/** `sets` holds each record's skills, unless `join` gives them. */
export function screenRecords(source: Source, sets: Column, join?: Join): Screened {
  const { records, layout, mapping, options } = source;
  const rows = usableRows(source, sets, join);
  const rule = { ...options, rightValues: options.rightValues ?? layout.rightValues };
  const { correct, notices } = readOutcomes(records, rows, rule, (row) =>
    layout.shape === 'student' && records.item ? cellAt(records.item, row) : mapping.correct[0],
  );
  const correctOf = new Uint8Array(records.lines.length);
  const unreadable = new Set<number>();
  for (let i = 0; i < rows.length; i++) {
    correctOf[rows[i]] = correct[i];
    if (correct[i] === UNREADABLE) unreadable.add(records.score.codes[rows[i]]);
  }
  const reason = (score: string, code: number): string | false =>
    unreadable.has(code) &&
    `unreadable outcome${unreadable.size > MOST_QUOTED ? '' : ` ${quoted(score)}`}`;
  return { kept: screen(source, rows, [[records.score, reason]]), correctOf, notices };
}
