/** The layout of deep knowledge tracing data sets: a length, then skills, then answers. */
import { InputError } from '../../errors.ts';
import { parseNumber } from './cells.ts';
import { extent, type Row, type Rows } from './rows.ts';

export const THREE_LINE_COLUMNS = ['student', 'skill', 'correct'];

function statedLength(cells: readonly string[]): number {
  const length = extent(cells) === 1 ? parseNumber(cells[0].trim()) : NaN;
  return Number.isInteger(length) ? length : NaN;
}

/** The line on which the first student begins, if these rows are in the layout. */
export function threeLineStart(head: readonly Row[]): number | undefined {
  const first = head.slice(0, 10).findIndex(({ cells }) => statedLength(cells) > 0);
  if (first < 0 || first + 2 >= head.length) return undefined;
  const block = head.slice(first, first + 3);
  const lengths = block.slice(1).map(({ cells }) => extent(cells));
  return lengths.includes(statedLength(block[0].cells)) ? head[first].line : undefined;
}

/** The same answers, one to a row. Students are numbered in the file's order. */
export function threeLineRows(rows: Rows, start: number): Rows {
  return (visit) => {
    let [student, length, lastLine] = [0, 0, start];
    let skills: string[] | undefined;
    let stopped = false;
    rows((cells, line, fraction) => {
      if (line < start) return undefined;
      lastLine = line;
      if (length === 0) {
        length = statedLength(cells);
        student++;
        if (length >= 0) return undefined;
        throw new InputError(`Line ${line} should hold only the number of a student's answers.`);
      }
      if (extent(cells) !== length) {
        throw new InputError(
          `Line ${line} has ${extent(cells)} values, where ${length} are stated.`,
        );
      }
      if (skills) {
        const name = `${student}`;
        stopped = skills.some(
          (skill, i) => visit([name, skill, cells[i]], line, fraction) === 'stop',
        );
        length = 0;
      }
      skills = skills ? undefined : cells.slice(0, length);
      return stopped ? 'stop' : undefined;
    });
    if (length > 0) throw new InputError(`The file ends at line ${lastLine}, inside a student.`);
  };
}
