import type { Dataset } from '../../../data/dataset.ts';
import { connectedSkills, type QMatrix } from '../../../data/qmatrix.ts';
import { InputError } from '../../../errors.ts';
import { tableGroups } from '../class-table.ts';
import { MAX_JOINT_SKILLS, type Structure } from '../structure.ts';

/** Stands for an answer to an item of some other group. */
export const FOREIGN = -1;

/**
 * Skills that must be followed jointly, with the answers that bear on them. A chain is one
 * student's answers within the group, and chain c runs from start[c] to start[c + 1].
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

/** The most pattern updates in one pass over the answers. */
const MAX_WORK = 100_000_000;

function advice({ clock }: Structure): string {
  return clock === 'none'
    ? 'Use fewer skills, or a model such as PFA, LLTM or HOT-DINA by MCMC.'
    : 'Use the mcmc method, whose cost grows only in step with the number of skills.';
}

function linkedSkills(structure: Structure, q: QMatrix): number[][] {
  const tables = structure.start === 'table' ? tableGroups(q) : [];
  const linked = connectedSkills({ ...q, skillsOf: [...q.skillsOf, ...tables] });
  const tooLarge = linked.find((skills) => skills.length > MAX_JOINT_SKILLS);
  if (!tooLarge) return linked;
  throw new InputError(
    `The exact likelihood follows at most ${MAX_JOINT_SKILLS} skills that are linked by shared items, and here ${tooLarge.length} are linked. ${advice(structure)}`,
  );
}

/**
 * Splits the answers by group of linked skills, or refuses where a pass would take too long. With
 * `everyStep`, each group also gets all other answers, as `FOREIGN`.
 */
export function groupAnswers(structure: Structure, data: Dataset, everyStep = false): Group[] {
  const { q } = data;
  const linked = linkedSkills(structure, q);
  const groupOfSkill: number[] = [];
  linked.forEach((skills, group) => skills.forEach((skill) => (groupOfSkill[skill] = group)));
  const groupOf = q.skillsOf.map(([skill]) => groupOfSkill[skill]);
  const itemsOf = linked.map((): number[] => []);
  const placeOf = groupOf.map((group, item) => itemsOf[group].push(item) - 1);

  const workOf = (skills: readonly number[]): number =>
    (structure.clock === 'step' ? 1 + skills.length / 2 : 2) * 2 ** skills.length;
  const ownWork = groupOf.map((group) => workOf(linked[group]));
  const work = everyStep
    ? data.item.length * linked.reduce((sum, skills) => sum + workOf(skills), 0)
    : data.item.reduce((sum, item) => sum + ownWork[item], 0);
  if (work + 8 * ownWork.reduce((sum, own) => sum + own, 0) > MAX_WORK) {
    throw new InputError(
      `${data.item.length.toLocaleString('en')} answers on these ${q.skills.length} skills are too many for the exact likelihood, which stops at ${MAX_WORK.toLocaleString('en')} pattern updates a pass. ${advice(structure)}`,
    );
  }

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

/** A chain, standing for all the students who gave the very same answers within its group. */
export interface Twins {
  readonly chain: number;
  readonly students: number[];
}

/** Longer runs of answers hardly ever repeat. */
const LONGEST_TO_MERGE = 32;

export function twinsOf({ clock }: Structure, group: Group, merge: boolean): Twins[] {
  const { start, item, correct, time } = group;
  const byAnswers = new Map<string | number, Twins>();
  group.student.forEach((student, chain) => {
    const merges = merge && start[chain + 1] - start[chain] <= LONGEST_TO_MERGE;
    const answers: number[] = [];
    for (let i = start[chain]; merges && i < start[chain + 1]; i++) {
      answers.push(2 * item[i] + correct[i], clock === 'step' ? time[i] : 0);
    }
    const key = merges ? answers.join() : chain;
    const twins = byAnswers.get(key) ?? { chain, students: [] };
    twins.students.push(student);
    byAnswers.set(key, twins);
  });
  return [...byAnswers.values()];
}
