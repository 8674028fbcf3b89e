/** Reads a Q-matrix from a grid or from lists of skills. */
import { InputError } from '../../../text/errors.ts';
import { namedQ, SKILL_JOINER } from '../../qmatrix.ts';
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells/cells.ts';
import { delimitedRows } from '../sheet/delimited.ts';
import { findColumns, GUESSES, hasRole } from '../cells/headings.ts';
import { readKcModel } from './datashop.ts';
import { markColumns, readGrid } from './grid.ts';
import type { QTable } from './table.ts';
import { tidied } from './tidy.ts';
import { allRows, extent, type Row, type Rows } from '../sheet/rows.ts';
import { likelySeparator, splitSkills } from '../cells/skills.ts';

/** A header is sought this far down. */
const MOST_TITLE_ROWS = 10;

/** For text, such as cells pasted from a spreadsheet. */
export function parseQMatrix(text: string): QTable {
  return readQTable(delimitedRows(text, 'the Q-matrix'));
}

function rowsIn(sheet: Rows): Row[] {
  const rows = allRows(sheet);
  if (rows.length === 0) throw new InputError('The Q-matrix is empty.');
  return rows;
}

export function readQTable(sheet: Rows): QTable {
  const all = rowsIn(sheet);
  const kcModel = readKcModel(all);
  if (kcModel) return kcModel;
  const { rows, notices } = tidied(all);
  const q = readGridOrLists(rows);
  return { ...q, notices: [...notices, ...q.notices] };
}

/** Without tidying, as projects of version 1 were read. */
export function readAsWritten(sheet: Rows): QTable {
  const rows = rowsIn(sheet);
  return readKcModel(rows) ?? readGridOrLists(rows);
}

function readGridOrLists(rows: readonly Row[]): QTable {
  const top = rows.slice(0, MOST_TITLE_ROWS).map(({ cells }) => cells);
  const marked = markColumns(rows);
  // Over 0s and 1s, a heading such as "topic" is a skill's name, unless it is the only column of them.
  const isListHeader = (cells: readonly string[]): boolean =>
    hasRole(cells, 'item') &&
    hasRole(
      cells.filter((_, c) => extent(cells) === 2 || !marked.includes(c)),
      'skill',
    );
  const q = marked.length > 0 && !top.some(isListHeader) ? readGrid(rows) : readLists(rows);
  if (q.skillsOf.some((skills) => skills.length > 0)) return q;
  throw new InputError('The Q-matrix gives no item a skill.');
}

/** Which of a list's columns holds the item, if any does, and which hold skills. */
function listColumns(
  header: readonly string[],
  isOneColumn: boolean,
): { itemAt: number; holdsSkills: (c: number) => boolean } {
  const itemAt = isOneColumn
    ? -1
    : Math.max(0, header.indexOf(findColumns(header, GUESSES.item)[0]));
  const [skillHeading] = findColumns(
    header.filter((_, c) => c !== itemAt),
    GUESSES.skill,
  );
  // Beside a column of skills, others count only if they are headed alike, as "skill 2" is, or not at all.
  const isAlike = (heading = ''): boolean =>
    !skillHeading ||
    !heading ||
    headingKey(heading).replace(/\d+$/, '') === headingKey(skillHeading);
  return { itemAt, holdsSkills: (c) => c !== itemAt && isAlike(header[c]) };
}

/** An item and its skills on each row: in one cell, in several cells, or over several rows. */
function readLists(rows: readonly Row[]): QTable {
  const isOneColumn = rows.every(({ cells }) => extent(cells) === 1);
  const headerAt = rows
    .slice(0, MOST_TITLE_ROWS)
    .findIndex(
      ({ cells }) =>
        (isOneColumn || extent(cells) > 1) && (hasRole(cells, 'skill') || hasRole(cells, 'item')),
    );
  const header = rows[headerAt]?.cells ?? [];
  if (isOneColumn && hasRole(header, 'item'))
    throw new InputError('The Q-matrix lists items, but no skills.');
  const { itemAt, holdsSkills } = listColumns(header, isOneColumn);
  const body = rows.slice(headerAt + 1);
  const lists = body.map(({ cells }) => cells.filter((_, c) => holdsSkills(c)));
  const separator = likelySeparator([...new Set(lists.flat())]);

  const mentions = lists.map((list) => splitSkills(list.join(SKILL_JOINER), separator));
  const needsOf = new Map<string, string[]>();
  body.forEach(({ cells, line }, j) => {
    const item = isOneColumn ? `step${j + 1}` : cells[itemAt];
    if (!item) throw new InputError(`Line ${line} of the Q-matrix has no item name.`);
    needsOf.set(item, [...new Set([...(needsOf.get(item) ?? []), ...mentions[j]])]);
  });
  return {
    ...namedQ([...needsOf.keys()], [...needsOf.values()], [...new Set(mentions.flat())]),
    namedItems: !isOneColumn,
    namedSkills: true,
    itemHeading: header[itemAt],
    notices: separator
      ? [`In the Q-matrix, ${quoted(separator)} was read as standing between skills.`]
      : [],
  };
}
