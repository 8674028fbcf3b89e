/** Cells in which the Q-matrix that is given to the fit differs from the true one. */
import { sum } from 'simple-statistics';
import { itemsBySkill, type QMatrix } from '../../../../core/data/qmatrix.ts';
import { toggleCell } from '../../../q-editor/edits.ts';
import { byIds, plainQ, type EditedQ } from '../../../simulation/lineage.ts';

/** By ids, so that it stays with its cell when the true Q-matrix is edited. */
export type Mistake = readonly [item: string, skill: string];

/** A step of several skills loses the last skill that any such step needs. Or else one skill hides another. */
export function usualMistakes(q: EditedQ): Mistake[] {
  const { items, skills, skillsOf } = byIds(q.origin ?? q);
  const lasts = skillsOf.map((row) => (row.length > 1 ? row[row.length - 1] : -1));
  const last = Math.max(...lasts);
  if (last >= 0) return [[items[lasts.indexOf(last)], skills[last]]];
  const [kept, hidden] = new Set(skillsOf.flat());
  return items.flatMap((item, at) =>
    skillsOf[at].includes(hidden) ? [kept, hidden].map((k): Mistake => [item, skills[k]]) : [],
  );
}

export function withMistakes(q: EditedQ, mistakes: readonly Mistake[] | null): QMatrix {
  const { items, skills } = byIds(q);
  return (mistakes ?? usualMistakes(q))
    .map(([item, skill]) => [items.indexOf(item), skills.indexOf(skill)])
    .filter((cell) => !cell.includes(-1))
    .reduce((given, [j, k]) => toggleCell(given, j, k), plainQ(q));
}

export function mistakesIn(given: QMatrix, q: EditedQ): Mistake[] {
  const { items, skills, skillsOf } = byIds(q);
  return items.flatMap((item, j) =>
    skills.flatMap((skill, k): Mistake[] =>
      skillsOf[j].includes(k) === given.skillsOf[j].includes(k) ? [] : [[item, skill]],
    ),
  );
}

/** How many cells are wrong. A search names new skills itself, so the most alike columns are paired first. */
export function wrongCells(q: QMatrix, truth: QMatrix): number {
  const [own, right] = [q, truth].map((each) =>
    itemsBySkill(each).map((column) => column.map((j) => each.items[j])),
  );
  const pairs = own.flatMap((column, k) =>
    right.map((other, at) => {
      const shared = column.filter((item) => other.includes(item)).length;
      return { k, at, shared, alike: shared / (column.length + other.length || 1) };
    }),
  );
  const paired: typeof pairs = [];
  for (const pair of pairs.toSorted((x, y) => y.alike - x.alike)) {
    if (paired.every(({ k, at }) => k !== pair.k && at !== pair.at)) paired.push(pair);
  }
  return own.flat().length + right.flat().length - 2 * sum(paired.map(({ shared }) => shared));
}
