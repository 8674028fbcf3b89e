/** Changes to a Q-matrix that is being edited. Until it is finished, a step may have no skill. */
import { SKILL_JOINER, usedPart, type QMatrix } from '../../core/data/qmatrix.ts';
import { InputError } from '../../core/text/errors.ts';
import { count, quoted } from '../../core/text/wording.ts';

export interface Edit {
  readonly q: QMatrix;
  /** Set where steps and skills keep their places, whatever their names. Otherwise they keep their names. */
  readonly inPlace?: boolean;
  /** What it did, where that may not be plain to see. */
  readonly note?: string;
}

export interface QLimits {
  readonly steps: number;
  readonly skills: number;
  readonly nameLength?: number;
}

/** What the grid may not add, remove or rename. */
export interface Fixed {
  readonly fixedSteps?: boolean;
  readonly fixedSkills?: boolean;
}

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

export function renameSkill(q: QMatrix, skill: number, typed: string): Edit {
  return { q: { ...q, skills: q.skills.with(skill, typed.trim()) }, inPlace: true };
}

export function renameStep(q: QMatrix, item: number, typed: string): Edit {
  return { q: { ...q, items: q.items.with(item, typed.trim()) }, inPlace: true };
}

function checkNames(names: readonly string[], noun: string, longest = Infinity): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (name === '') throw new InputError(`A ${noun} needs a name.`);
    if (seen.has(name)) throw new InputError(`There is already a ${noun} called ${quoted(name)}.`);
    if (name.length > longest)
      throw new InputError(`${quoted(name)} is longer than ${longest} characters.`);
    seen.add(name);
  }
}

export function checkSize(steps: number, skills: number, limits: QLimits): void {
  if (steps === 0 || skills === 0)
    throw new InputError('The grid needs at least one step and one skill.');
  if (steps > limits.steps || skills > limits.skills) {
    throw new InputError(
      `The grid holds up to ${count(limits.steps, 'step')} and ${count(limits.skills, 'skill')}, not ${count(steps, 'step')} and ${count(skills, 'skill')}.`,
    );
  }
}

/** Refuses an edit's result that the grid cannot hold. */
export function checkEdit(before: QMatrix, after: QMatrix, limits: QLimits): void {
  checkSize(after.items.length, after.skills.length, limits);
  checkNames(after.items, 'step', limits.nameLength);
  checkNames(after.skills, 'skill', limits.nameLength);
  if (after.skills.some((name) => name.includes(SKILL_JOINER) && !before.skills.includes(name)))
    throw new InputError(`A skill’s name cannot hold "${SKILL_JOINER}", which joins skills.`);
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
  return usedPart(q, Int32Array.from(q.skillsOf.flatMap((row, j) => (row.length > 0 ? j : [])))).q;
}
