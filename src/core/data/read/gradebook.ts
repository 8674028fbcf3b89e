/** Files with one row per student and one column per question. */
import { gather, indices, where } from '../indices.ts';
import { parseNumber } from './cells.ts';
import { cellAt, Names, pickRows, type Column } from './column.ts';
import { SUMMARY_ROW } from './layouts.ts';
import type { Mapping } from './options.ts';
import type { Records } from './records.ts';
import type { Skips } from './skips.ts';
import { positionsOf, type Table } from './table.ts';

/** First cell of a row that states each question's full marks. */
const FULL_MARKS_ROW =
  /^(?:points possible|out of|max(?:imum)? (?:score|points|marks?)|maximum):?$/i;

/** Full marks in a heading: "Q. 1 /2.00" or "Essay (5 pts)". It captures the name and the marks. */
const FULL_MARKS =
  /^(.*\S)\s*(?: \/\s*|[([]\s*(?:out of|max\.?|\/)\s*|[([](?=[\d.,]+\s*(?:pts?|points?|marks?)))(\d+(?:[.,]\d+)?)\s*(?:pts?|points?|marks?)?[)\]]?$/i;

/** Each question's name without its full marks, made distinct, and those marks if it states them. */
export function questionHeadings(
  table: Table,
  mapping: Mapping,
): { name: string; marks: string }[] {
  const seen = new Map<string, number>();
  return positionsOf(table, mapping.questions).map((at) => {
    const heading = table.columns[at];
    const [, name = heading, marks = ''] = FULL_MARKS.exec(heading) ?? [];
    const times = (seen.get(name) ?? 0) + 1;
    seen.set(name, times);
    return { name: times > 1 ? `${name} (${times})` : name, marks };
  });
}

interface StudentRows extends Pick<Records, 'lines' | 'positions' | 'group' | 'order'> {
  /** Without it, students are numbered by row. */
  readonly student?: Column;
  readonly questions: readonly Column[];
}

/** Turns one row per student into one record per cell, row by row. */
export function cellRecords(
  table: Table,
  mapping: Mapping,
  rows: StudentRows,
  skips: Skips,
): Records {
  const { lines, questions } = rows;
  const headings = questionHeadings(table, mapping);
  let marks = headings.map((heading) => heading.marks);
  const student = rows.student ?? {
    values: Array.from(rows.positions, (position) => `${position + 1}`),
    codes: indices(lines.length),
  };
  const kept = where(indices(lines.length), (row) => {
    const name = cellAt(student, row);
    const label = name || (table.sample[rows.positions[row]]?.[0] ?? '');
    if (FULL_MARKS_ROW.test(label)) {
      const stated = questions.map((column) => cellAt(column, row));
      marks = marks.map((earlier, j) => (parseNumber(stated[j]) > 0 ? stated[j] : earlier));
      skips.add('full marks, not a student', lines[row]);
    } else if (SUMMARY_ROW.test(label)) skips.add('summary row', lines[row]);
    else if (name === '') skips.add('no student', lines[row]);
    else return true;
    return false;
  });

  const scores = new Names();
  const recoded = questions.map((column) => column.values.map((value) => scores.codeOf(value)));
  const width = questions.length;
  const [rowOf, questionOf, positions, scoreOf] = Array.from(
    { length: 4 },
    () => new Int32Array(kept.length * width),
  );
  kept.forEach((row, i) => {
    for (let j = 0, cell = i * width; j < width; j++, cell++) {
      rowOf[cell] = row;
      questionOf[cell] = j;
      positions[cell] = rows.positions[row] * width + j;
      scoreOf[cell] = recoded[j][questions[j].codes[row]];
    }
  });
  return {
    lines: gather(lines, rowOf),
    positions,
    student: pickRows(student, rowOf),
    score: { values: scores.values, codes: scoreOf },
    item: { values: headings.map(({ name }) => name), codes: questionOf },
    outOf: marks.some(Boolean) ? { values: marks, codes: questionOf } : undefined,
    group: rows.group && pickRows(rows.group, rowOf),
    order: rows.order.map((column) => pickRows(column, rowOf)),
  };
}
