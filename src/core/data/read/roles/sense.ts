/** Under a heading such as "error", a 1 most likely marks a wrong answer. */
import { quoted } from '../../../text/wording.ts';
import { mostOf } from '../cells/lists.ts';
import { parseMark } from '../cells/marks.ts';
import type { Profile } from '../cells/profile.ts';
import { says } from '../cells/words.ts';
import type { ReadOptions, Role } from '../options/options.ts';
import { askForColumn } from '../options/question.ts';

/** "Q1 (errors)" and "result (1 = wrong)" do, but not "right/wrong" or "score (0 = wrong)". */
export const countsErrors = (heading: string): boolean =>
  [
    heading.replace(/\b0 ?=.*/, ''),
    heading.replace(/\(.*|\b0 ?=.*/, ''),
    /\b1 ?= ?(\p{L}+)/u.exec(heading)?.[1] ?? '',
  ].some((words) => says(words, 'wrong'));

/** `columns` hold the outcomes: a log's one, or a gradebook's questions. */
export function checkSense(columns: readonly Profile[], role: Role, options: ReadOptions): void {
  const isSettled = (options.rightValues ?? options.passMark) !== undefined;
  if (isSettled || !mostOf(columns, ({ heading }) => countsErrors(heading))) return;
  const values = [...new Set(columns.flatMap((column) => column.values))];
  if (values.some((value) => says(value, 'wrong'))) return;
  const [zeros, others] = [0, 1].map((sign) =>
    values.filter((value) => Math.sign(parseMark(value)?.score ?? NaN) === sign),
  );
  if (zeros.length === 0 || others.length === 0) return;
  const subject = columns.length > 1 ? 'Do columns such as' : 'Does column';
  throw askForColumn(role, `${subject} ${quoted(columns[0].heading)} mark the wrong answers?`, [
    { label: `Yes, ${quoted(zeros[0])} is right`, change: { rightValues: zeros } },
    { label: `No, ${quoted(zeros[0])} is wrong`, change: { rightValues: others } },
  ]);
}
