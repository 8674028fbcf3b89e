/** Which of a sheet's first rows is the header, and which rows above it are titles. */
import { InputError } from '../../../text/errors.ts';
import { headingKey } from '../cells/cells.ts';
import { hasRole, namesRole } from '../cells/headings.ts';
import { signedLayout } from '../options/layouts.ts';
import { maxOf } from '../cells/lists.ts';
import { absences } from '../cells/marks.ts';
import type { ReadOptions } from '../options/options.ts';
import { columnsOf, formOf, isScored, profileOf, scoreOf, type Profile } from '../cells/profile.ts';
import { extent, firstFullRow, MOST_TITLE_ROWS, type Row } from '../sheet/rows.ts';
import { says } from '../cells/words.ts';
import { areTwoRowHeader, joinHeadings, partsOf } from './stacked-headings.ts';

export interface Start {
  /** The header, or else the first row of answers, among the first rows. */
  readonly at: number;
  readonly headings?: readonly string[];
  /** How many of the rows just above it belong to the header, and say nothing else of the columns. */
  readonly upper?: number;
}

const MOST_ROWS = 60;
const MOST_COLUMNS = 300;
/** Rows of numbers that may stand above the header, such as full marks and weights. */
const MOST_NUMBER_ROWS = 3;

const share = <T>(list: readonly T[], test: (value: T) => boolean): number =>
  list.filter(test).length / Math.max(1, list.length);

const namesStudent = (cells: readonly string[]): boolean =>
  cells.slice(0, 20).some((cell) => namesRole(cell, 'student'));

/** Whether numbers are headings: they count upwards, or are unlike the scores below them. */
function numbersAreHeadings(cells: readonly string[], columns: readonly Profile[]): boolean {
  const own = columns.map(({ at }) => cells[at]);
  const countsUp = (list: readonly string[]): boolean =>
    list.length > 2 && +list[0] <= 1 && list.every((cell, i) => +cell === +list[0] + i);
  if ([own, own.slice(1), own.slice(0, -1)].some(countsUp)) return true;
  if (new Set(own).size < own.length) return false;
  const isUnlikeColumn = ({ at, form, values, counts }: Profile): boolean =>
    formOf(cells[at]) !== form || counts[values.indexOf(cells[at])] === 1;
  const isFarAbove = ({ at, levels }: Profile): boolean =>
    scoreOf(cells[at]) > 10 * Math.max(1, levels.at(-2) ?? Infinity);
  if (own.length > 1 && columns.every(isFarAbove)) return true;
  const repeats = columns.filter(({ distinct, filled }) => distinct <= filled / 2);
  return repeats.length > 2 && repeats.every(isUnlikeColumn);
}

/** How much a row looks like headings, rather than a title or a row of topics or dates. */
function headerScore({ cells }: Row, used: readonly Profile[], scored: readonly Profile[]): number {
  const over = scored.map(({ at }) => cells[at] ?? '');
  const label = cells[0] ?? '';
  const describes =
    says(label, 'marksRow') || namesRole(label, 'skill') || namesRole(label, 'order');
  const isTitle = cells.filter((cell) => cell.endsWith(':')).length > 1;
  return (
    4 * Number(namesStudent(cells)) +
    3 * share(used, ({ at }) => Boolean(cells[at])) +
    2 * (new Set(over.filter(Boolean)).size / Math.max(1, over.length)) +
    2 * share(over, (cell) => /\d/.test(cell) && formOf(cell) === 'text') -
    share(over, (cell) => cell !== '' && formOf(cell) !== 'text') -
    2 * Number(describes && !namesStudent(cells)) -
    4 * Number(isTitle)
  );
}

