/** A Q-matrix as DataShop exports a KC model: a row for each step, and a repeated "KC (name)" column. */
import { namedQ, SKILL_JOINER } from '../../qmatrix.ts';
import { headingKey } from '../cells/cells.ts';
import { skillModelOf } from '../cells/headings.ts';
import type { QTable } from './table.ts';
import type { Row } from '../sheet/rows.ts';
import { splitSkills } from '../cells/skills.ts';

/** Of several models, the last that has skills is read. Undefined for any other table. */
export function readKcModel([header, ...body]: readonly Row[]): QTable | undefined {
  const headings = header.cells;
  const [problem, step] = ['problemname', 'stepname'].map((key) =>
    headings.map(headingKey).indexOf(key),
  );
  const model = headings.findLast(
    (heading, at) => skillModelOf(heading) && body.some(({ cells }) => cells[at]),
  );
  if (step < 0 || model === undefined) return undefined;
  const needsOf = new Map<string, string[]>();
  for (const { cells } of body) {
    const item = [cells[problem], cells[step]].filter(Boolean).join(' / ');
    const own = cells.filter((_, at) => headings[at] === model);
    needsOf.set(item, splitSkills([...(needsOf.get(item) ?? []), ...own].join(SKILL_JOINER)));
  }
  return {
    ...namedQ([...needsOf.keys()], [...needsOf.values()]),
    namedItems: true,
    namedSkills: true,
    notices: [],
  };
}
