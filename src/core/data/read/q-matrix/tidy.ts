/** What people add to a Q-matrix's sheet, or leave unwritten in it, and a plain reading would get wrong. */
import { quoted } from '../../../text/wording.ts';
import { isBlank, parseNumber } from '../cells/cells.ts';
import { cellAt, filledDown, type Column } from '../cells/column.ts';
import { findColumns, namesOf } from '../cells/headings.ts';
import { columnsOf, determines } from '../cells/profile.ts';
import { says } from '../cells/words.ts';
import { firstFullRow, type Row } from '../sheet/rows.ts';

const TOTALS_ROW = /^(?:totals?|(?:max\S* |total )?marks):?$/i;

/** "Points" or "Sum" may be a skill, but then some item does without it, or needs nothing else. */
function holdsTotals(heading: string, body: readonly Row[], c: number): boolean {
  const isMarks = says(heading, 'score') || says(heading, 'marksRow') || /total/i.test(heading);
  if (c === 0 || !(isMarks || says(heading, 'total'))) return false;
  return body.every(({ cells }) => {
    const others = cells.filter((cell, k) => k > 0 && k !== c && !isBlank(cell) && cell !== '0');
    const total = cells[c] ? parseNumber(cells[c]) : 0;
    return isMarks && others.length > 0 ? total > 0 : total === others.length;
  });
}

/** Drops totals and marks, fills merged cells, and names a question by its quiz where numbers begin again. */
export function tidied(all: readonly Row[]): { rows: Row[]; notices: string[] } {
  const top = firstFullRow(all);
  const header = all[top]?.cells ?? [];
  const body = all.slice(top + 1).filter(({ cells }) => !TOTALS_ROW.test(cells[0]));
  const columnAt = (c: number): Column =>
    columnsOf(
      body.map(({ cells }) => [cells[c]]),
      1,
    )[0];
  const [item, skill] = (['item', 'skill'] as const).map((role) =>
    header.indexOf(findColumns(header, namesOf(role))[0]),
  );
  const merged = item >= 0 && skill >= 0 && filledDown(columnAt(skill));
  const paper = header.findIndex(
    (heading, c) =>
      c < item &&
      header.length > 2 &&
      says(heading, 'paper') &&
      !determines(columnAt(item), columnAt(c)),
  );
  const totals = header.map((heading, c) => c !== item && holdsTotals(heading, body, c));

  const rows = body.map(({ cells: written, line }, j) => {
    const cells = [...written];
    if (merged) cells[skill] = cellAt(merged, j);
    if (paper >= 0) cells[item] = `${cells[paper]} / ${cells[item]}`;
    return { cells, line };
  });
  return {
    rows: [...all.slice(0, top + 1), ...rows].map((row, at) => ({
      ...row,
      cells: row.cells.filter((_, c) => at < top || !(totals[c] || c === paper)),
    })),
    notices: [
      ...header.flatMap((heading, c) =>
        totals[c] ? `In the Q-matrix, ${quoted(heading)} did not count as a skill.` : [],
      ),
      ...(merged
        ? ['Each skill is written once, so the rows below it counted as that skill’s.']
        : []),
    ],
  };
}
