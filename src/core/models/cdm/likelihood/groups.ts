import type { Dataset } from '../../../data/dataset.ts';
import { connectedSkills, type QMatrix } from '../../../data/qmatrix.ts';
import { tableGroups } from '../base/class-table.ts';
import { MAX_JOINT_SKILLS, type Structure } from '../base/structure.ts';

/** Stands for an answer to an item of some other group. */
export const FOREIGN = -1;

/**
 * Skills that must be followed jointly, with the answers that bear on them. A sequence is one
 * student's answers within the group, and sequence c runs from start[c] to start[c + 1].
 */
export interface Group {
  /** The group's own items and skills. */
  readonly q: QMatrix;
  /** The index of each of its skills in the whole design. */
  readonly skills: readonly number[];
  readonly student: number[];
  readonly start: number[];
  readonly item: number[];
  readonly correct: number[];
  /** How many answers of any kind the student had given before. */
  readonly time: number[];
}

/** The sets of skills that shared items, or a class table, link. */
export function linkedSkills(structure: Structure, q: QMatrix): number[][] {
  const tables = structure.start === 'table' ? tableGroups(q) : [];
  return connectedSkills({ ...q, skillsOf: [...q.skillsOf, ...tables] });
}

/** The pattern updates in one exact pass over some answers to some items, on linked skills. */
export function exactWork(
  { clock }: Structure,
  skills: number,
  answers: number,
  items: number,
): number {
  const each = { none: 0.1, practice: 2, step: 1 + skills / 2 }[clock];
  return skills > MAX_JOINT_SKILLS ? Infinity : (each * answers + 16 * items) * 2 ** skills;
}

/** Splits the answers by set of skills. With `everyStep`, each also gets all others, as `FOREIGN`. */
export function groupAnswers(
  data: Dataset,
  linked: readonly (readonly number[])[],
  everyStep = false,
): Group[] {
  const { q } = data;
  const groupOfSkill: number[] = [];
  linked.forEach((skills, group) => skills.forEach((skill) => (groupOfSkill[skill] = group)));
  const groupOf = q.skillsOf.map(([skill]) => groupOfSkill[skill]);
  const itemsOf = linked.map((): number[] => []);
  const placeOf = groupOf.map((group, item) => itemsOf[group].push(item) - 1);

  const groups = linked.map((skills, group): Group => ({
    skills,
    q: {
      skills: skills.map((skill) => q.skills[skill]),
      items: itemsOf[group].map((item) => q.items[item]),
      skillsOf: itemsOf[group].map((item) => q.skillsOf[item].map((k) => skills.indexOf(k))),
    },
    student: [],
    start: [],
    item: [],
    correct: [],
    time: [],
  }));
  data.students.forEach((_, student) => {
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      const own = groups[groupOf[data.item[i]]];
      for (const group of everyStep ? groups : [own]) {
        if (group.student.at(-1) !== student) {
          group.student.push(student);
          group.start.push(group.item.length);
        }
        group.item.push(group === own ? placeOf[data.item[i]] : FOREIGN);
        group.correct.push(data.correct[i]);
        group.time.push(i - data.start[student]);
      }
    }
  });
  for (const group of groups) group.start.push(group.item.length);
  return groups;
}

/** A sequence, standing for all the students who gave the very same answers within its group. */
export interface DistinctSequence {
  readonly sequence: number;
  readonly students: number[];
}

/** Longer runs of answers hardly ever repeat. */
const LONGEST_TO_MERGE = 32;

export function distinctSequences(
  { clock }: Structure,
  group: Group,
  merge: boolean,
): DistinctSequence[] {
  const { start, item, correct, time } = group;
  const byAnswers = new Map<string | number, DistinctSequence>();
  group.student.forEach((student, sequence) => {
    const merges = merge && start[sequence + 1] - start[sequence] <= LONGEST_TO_MERGE;
    const answers: number[] = [];
    for (let i = start[sequence]; merges && i < start[sequence + 1]; i++) {
      answers.push(2 * item[i] + correct[i], clock === 'step' ? time[i] : 0);
    }
    const key = merges ? answers.join() : sequence;
    const distinct = byAnswers.get(key) ?? { sequence, students: [] };
    distinct.students.push(student);
    byAnswers.set(key, distinct);
  });
  return [...byAnswers.values()];
}
