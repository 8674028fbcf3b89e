/** The same answers under other skills. */
import type { Dataset } from './dataset.ts';
import { namedQ, type QMatrix } from './qmatrix.ts';

/** The skill of answers that a skill model leaves untagged, so that it is scored on all of them. */
export const NO_SKILL = '(no skill)';

/** Gives each item these skills, in the order of `skills`. Those that no item needs are dropped. */
export function retag(
  data: Dataset,
  needs: readonly (readonly string[])[],
  skills: readonly string[] = [],
): Dataset {
  const filled = needs.map((own) =>
    own.length > 1 ? own.filter((name) => name !== NO_SKILL) : [own[0] ?? NO_SKILL],
  );
  const used = new Set(filled.flat());
  const order = [...new Set([...skills, ...used])].filter((name) => used.has(name));
  return { ...data, q: namedQ(data.q.items, filled, order) };
}

export const needsOf = (q: QMatrix, item: number): string[] =>
  (q.skillsOf[item] ?? []).map((k) => q.skills[k]);

/** Takes each item's skills from its row of `q`, by name. */
export function underQ(data: Dataset, q: QMatrix): Dataset {
  const rowOf = new Map(q.items.map((item, j) => [item, j]));
  return retag(
    data,
    data.q.items.map((item) => needsOf(q, rowOf.get(item) ?? -1)),
    q.skills,
  );
}
