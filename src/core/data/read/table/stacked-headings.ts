/** Headings that take more than one row. */
import { naturalOrder } from '../../../text/wording.ts';
import { namesRole } from '../cells/headings.ts';
import { grouped } from '../cells/lists.ts';
import { says } from '../cells/words.ts';
import { extent, type Row } from '../sheet/rows.ts';

/** Each cell, or else the nearest one to its left, as merged cells are meant. */
export function fillRight(cells: readonly string[], width: number): string[] {
  let last = '';
  return Array.from({ length: width }, (_, c) => (last = cells[c] || last));
}

/** Whether the upper row's cells each span several of the lower row's headings. */
export function areTwoRowHeader(upper?: Row, lower?: Row): boolean {
  if (!upper || !lower || upper.cells.some((cell) => cell.endsWith(':'))) return false;
  const under = lower.cells.filter((cell, c) => cell && !upper.cells[c]);
  const spans = lower.cells.filter((cell, c) => cell && upper.cells[c] && !upper.cells[c + 1]);
  const sharesLabel = !lower.cells[0] || !upper.cells[0] || lower.cells[0] === upper.cells[0];
  return sharesLabel && spans.length > 1 && under.length > 1;
}

/** One heading from two rows, such as "Quiz 1" over "Score" and "Max". */
export function joinHeadings(upper: Row, lower: Row): string[] {
  const spans = fillRight(upper.cells, lower.cells.length);
  const repeats = (cell: string): boolean =>
    lower.cells.indexOf(cell) !== lower.cells.lastIndexOf(cell);
  const joins = lower.cells.some((cell) => cell && repeats(cell));
  return lower.cells.map((cell, c) => {
    const joined = joins && spans[c] !== cell && (upper.cells[c] || repeats(cell));
    return cell ? (joined ? `${spans[c]} ${cell}`.trim() : cell) : (upper.cells[c] ?? '');
  });
}

const LETTERED = /^(?:part )?\(?(?:[a-h]|[ivx]{1,4})[.)]?(?:\s?\(?[ivx]+\)?)?$/i;
const NUMBERED = /^\p{L}*\s?\d{1,3}$/u;
const FIRST_PART = /^(?:part )?\(?(?:a?i|a)\b|^\D*1$/i;

/** As a, b, c do, or i, ii, or 1, 2, 3. */
const countUp = (parts: readonly string[]): boolean =>
  FIRST_PART.test(parts[0]) &&
  new Set(parts).size === parts.length &&
  naturalOrder(parts).every((place, k) => place === k);

/** Such as "2" or "Q2", but not the skills "LO2" and "Q2 Area". */
const isQuestionNumber = (cell: string): boolean =>
  /\d\W*$/.test(cell) && (!/\p{L}/u.test(cell) || says(cell, 'question'));

interface Parts {
  readonly cells: string[];
  /** Whether the upper row holds questions' numbers, and so neither their skills nor their marks. */
  readonly isNumbering: boolean;
}

type Cells = Pick<Row, 'cells'>;

/**
 * "2 a" and "2 b", where the lower row counts afresh under each of the upper row's headings.
 * Undefined where it does not, or names the columns well enough by itself.
 */
export function partsOf(upper?: Cells, lower?: Cells): Parts | undefined {
  if (!upper || !lower) return undefined;
  const [label] = lower.cells;
  const isHeader =
    ['', upper.cells[0]].includes(label) ||
    says(label, 'part') ||
    namesRole(label, 'item') ||
    lower.cells.slice(0, 3).some((cell) => namesRole(cell, 'student'));
  if (!isHeader || says(upper.cells[0], 'marksRow')) return undefined;
  const spans = fillRight(upper.cells, Math.max(extent(upper.cells), extent(lower.cells)));
  const cells = spans.map((_, c) => lower.cells[c] ?? '');
  const isPart = (c: number): boolean =>
    c > 0 && spans[c] !== '' && (LETTERED.test(cells[c]) || NUMBERED.test(cells[c]));
  const places = [...cells.keys()].filter(isPart);
  const runs = [...grouped(places, (c) => spans[c]).values()].map((run) =>
    run.map((c) => cells[c]),
  );
  const isNumbering = places.every((c) =>
    LETTERED.test(cells[c]) ? isQuestionNumber(spans[c]) : /^\d+$/.test(spans[c]),
  );
  // Parts that never recur name their columns by themselves, unless they are a question's letters.
  const areNeeded =
    new Set(runs.flat()).size < places.length ||
    (isNumbering && places.every((c) => LETTERED.test(cells[c])));
  if (!areNeeded || runs.every((run) => run.length < 2) || !runs.every(countUp)) return undefined;
  const headingAt = (cell: string, c: number): string => {
    if (isPart(c)) return `${spans[c]} ${cell}`;
    // "Part" labels its row, and not the students below it.
    return says(cell, 'part') ? '' : cell || (upper.cells[c] ?? '');
  };
  return {
    cells: cells.map(headingAt),
    isNumbering: isNumbering && !namesRole(upper.cells[0], 'skill'),
  };
}
