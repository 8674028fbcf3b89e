/** Skills that the very same items need. No answers can say which of them is which. */
import type { QMatrix } from '../../data/qmatrix.ts';
import type { Estimate } from '../../inference/types.ts';

/** For each skill's name: all the skills with its column of Q, itself included, in order of name. */
export function twinSkills(q: QMatrix): Map<string, string[]> {
  const columns = q.skills.map((): number[] => []);
  q.skillsOf.forEach((skills, item) => skills.forEach((skill) => columns[skill].push(item)));
  const byColumn = new Map<string, string[]>();
  q.skills.forEach((skill, k) => {
    const key = columns[k].join();
    byColumn.set(key, [...(byColumn.get(key) ?? []), skill].toSorted());
  });
  return new Map(q.skills.map((skill, k) => [skill, byColumn.get(columns[k].join()) ?? []]));
}

/** Twins can trade values, so one parameter's interval for each spans those of them all. */
export function spanTwins(q: QMatrix, estimates: readonly Estimate[]): Estimate[] {
  const twinsOf = twinSkills(q);
  const bySkill = new Map(estimates.map((estimate) => [estimate.of, estimate]));
  return estimates.map((own) => {
    const all = twinsOf.get(own.of)?.flatMap((skill) => bySkill.get(skill) ?? []) ?? [own];
    const rivalled = all.some(
      ({ estimate, undetermined }) => undetermined || estimate < own.low || estimate > own.high,
    );
    const low = Math.min(...all.map((each) => each.low));
    const high = Math.max(...all.map((each) => each.high));
    return { ...own, low, high, ...(rivalled && { undetermined: true }) };
  });
}