/** The likeliest of the rows that hold words, or numbers unlike those below. It is −1 if none does. */
function headerByCells(head: readonly Row[], options: ReadOptions): number {
  const rows = head.slice(0, MOST_ROWS).map(({ cells }) => cells);
  const isAbsent = absences(options.unanswered);
  const width = Math.min(Math.max(...rows.map(extent)), MOST_COLUMNS);
  const columns = columnsOf(rows, width).map((column, c) => profileOf(column, c, '', isAbsent));
  const fullest = maxOf(columns.map(({ filled }) => filled));
  const used = columns.filter(({ filled }) => filled >= fullest / 3);
  const scored = used.filter(({ form }) => isScored(form));
  const repeating = used.filter(({ distinct, filled }) => distinct <= filled / 2);
  const candidates: number[] = [];
  let numberRows = 0;
  for (const [r, cells] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    if (share(used, ({ at }) => Boolean(cells[at])) < 0.5) continue;
    const filled = scored.filter(({ at }) => cells[at] && !isAbsent(cells[at]));
    const numbers = filled.filter(({ at }) => !Number.isNaN(scoreOf(cells[at])));
    const neverRecurs = repeating.every(({ codes, counts }) => counts[codes[r]] === 1);
    const isText = filled.length > 0 ? numbers.length <= filled.length / 2 : scored.length === 0;
    const hasOwnWords = neverRecurs && repeating.length > Math.max(1, scored.length);
    const isNumbered =
      namesStudent(cells) || (!candidates.length && numbersAreHeadings(cells, numbers));
    if (isText || hasOwnWords || isNumbered) candidates.push(r);
    else if (++numberRows > MOST_NUMBER_ROWS) break;
    if (scored.length === 0 && !hasOwnWords && !namesStudent(cells) && r > firstFullRow(head))
      break;
  }
  // Below answers, only a row that names its students' column is a header.
  const scores = candidates.map((r, i) =>
    i === 0 && r > firstFullRow(head) + 1 && !namesStudent(rows[r]) && !isDistinct(rows[r])
      ? -Infinity
      : headerScore(head[r], used, scored) - r / 100,
  );
  const best = Math.max(...scores);
  return best > -Infinity ? candidates[scores.indexOf(best)] : -1;
}

const isDistinct = (cells: readonly string[]): boolean =>
  cells.length > 2 &&
  new Set(cells).size === cells.length &&
  cells.slice(1).every((cell) => formOf(cell) === 'text');

function headerAt(head: readonly Row[], options: ReadOptions): number {
  const lines = options.rows?.header;
  if (lines?.length === 0) return -1;
  if (lines) {
    const at = head.findIndex(({ line }) => line === lines.at(-1));
    if (at >= 0) return at;
    throw new InputError(
      `Line ${lines.at(-1)} cannot be the header: it is empty, or too far down.`,
    );
  }
  const given = Object.values(options.columns ?? {}).flat();
  const named = head
    .slice(0, MOST_TITLE_ROWS)
    .findIndex(
      ({ cells }) =>
        (hasRole(cells, 'student') && (hasRole(cells, 'correct') || signedLayout(cells))) ||
        (given.length > 1 &&
          given.every((name) => cells.map(headingKey).includes(headingKey(name)))),
    );
  if (named >= 0 && named === firstFullRow(head)) return named;
  const found = headerByCells(head, options);
  const isWide =
    named >= 0 && (found < 0 || extent(head[named].cells) >= extent(head[found].cells) / 2);
  return isWide ? named : found;
}

/** A header of questions over their parts, and perhaps over those parts' own. `at` is one of its rows. */
function startOfParts(head: readonly Row[], at: number, options: ReadOptions): Start | undefined {
  const { header, ...others } = options.rows ?? {};
  const given = Object.values(others).flat();
  const rowAt = (r: number): Row | undefined =>
    (header && r > at) || given.includes(head[r]?.line) ? undefined : head[r];
  for (const top of [at - 2, at - 1, at]) {
    const parts = partsOf(head[top], rowAt(top + 1));
    const finer = partsOf(parts, rowAt(top + 2));
    const last = top + (finer ? 2 : 1);
    if (!parts || last < at) continue;
    const [label, ...rest] = (finer ?? parts).cells;
    const above = head[top - 1]?.cells[0] ?? '';
    return {
      at: last,
      headings: [label || (namesStudent([above]) ? above : ''), ...rest],
      upper: last - top - Number(!parts.isNumbering || !rowAt(top)),
    };
  }
  return undefined;
}

export function findStart(head: readonly Row[], options: ReadOptions): Start {
  const at = headerAt(head, options);
  // Merged cells over numbers may be too few to pass for a header by themselves.
  const isSought = at < 0 && !options.rows?.header;
  const parts = startOfParts(head, isSought ? firstFullRow(head) : at, options);
  if (parts) return parts;
  if (at < 0) return { at: firstFullRow(head) };
  const next = head[at + 1];
  const isHeadings = next?.cells.every((cell) => formOf(cell) === 'text') && !options.rows?.header;
  if (isHeadings && areTwoRowHeader(head[at], next))
    return { at: at + 1, headings: joinHeadings(head[at], next) };
  const isTwoRows = areTwoRowHeader(head[at - 1], head[at]);
  // A label may stand a row higher than the questions' headings.
  const hasLabelAbove =
    at > 0 && !head[at].cells[0] && namesStudent(head[at - 1].cells.slice(0, 1));
  return {
    at,
    headings: isTwoRows || hasLabelAbove ? joinHeadings(head[at - 1], head[at]) : head[at].cells,
  };
}
