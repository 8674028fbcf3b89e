import { sum } from 'simple-statistics';
import { connectedSkills, type QMatrix } from '../../data/qmatrix.ts';
import { isExact } from './parts.ts';
import type { Structure } from './base/structure.ts';

/** An exact fit visits every pattern of a group's skills at each answer, and a factored one each skill. */
export function fitSeconds(structure: Structure, q: QMatrix, answersByItem: number[]): number {
  const { skillSets, credit, emission } = structure;
  const [dynamic, trait] = [structure.clock !== 'none', structure.start === 'trait'];
  const factorsOf = ({ length }: readonly number[]): number =>
    credit || emission === 'llm' ? length * 2 ** (length - 1) : length;
  const groups = skillSets ? [] : connectedSkills(q);
  const groupOf = new Map(groups.flatMap((group) => group.map((skill) => [skill, group])));
  const itemsOf = new Map(groups.map((group) => [group, [] as number[]]));
  q.skillsOf.forEach(([skill], item) => itemsOf.get(groupOf.get(skill) ?? [])?.push(item));
  const seconds = [...itemsOf].map(([{ length: skills }, items]) => {
    const answers = sum(items.map((item) => answersByItem[item]));
    if (isExact(structure, skills, answers, items.length)) {
      return (dynamic ? 1.3e-7 : 4e-8) * answers * skills * 2 ** skills;
    }
    return (
      (trait ? 3e-5 : 1e-5) * sum(items.map((j) => answersByItem[j] * factorsOf(q.skillsOf[j])))
    );
  });
  return (trait ? 9e-6 : 3e-6) * sum(answersByItem) + sum(seconds);
}
