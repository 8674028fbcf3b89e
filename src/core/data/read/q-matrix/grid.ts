/** A Q-matrix as a grid of 0s and 1s, or of crosses and blanks, with or without names. */
import { InputError } from '../../../text/errors.ts';
import { quoted, quotedList } from '../../../text/wording.ts';
import { isBlank, parseScore } from '../cells/cells.ts';
import { hasRole, SUMMARY_ROW } from '../cells/headings.ts';
import { maxOf, mostOf } from '../cells/lists.ts';
import type { QTable } from './table.ts';
import { extent, firstFullRow, type Row } from '../sheet/rows.ts';

/** 1 for a mark, 0 for its absence, and NaN for any other text. */
export function markOf(cell = ''): number {
  const score = parseScore(cell);
  if (score === 0 || score === 1) return score;
  return isBlank(cell) ? 0 : /^x$/i.test(cell) ? 1 : NaN;
}

export const isMark = (cell?: string): boolean => !Number.isNaN(markOf(cell));
const widthOf = (rows: readonly Row[]): number => maxOf(rows.map(({ cells }) => extent(cells)));
const filledIn = (rows: readonly Row[], c: number): string[] =>
  rows.map(({ cells }) => cells[c]).filter(Boolean);

/** The columns in which most filled cells are marks, going by the rows that cannot be a header. */
export function markColumns(rows: readonly Row[]): number[] {
  const body = rows.slice(Math.min(firstFullRow(rows) + 1, rows.length - 1)).slice(0, 500);
  return Array.from({ length: widthOf(body) }, (_, c) => c).filter((c) =>
    mostOf(filledIn(body, c), isMark),
  );
}

/** The header is the last row above the marks that has words over them. */
function split(rows: readonly Row[]): { header?: readonly string[]; body: readonly Row[] } {
  const columns = markColumns(rows);
  const isHeader = ({ cells }: Row): boolean =>
    (hasRole(cells, 'item') && extent(cells) > 1) ||
    columns.filter((c) => !isMark(cells[c])).length >= Math.max(1, (columns.length - 1) / 2);
  const first = rows.findIndex(
    (row) => !isHeader(row) && row.cells.some((cell) => cell && isMark(cell)),
  );
  const at = rows.slice(0, Math.max(first, 0)).findLastIndex(isHeader);
  return at < 0
    ? { body: rows.slice(Math.max(first, 0)) }
    : { header: rows[at].cells, body: rows.slice(at + 1) };
}

export function readGrid(rows: readonly Row[]): QTable {
  const { header, body } = split(rows);
  const width = Math.max(widthOf(body), extent(header ?? []));
  // R's write.table gives the column of row names no heading.
  const headings = header?.length === width - 1 ? ['', ...header] : header;
  const all = Array.from({ length: width }, (_, c) => c);
  const holdsText = (c: number): boolean =>
    filledIn(body, c).length > 0 && !mostOf(filledIn(body, c), isMark);
  const nameAt =
    all.find((c) => hasRole([headings?.[c] ?? ''], 'item')) ??
    ((headings?.[0] === '' || hasRole([headings?.[0] ?? ''], 'skill')) && !holdsText(1)
      ? 0
      : all.find((c) => holdsText(c) && headings?.[c] !== ''));
  const others = all.filter((c) => c !== nameAt);
  const isSkill = all.map((c) => !holdsText(c) && headings?.[c] !== '');
  const skillAt = others.filter((c) => isSkill[c]);
  const ignored = others
    .filter((c) => !isSkill[c] && filledIn(body, c).length > 0)
    .map((c) => headings?.[c] || `column ${c + 1}`);
  const skills = skillAt.map((c, k) => headings?.[c] ?? `skill${k + 1}`);
  const twice = skills.find((skill, k) => skills.indexOf(skill) !== k);
  if (twice !== undefined)
    throw new InputError(`The Q-matrix has two columns called ${quoted(twice)}.`);

  const needsOf = new Map<string, number[]>();
  body.forEach(({ cells, line }, j) => {
    const fault = (what: string): InputError =>
      new InputError(`Line ${line} of the Q-matrix ${what}.`);
    const stray = skillAt.find((c) => !isMark(cells[c]));
    if (stray !== undefined && SUMMARY_ROW.test(cells[nameAt ?? 0])) return;
    if (stray !== undefined) throw fault(`holds ${quoted(cells[stray])}, where 0 or 1 belongs`);
    const item = nameAt === undefined ? `step${j + 1}` : cells[nameAt];
    const needs = skills.map((_, k) => k).filter((k) => markOf(cells[skillAt[k]]));
    if (!item) throw fault('has no item name');
    if ((needsOf.get(item) ?? needs).join() !== needs.join())
      throw fault(`gives ${quoted(item)} a second, different row`);
    needsOf.set(item, needs);
  });

  return {
    items: [...needsOf.keys()],
    skills,
    skillsOf: [...needsOf.values()],
    namedItems: nameAt !== undefined,
    namedSkills: headings !== undefined,
    itemHeading: nameAt === undefined ? undefined : headings?.[nameAt],
    ignored,
    notices:
      ignored.length > 0
        ? [`In the Q-matrix, ${quotedList(ignored)} did not count as a skill.`]
        : [],
  };
}
