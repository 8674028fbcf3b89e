/** Tells what a dropped file holds: answers, a model's parameters, or a Q-matrix. */
import { InputError } from '../../text/errors.ts';
import { namesRole } from './cells/headings.ts';
import { NAMED_AS_Q, type SourceFile } from './options/options.ts';
import { holdsParameters } from './cells/parameter-headings.ts';
import { readQTable } from './q-matrix/file.ts';
import { readData, type ReadRequest } from './read-data.ts';
import { firstRows, MOST_TITLE_ROWS, type Rows } from './sheet/rows.ts';
import { openSheetAsIs } from './sheet/sheet.ts';

/** Whether most of its rows, or else of its columns under a heading for skills, name these answers' items. */
async function tagsItemsOf(rows: Rows, corner: string, answers: ReadRequest): Promise<boolean> {
  const q = readQTable(rows);
  const seen = await readData({ ...answers, qMatrix: undefined });
  const items = seen.question ? seen.questions.map(({ name }) => name) : seen.itemNames;
  const tagged = [...seen.roles.item, ...seen.roles.skill];
  const known = new Set(
    [
      ...items,
      ...(seen.question ? [] : seen.data.q.skills),
      ...seen.preview.flatMap(({ cells, role }) =>
        role === 'answers' ? tagged.map((at) => cells[at]) : [],
      ),
    ].map((name) => name?.toLowerCase()),
  );
  const match = (names: readonly string[]): boolean =>
    names.filter((name) => known.has(name.toLowerCase())).length >
    Math.min(names.length, known.size) / 2;
  if (!q.namedItems) return q.items.length === items.length;
  return match(q.items) || (namesRole(corner, 'skill') && match(q.skills));
}

/** `beside` are the answers that a Q-matrix would belong to. */
export async function contentsOf({
  file,
  beside,
}: {
  file: SourceFile;
  beside?: ReadRequest;
}): Promise<'answers' | 'parameters' | 'qMatrix'> {
  if (beside && NAMED_AS_Q.test(file.name)) return 'qMatrix';
  try {
    const { rows } = await openSheetAsIs(file);
    const top = firstRows(rows)
      .head.slice(0, MOST_TITLE_ROWS)
      .map(({ cells }) => cells);
    if (top.some(holdsParameters)) return 'parameters';
    const hasStudents = top
      .slice(0, 5)
      .some((cells) =>
        cells.some((cell) => namesRole(cell, 'student') && !/^(?:name|id)$/i.test(cell)),
      );
    return beside && !hasStudents && (await tagsItemsOf(rows, top[0]?.[0] ?? '', beside))
      ? 'qMatrix'
      : 'answers';
  } catch (error) {
    // The preview says what is wrong with it.
    if (error instanceof InputError) return 'answers';
    throw error;
  }
}
