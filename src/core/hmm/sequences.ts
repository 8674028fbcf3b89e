import { selectAnswers, type Dataset } from '../data/dataset.ts';
import type { QMatrix } from '../data/qmatrix.ts';
import type { Sequences } from './prefix-tree.ts';

/**
 * Answers regrouped into sequences, one for each student and skill that met, in order of skill and
 * then of student.
 */
export interface SkillSequences extends Sequences {
  readonly student: Int32Array;
  readonly skill: Int32Array;
  /** Skill k's sequences run from firstOfSkill[k] to firstOfSkill[k + 1]. */
  readonly firstOfSkill: Int32Array;
}

/** Copies each answer into the sequence of every skill that `q` gives its item. A counting sort. */
export function splitBySkill(data: Dataset, q: QMatrix): SkillSequences {
  const skills = q.skills.length;
  const { nextAnswer, firstOfSkill } = firstPlaces(data, q);
  const nextSequence = firstOfSkill.slice();
  const correct = new Uint8Array(nextAnswer[skills]);
  const student = new Int32Array(firstOfSkill[skills]);
  const skill = new Int32Array(student.length);
  const start = new Int32Array(student.length + 1).fill(correct.length);
  const lastStudent = new Int32Array(skills).fill(-1);
  data.students.forEach((_, n) => {
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      const needed = q.skillsOf[data.item[i]];
      for (let s = 0; s < needed.length; s++) {
        const k = needed[s];
        const at = nextAnswer[k]++;
        correct[at] = data.correct[i];
        if (lastStudent[k] === n) continue;
        const sequence = nextSequence[k]++;
        start[sequence] = at;
        student[sequence] = lastStudent[k] = n;
        skill[sequence] = k;
      }
    }
  });
  return { start, student, skill, firstOfSkill, correct };
}

export type ItemSequences = SkillSequences & Pick<Dataset, 'item'>;

/** `splitBySkill`, with the item of each answer. */
export function splitWithItems(data: Dataset, q: QMatrix): ItemSequences {
  const sequences = splitBySkill(data, q);
  const next = sequences.firstOfSkill.map((first) => sequences.start[first]);
  const item = new Int32Array(sequences.correct.length);
  for (const j of data.item) for (const k of q.skillsOf[j]) item[next[k]++] = j;
  return { ...sequences, item };
}

/** Where each skill's answers and its sequences begin, and last of all where they end. */
function firstPlaces(data: Dataset, q: QMatrix): Record<'nextAnswer' | 'firstOfSkill', Int32Array> {
  const nextAnswer = new Int32Array(q.skills.length + 1);
  const firstOfSkill = new Int32Array(q.skills.length + 1);
  const lastStudent = new Int32Array(q.skills.length).fill(-1);
  data.students.forEach((_, n) => {
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      const needed = q.skillsOf[data.item[i]];
      for (let s = 0; s < needed.length; s++) {
        const k = needed[s];
        nextAnswer[k + 1]++;
        if (lastStudent[k] !== n) firstOfSkill[k + 1]++;
        lastStudent[k] = n;
      }
    }
  });
  for (let k = 1; k <= q.skills.length; k++) {
    nextAnswer[k] += nextAnswer[k - 1];
    firstOfSkill[k] += firstOfSkill[k - 1];
  }
  return { nextAnswer, firstOfSkill };
}

/** The indices of each student's sequences. */
export function sequencesByStudent(sequences: SkillSequences, students: number): number[][] {
  const lists = Array.from({ length: students }, (): number[] => []);
  sequences.student.forEach((student, sequence) => lists[student].push(sequence));
  return lists;
}

export function sequencesOfSkill(
  { start, correct, firstOfSkill }: SkillSequences,
  skill: number,
): Sequences {
  return { start: start.subarray(firstOfSkill[skill], firstOfSkill[skill + 1] + 1), correct };
}

/** The chosen sequences, copied side by side. */
export function gatherSequences(sequences: SkillSequences, chosen: readonly number[]): Sequences {
  const start = new Int32Array(chosen.length + 1);
  chosen.forEach((c, n) => (start[n + 1] = start[n] + sequences.start[c + 1] - sequences.start[c]));
  const correct = new Uint8Array(start[chosen.length]);
  chosen.forEach((c, n) => {
    correct.set(sequences.correct.subarray(sequences.start[c], sequences.start[c + 1]), start[n]);
  });
  return { start, correct };
}

/** Longer sequences hardly ever repeat. */
const LONGEST_TO_MERGE = 24;

export interface DistinctSequences extends Pick<SkillSequences, 'start' | 'correct'> {
  /** How many sequences each stands for. */
  readonly weight: Float64Array;
}

/** Keeps one of each set of sequences that have the same skill and the same answers. */
export function distinctSequences(sequences: SkillSequences): DistinctSequences {
  const { start, correct, skill, firstOfSkill } = sequences;
  const placeOf = new Map<number, number>();
  const kept: number[] = [];
  const copyOf = skill.map((k, c) => {
    if (start[c + 1] - start[c] > LONGEST_TO_MERGE) return kept.push(c) - 1;
    let answers = 1;
    for (let at = start[c]; at < start[c + 1]; at++) answers = 2 * answers + correct[at];
    const key = answers * firstOfSkill.length + k;
    const place = placeOf.get(key) ?? kept.push(c) - 1;
    placeOf.set(key, place);
    return place;
  });
  const weight = new Float64Array(kept.length);
  for (const place of copyOf) weight[place]++;
  return { ...gatherSequences(sequences, kept), weight };
}

/** Drops what has no answers, so that it gets no estimates and predictions give it pooled ones. */
export function answeredOnly(data: Dataset): Dataset {
  return selectAnswers(data, () => true);
}
