/** Which skills are fitted together, and by which likelihood. */
import type { Dataset } from '../../data/dataset.ts';
import type { Problem } from '../../inference/problem.ts';
import { factoredLikelihood } from './factored/likelihood.ts';
import { exactWork, groupAnswers, linkedSkills, type Group } from './likelihood/groups.ts';
import { marginalOf, type Listeners } from './likelihood/marginal.ts';
import type { Structure } from './base/structure.ts';

/** Groups that share a parameter or a proficiency. A part that is not exact is one group. */
export interface Part {
  readonly structure: Structure;
  readonly groups: readonly Group[];
  readonly exact: boolean;
}

/** With up to this many skills, an exact pass costs no more than a few factored ones. */
const FEW_SKILLS = 5;
/** Otherwise it may make this many pattern updates, which is a fit of some tens of seconds. */
const MOST_WORK = 20_000_000;

export function isExact(
  structure: Structure,
  skills: number,
  answers: number,
  items: number,
): boolean {
  return skills <= FEW_SKILLS || exactWork(structure, skills, answers, items) <= MOST_WORK;
}

export function partsOf(structure: Structure, data: Dataset): Part[] {
  const groups = groupAnswers(data, linkedSkills(structure, data.q));
  const exact = ({ skills, item, q }: Group): boolean =>
    isExact(structure, skills.length, item.length, q.items.length);
  if (structure.start === 'trait') {
    if (groups.every(exact)) return [{ structure, groups, exact: true }];
    return [{ structure, groups: groupAnswers(data, [[...data.q.skills.keys()]]), exact: false }];
  }
  return groups.map((group) =>
    exact(group)
      ? { structure, groups: [group], exact: true }
      : { structure: { ...structure, start: 'independent' }, groups: [group], exact: false },
  );
}

export function likelihoodOf({ structure, groups, exact }: Part, listeners?: Listeners): Problem {
  return exact
    ? marginalOf(structure, groups, listeners)
    : factoredLikelihood(structure, groups[0], listeners);
}
