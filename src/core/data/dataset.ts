import { gather, gatherBytes } from './indices.ts';
import { combineSkills, identityQ, usedPart, type QMatrix } from './qmatrix.ts';

/** Who answers and what can be asked: all that a model needs to name its parameters. */
export interface Design {
  /** Distinct names. */
  readonly students: readonly string[];
  readonly q: QMatrix;
  /** Each student's group (a class or a condition), where the data give one. */
  readonly groupOf?: readonly string[];
}

/** Which items each student meets, in order. Student n's steps run from start[n] to start[n + 1]. */
export interface Schedule extends Design {
  readonly start: Int32Array;
  readonly item: Int32Array;
}

/** Answers, student by student and in time order. Every model reads this one type. */
export interface Dataset extends Schedule {
  /** 1 for a right answer and 0 for a wrong one. */
  readonly correct: Uint8Array;
}

export interface Counts {
  readonly responses: number;
  readonly correct: number;
  readonly students: number;
  readonly skills: number;
  readonly items: number;
  /** Responses whose item needs more than one skill. */
  readonly multiSkill: number;
}

export function countAnswers(data: Dataset): Counts {
  const { students, q, item, correct } = data;
  return {
    responses: correct.length,
    correct: correct.reduce((sum, answer) => sum + answer, 0),
    students: students.length,
    skills: q.skills.length,
    items: q.items.length,
    multiSkill: item.reduce((sum, j) => sum + (q.skillsOf[j].length > 1 ? 1 : 0), 0),
  };
}

/** The same answers, with items that need the same skills merged under the skill set's name. */
export function groupItemsBySkills(data: Dataset): Dataset {
  const sets = combineSkills(data.q);
  const skillsOf: (readonly number[])[] = [];
  sets.skillsOf.forEach(([set], item) => (skillsOf[set] = data.q.skillsOf[item]));
  return {
    ...data,
    q: { items: sets.skills, skills: data.q.skills, skillsOf },
    item: gather(sets.skillsOf.flat(), data.item),
  };
}

/** The same answers under an identity Q-matrix: one item and one skill for each skill set. */
export function asSingleSkill(data: Dataset): Dataset {
  const grouped = groupItemsBySkills(data);
  return { ...grouped, q: identityQ(grouped.q.items) };
}

/**
 * The answers that `keep` accepts. Students, items and skills left without an answer are dropped,
 * so that a model fitted to the result treats them as unseen.
 */
export function selectAnswers(
  data: Dataset,
  keep: (response: number, student: number) => boolean,
): Dataset {
  const students: number[] = [];
  const responses: number[] = [];
  const start = [0];
  data.students.forEach((_, student) => {
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      if (keep(i, student)) responses.push(i);
    }
    if (responses.length === start[students.length]) return;
    students.push(student);
    start.push(responses.length);
  });
  const { q, groupOf } = data;
  const kept = new Int32Array(responses);
  return {
    students: students.map((student) => data.students[student]),
    ...(groupOf && { groupOf: students.map((student) => groupOf[student]) }),
    ...usedPart(q, gather(data.item, kept)),
    start: new Int32Array(start),
    correct: gatherBytes(data.correct, kept),
  };
}
