/** From one row per student to one record per cell, row by row. */
import { gather, indices, where } from '../../indices.ts';
import { cellAt, Names, pickRows, type Column } from '../cells/column.ts';
import type { Records } from './records.ts';
import type { Skips } from './skips.ts';

/** A question's column, and the name of its item. */
export interface QuestionColumn {
  readonly at: number;
  readonly name: string;
  /** Its full marks, where they are known. */
  readonly outOf?: number;
}

export interface QuestionCells extends QuestionColumn {
  readonly score: Column;
  readonly skill?: string;
}

interface StudentRows extends Pick<Records, 'lines' | 'positions' | 'group' | 'skill' | 'order'> {
  /** Without it, students are numbered by row. */
  readonly student?: Column;
}

export function cellRecords(
  rows: StudentRows,
  cells: readonly QuestionCells[],
  skips: Skips,
): { records: Records; questions: QuestionColumn[] } {
  const { lines } = rows;
  const times = new Map<string, number>();
  const questions = cells.map(({ at, name, outOf }) => {
    const time = (times.get(name) ?? 0) + 1;
    times.set(name, time);
    return { at, name: time > 1 ? `${name} (${time})` : name, outOf: outOf || undefined };
  });
  const student = rows.student ?? {
    values: Array.from(rows.positions, (position) => `${position + 1}`),
    codes: indices(lines.length),
  };
  const kept = where(indices(lines.length), (row) => {
    if (cellAt(student, row) === '') skips.add('no student', lines[row]);
    return cellAt(student, row) !== '';
  });

  const scores = new Names();
  const recoded = cells.map(({ score }) => score.values.map((value) => scores.codeOf(value)));
  const width = cells.length;
  const [rowOf, questionOf, positions, scoreOf] = Array.from(
    { length: 4 },
    () => new Int32Array(kept.length * width),
  );
  kept.forEach((row, i) => {
    for (let j = 0, cell = i * width; j < width; j++, cell++) {
      rowOf[cell] = row;
      questionOf[cell] = j;
      positions[cell] = rows.positions[row] * width + j;
      scoreOf[cell] = recoded[j][cells[j].score.codes[row]];
    }
  });
  const byQuestion = (values: string[]): Column | undefined =>
    values.some(Boolean) ? { values, codes: questionOf } : undefined;
  const records = {
    lines: gather(lines, rowOf),
    positions,
    student: pickRows(student, rowOf),
    score: { values: scores.values, codes: scoreOf },
    item: byQuestion(questions.map(({ name }) => name)),
    outOf: byQuestion(questions.map(({ outOf }) => `${outOf ?? ''}`)),
    skill: rows.skill
      ? pickRows(rows.skill, rowOf)
      : byQuestion(cells.map(({ skill = '' }) => skill)),
    group: rows.group && pickRows(rows.group, rowOf),
    order: rows.order.map((column) => pickRows(column, rowOf)),
  };
  return { records, questions };
}
