/** Skills that the very same items need. No answers can say which of them is which. */
import { itemsBySkill, type QMatrix } from '../../data/qmatrix.ts';
import type { Estimate } from '../../inference/types.ts';

/** For each skill's name: all the skills with its column of Q, itself included, in order of name. */
export function twinSkills(q: QMatrix): Map<string, string[]> {
  const columns = itemsBySkill(q);
  const byColumn = new Map<string, string[]>();
  q.skills.forEach((skill, k) => {
    const key = columns[k].join();
    byColumn.set(key, [...(byColumn.get(key) ?? []), skill].toSorted());
  });
  return new Map(q.skills.map((skill, k) => [skill, byColumn.get(columns[k].join()) ?? []]));
}

/**
 * Twins can trade values, so each one's interval spans those of them all. A value is undetermined if
 * a twin's is, or lies outside its interval. With `always`, having a twin is enough.
 */
export function spanTwins(q: QMatrix, estimates: readonly Estimate[], always = false): Estimate[] {
  const twinsOf = twinSkills(q);
  const byKey = new Map(estimates.map((own) => [`${own.name} ${own.of}`, own]));
  return estimates.map((own) => {
    const all = twinsOf.get(own.of)?.flatMap((of) => byKey.get(`${own.name} ${of}`) ?? []) ?? [];
    if (all.length < 2 || own.low === own.high) return own;
    const rivalled = all.some(
      ({ estimate, undetermined }) => undetermined || estimate < own.low || estimate > own.high,
    );
    const low = Math.min(...all.map((each) => each.low));
    const high = Math.max(...all.map((each) => each.high));
    return { ...own, low, high, ...((always || rivalled) && { undetermined: true }) };
  });
}
