/** Cells pasted from a spreadsheet. Whatever cannot be placed for sure is refused. */
import Papa from 'papaparse';
import { namedQ, type QMatrix } from '../../core/data/qmatrix.ts';
import { cleanName, parseNumber } from '../../core/data/read/cells/cells.ts';
import { parseQMatrix } from '../../core/data/read/q-matrix/file.ts';
import { isMark, markOf } from '../../core/data/read/q-matrix/grid.ts';
import { joinQ } from '../../core/data/read/q-matrix/join.ts';
import { InputError } from '../../core/text/errors.ts';
import { count, quoted, quotedList } from '../../core/text/wording.ts';
import { sentences } from '../ui/format.ts';
import { addSkill, addStep, checkSize, type Edit, type Fixed, type QLimits } from './edits.ts';

/** As a row, the skills' names. As a column, the steps'. */
export const NAMES = -1;

/** The steps and skills that a paste may cover, in order from the focused cell. Each may begin with `NAMES`. */
export interface Target {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

/** Spreadsheets use tabs. A name may hold any other delimiter, so those count only before ticks. */
function cellsOf(text: string): string[][] {
  const lines = text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const splitBy = (delimiter: string): string[][] =>
    Papa.parse<string[]>(lines, { delimiter, newline: '\n' }).data.map((row) => row.map(cleanName));
  const beforeTicks = [';', ',', ' ']
    .map(splitBy)
    .find((rows, at) =>
      rows.every((row) => row.length > 1 && row.slice(at < 2 ? 1 : 0).every(isMark)),
    );
  return (!text.includes('\t') && beforeTicks) || splitBy('\t');
}

const WHOLE = 'A whole Q-matrix, with its names, goes in the box under the grid.';

/** Writes cells over those from the focused one on, and adds steps and skills where they run out. */
export function fillFrom(
  q: QMatrix,
  text: string,
  target: Target,
  options: Fixed & { readonly limits: QLimits },
): Edit {
  if (text.trim() === '') throw new InputError('There is nothing to paste.');
  const cells = cellsOf(text);
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  const size = `${count(cells.length, 'row')} and ${count(width, 'column')}`;
  const newSteps = Math.max(0, cells.length - target.rows.length);
  const newSkills = Math.max(0, width - target.columns.length);
  if ((newSteps > 0 && options.fixedSteps) || (newSkills > 0 && options.fixedSkills))
    throw new InputError(`From this cell, ${size} run off the grid.`);
  checkSize(q.items.length + newSteps, q.skills.length + newSkills, options.limits);

  let grown = q;
  const [rows, columns] = [[...target.rows], [...target.columns]];
  for (; rows.length < cells.length; grown = addStep(grown)) rows.push(grown.items.length);
  for (; columns.length < width; grown = addSkill(grown)) columns.push(grown.skills.length);
  const [items, skills] = [[...grown.items], [...grown.skills]];
  const needs = grown.skillsOf.map((row) => new Set(row));
  const names: string[] = [];
  cells.forEach((row, down) =>
    row.forEach((cell, across) => {
      const [j, k] = [rows[down], columns[across]];
      if (j === NAMES) names.push((skills[k] = cell));
      else if (k === NAMES) names.push((items[j] = cell));
      else if (!isMark(cell)) {
        const place = `Row ${down + 1}, column ${across + 1} of the paste`;
        const advice = Number.isNaN(parseNumber(cell)) && `Paste names onto a name. ${WHOLE}`;
        throw new InputError(
          sentences(`${place} holds ${quoted(cell)}, where 0 or 1 belongs.`, advice),
        );
      } else if (markOf(cell)) needs[j].add(k);
      else needs[j].delete(k);
    }),
  );
  if (names.length > 0 && names.every((name) => /^[01]?$/.test(name)))
    throw new InputError(
      `Those are ticks, and this cell is a name. Paste them onto a tick. ${WHOLE}`,
    );
  return {
    q: { items, skills, skillsOf: needs.map((row) => [...row].toSorted((x, y) => x - y)) },
    inPlace: true,
    note: sentences(
      `Pasted ${size}.`,
      newSteps > 0 && `That added ${count(newSteps, 'step')}.`,
      newSkills > 0 && `That added ${count(newSkills, 'skill')}.`,
    ),
  };
}

/** Reads a whole Q-matrix. Fixed steps are found in it by name, and those that it lacks stay as they are. */
export function replaceAll(q: QMatrix, text: string, { fixedSteps }: Fixed): Edit {
  const lines = text.trim().split(/[\r\n]+/);
  if (
    lines.length < 2 ||
    !lines.some((line) => /[\t,;|]|^[01]( +[01])+$| [01] +[01]\b/.test(line))
  ) {
    throw new InputError(
      'One row or one column is not a whole Q-matrix. Choose the cell where it should begin, and paste it there.',
    );
  }
  const pasted = parseQMatrix(text);
  if (pasted.ignored?.length)
    throw new InputError(`Only 0 and 1 can stand under ${quotedList(pasted.ignored)}.`);
  const stray = pasted.skills.find((name) => /^0?[.,]\d+$/.test(name));
  if (stray) throw new InputError(`The paste holds ${quoted(stray)}, where 0 or 1 belongs.`);
  const { items, skills, skillsOf } = pasted;
  if (!fixedSteps) {
    const size = `${count(items.length, 'step')} and ${count(skills.length, 'skill')}`;
    const note = sentences(`The grid now has the ${size} that were pasted.`, ...pasted.notices);
    return { q: { items, skills, skillsOf }, note };
  }
  const joined = joinQ(q.items, pasted, true);
  const needs = joined.rowOf.map((row, j) =>
    row < 0
      ? q.skillsOf[j].map((k) => q.skills[k])
      : joined.q.skillsOf[row].map((k) => joined.q.skills[k]),
  );
  const needed = new Set(needs.flat());
  const kept = q.skills.filter((name) => needed.has(name));
  const found = joined.rowOf.filter((row) => row >= 0).length;
  return {
    q: namedQ(q.items, needs, [...new Set([...kept, ...joined.q.skills])]),
    note: sentences(`Tagged ${found} of ${count(q.items.length, 'item')}.`, ...joined.notices),
  };
}
