/** Changes to a Q-matrix that is being edited. Until it is finished, a step may have no skill. */
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { InputError } from '../../core/text/errors.ts';

export const MAX_NAME_LENGTH = 60;

export function toggleCell(q: QMatrix, item: number, skill: number): QMatrix {
  const row = q.skillsOf[item];
  const changed = row.includes(skill)
    ? row.filter((k) => k !== skill)
    : [...row, skill].toSorted((x, y) => x - y);
  return { ...q, skillsOf: q.skillsOf.with(item, changed) };
}

function freshName(stem: string, taken: readonly string[]): string {
  let number = taken.length + 1;
  while (taken.includes(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

export function addStep(q: QMatrix): QMatrix {
  return { ...q, items: [...q.items, freshName('step', q.items)], skillsOf: [...q.skillsOf, []] };
}

export function addSkill(q: QMatrix): QMatrix {
  return { ...q, skills: [...q.skills, freshName('skill', q.skills)] };
}

export function removeStep(q: QMatrix, item: number): QMatrix {
  return { ...q, items: q.items.toSpliced(item, 1), skillsOf: q.skillsOf.toSpliced(item, 1) };
}

export function removeSkill(q: QMatrix, skill: number): QMatrix {
  const skillsOf = q.skillsOf.map((row) =>
    row.filter((k) => k !== skill).map((k) => (k > skill ? k - 1 : k)),
  );
  return { ...q, skills: q.skills.toSpliced(skill, 1), skillsOf };
}

function renamed(names: readonly string[], at: number, typed: string, noun: string): string[] {
  const name = typed.trim();
  if (name === '') throw new InputError(`A ${noun} needs a name.`);
  if (names.some((other, k) => other === name && k !== at)) {
    throw new InputError(`There is already a ${noun} called "${name}".`);
  }
  return names.with(at, name);
}

export function renameSkill(q: QMatrix, skill: number, typed: string): QMatrix {
  return { ...q, skills: renamed(q.skills, skill, typed, 'skill') };
}

export function renameStep(q: QMatrix, item: number, typed: string): QMatrix {
  return { ...q, items: renamed(q.items, item, typed, 'step') };
}

/** The new name of each step and skill, where an edit changed names and left the ticks alone. */
export function renamings(before: QMatrix, after: QMatrix): ReadonlyMap<string | null, string> {
  if (before.skillsOf !== after.skillsOf) return new Map();
  const names = [...after.items, ...after.skills];
  return new Map([...before.items, ...before.skills].map((name, at) => [name, names[at]]));
}

export function emptySteps(q: QMatrix): string[] {
  return q.items.filter((_, item) => q.skillsOf[item].length === 0);
}

export function unusedSkills(q: QMatrix): string[] {
  const used = new Set(q.skillsOf.flat());
  return q.skills.filter((_, skill) => !used.has(skill));
}

/** The steps that have a skill and the skills that have a step: what a model can use. */
export function usablePart(q: QMatrix): QMatrix {
  const withSteps = emptySteps(q).reduce(
    (rest, name) => removeStep(rest, rest.items.indexOf(name)),
    q,
  );
  return unusedSkills(q).reduce(
    (rest, name) => removeSkill(rest, rest.skills.indexOf(name)),
    withSteps,
  );
}
