import { sum } from 'simple-statistics';
import { connectedSkills, type QMatrix } from '../../data/qmatrix.ts';
import { MAX_JOINT_SKILLS } from './structure.ts';
import type { Variant } from './variants.ts';

/** More work on patterns than this is past the exact likelihood's limit, and is refused at once. */
const MOST_PATTERN_SECONDS = 100;

/** Each answer costs a visit to every pattern of the skills that are linked to its item. */
export function fitSeconds(variant: Variant, q: QMatrix, answersByItem: number[]): number {
  const { dynamic, trait, skillSets } = variant;
  const linked = q.skills.map(() => 1);
  for (const group of skillSets ? [] : connectedSkills(q)) {
    for (const skill of group) linked[skill] = group.length > MAX_JOINT_SKILLS ? 0 : group.length;
  }
  const visits = answersByItem.map((answers, item) => {
    const skills = linked[q.skillsOf[item][0]] ?? 0;
    return answers * skills * 2 ** skills;
  });
  const patterns = Math.min((dynamic ? 1.3e-7 : 4e-8) * sum(visits), MOST_PATTERN_SECONDS);
  return (trait ? 9e-6 : 3e-6) * sum(answersByItem) + patterns;
}
