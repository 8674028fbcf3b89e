/** A sheet may hold a second table, beside the first or under it. Read as one, they would be wrong. */
import { quoted } from '../../../text/wording.ts';
import { cellAt, sameCells } from '../cells/column.ts';
import type { Profile } from '../cells/profile.ts';
import { OpenQuestion } from '../options/question.ts';
import { unheaded } from '../table/table.ts';
import type { Grid, OtherRow } from './row-labels.ts';

const ADVICE = 'Put all the answers in one table, with a row for each student.';
const FIRST_ALONE = 'To read the first table alone';

/** Students under a second header, whose questions are not the first one's. */
export function checkBelow({ lines, scored }: Grid, others: ReadonlyMap<number, OtherRow>): void {
  for (const [row, role] of others) {
    const cells = scored.filter(
      (column) => cellAt(column, row) && cellAt(column, row) !== column.heading,
    );
    const headings = new Set(cells.map((column) => cellAt(column, row))).size;
    const isBetween =
      row > 2 && !others.has(row - 2) && row + 2 < lines.length && !others.has(row + 2);
    if (role !== 'note' || !isBetween || headings < Math.max(2, scored.length * 0.75)) continue;
    throw new OpenQuestion({
      option: 'rows',
      line: lines[row],
      message: `Line ${lines[row]} seems to begin a second table, with other questions. ${ADVICE}`,
      answers: [
        { label: FIRST_ALONE, change: { rows: { skip: [...lines.subarray(row)] } } },
        { label: 'If its questions are the same', change: { rows: { skip: [lines[row]] } } },
      ],
    });
  }
}

/** A second column of names, under the same heading, with questions of its own. */
export function checkBeside(
  first: Profile,
  free: readonly Profile[],
  questions: readonly Profile[],
  width: number,
): void {
  const second = free.find(
    (column) =>
      column.heading === first.heading &&
      !sameCells(column, first) &&
      questions.some(({ at }) => at > column.at) &&
      questions.some(({ at }) => at < column.at),
  );
  if (!second) return;
  const skipColumns = Array.from({ length: width - second.at }, (_, c) => unheaded(second.at + c));
  throw new OpenQuestion({
    option: 'layout',
    message: `Column ${second.at + 1}, ${quoted(second.heading)}, seems to begin a second table. ${ADVICE}`,
    answers: [{ label: FIRST_ALONE, change: { skipColumns } }],
  });
}
