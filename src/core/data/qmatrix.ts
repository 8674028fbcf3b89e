import { distinct, gather, positionsIn } from './indices.ts';

/** Which skills each item (the papers' "step") needs. */
export interface QMatrix {
  /** Distinct names. */
  readonly items: readonly string[];
  /** Distinct names. */
  readonly skills: readonly string[];
  /** For each item, the indices of its skills in ascending order. Never empty. */
  readonly skillsOf: readonly (readonly number[])[];
}

/** What joins the skills of one answer, in files and in the name of a skill set. */
export const SKILL_JOINER = '~~';

/** The one skill of a file that names none. */
export const ONLY_SKILL = 'all items';

/** One item for each skill, under the skill's name. */
export function identityQ(skills: readonly string[]): QMatrix {
  return { items: skills, skills, skillsOf: skills.map((_, skill) => [skill]) };
}

/** Whether some item needs several skills. */
export function isLinked({ skillsOf }: Pick<QMatrix, 'skillsOf'>): boolean {
  return skillsOf.some(({ length }) => length > 1);
}

/** The name of an item's set of skills. It does not depend on the order of Q's columns. */
export function skillSetName(q: QMatrix, item: number): string {
  const needed = q.skillsOf[item];
  if (needed.length === 1) return q.skills[needed[0]];
  return needed
    .map((skill) => q.skills[skill])
    .toSorted()
    .join(SKILL_JOINER);
}

/** A Q-matrix from the names of each item's skills. By default, skills keep their order of first mention. */
export function namedQ(
  items: readonly string[],
  needs: readonly (readonly string[])[],
  skills: readonly string[] = [...new Set(needs.flat())],
): QMatrix {
  const indexOf = new Map(skills.map((skill, k) => [skill, k]));
  const rowOf = (names: readonly string[]): number[] =>
    names.map((name) => indexOf.get(name) ?? 0).sort((x, y) => x - y);
  return { items, skills, skillsOf: needs.map(rowOf) };
}

/** The same items with each distinct row of Q as one skill: how single-skill models see the data. */
export function combineSkills(q: QMatrix): QMatrix {
  const rows = new Map<string, readonly number[]>();
  const skillsOf = q.items.map((_, item) => {
    const name = skillSetName(q, item);
    let row = rows.get(name);
    if (!row) rows.set(name, (row = [rows.size]));
    return row;
  });
  return { items: q.items, skills: [...rows.keys()], skillsOf };
}

/** The part of Q that some answers use, in Q's own order, with the answers' items renumbered to match. */
export function usedPart(q: QMatrix, item: Int32Array): { q: QMatrix; item: Int32Array } {
  const items = distinct(item, q.items.length);
  const skills = distinct(
    items.flatMap((j) => q.skillsOf[j]),
    q.skills.length,
  );
  const skillAt = positionsIn(skills, q.skills.length);
  return {
    q: {
      items: items.map((j) => q.items[j]),
      skills: skills.map((k) => q.skills[k]),
      skillsOf: items.map((j) => q.skillsOf[j].map((k) => skillAt[k])),
    },
    item: gather(positionsIn(items, q.items.length), item),
  };
}

/** For each skill, the items that need it. */
export function itemsBySkill(q: QMatrix): number[][] {
  const items = q.skills.map((): number[] => []);
  q.skillsOf.forEach((skills, j) => skills.forEach((k) => items[k].push(j)));
  return items;
}

/** Groups of skills that are linked by sharing items. Each group is in ascending order. */
export function connectedSkills(q: QMatrix): number[][] {
  const parent = q.skills.map((_, skill) => skill);
  const root = (skill: number): number => {
    let at = skill;
    while (parent[at] !== at) at = parent[at] = parent[parent[at]];
    return at;
  };
  for (const [first, ...rest] of q.skillsOf) {
    for (const skill of rest) parent[root(skill)] = root(first);
  }
  const groups = parent.map((): number[] => []);
  q.skills.forEach((_, skill) => groups[root(skill)].push(skill));
  return groups.filter((group) => group.length > 0);
}

/** A Q-matrix named step1, step2, … and skill1, skill2, … from each step's skills, counted from 1. */
export function numberedQ(rows: readonly (readonly number[])[]): QMatrix {
  const skills = rows.flat().reduce((most, skill) => Math.max(most, skill), 0);
  return {
    items: rows.map((_, item) => `step${item + 1}`),
    skills: Array.from({ length: skills }, (_, skill) => `skill${skill + 1}`),
    skillsOf: rows.map((row) => row.map((skill) => skill - 1)),
  };
}

/** Xu & Mostow 2014, Section 4.1: 14 steps over 4 skills, in the printed order. */
export const PAPER_Q: QMatrix = numberedQ(
  '1 2 3 4 12 13 14 23 24 34 123 134 124 234'.split(' ').map((row) => row.split('').map(Number)),
);

/** Four skills with one step each: Xu & Mostow 2014, Section 4.3. */
export const SEPARATE_Q: QMatrix = numberedQ([[1], [2], [3], [4]]);
