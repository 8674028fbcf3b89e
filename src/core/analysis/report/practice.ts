import type { Dataset } from '../../data/dataset.ts';
import { skillSetName } from '../../data/qmatrix.ts';

/**
 * For each item, which of `tracked` it gives practice in. `tracked` is a model's list of Q's
 * skills, or of its skill sets.
 */
export function practisedBy({ q }: Pick<Dataset, 'q'>, tracked: readonly string[]): number[][] {
  const indexOf = new Map(tracked.map((name, k) => [name, k]));
  return q.skillsOf.map((skills, item) => {
    const set = indexOf.get(skillSetName(q, item));
    return set === undefined ? skills.flatMap((k) => indexOf.get(q.skills[k]) ?? []) : [set];
  });
}

/** One student's answers on one skill, as their places in the data. */
export interface Run {
  readonly student: number;
  readonly answers: readonly number[];
}

/** Every run, student by student, and the same runs by tracked skill. */
export function runsOf(
  data: Dataset,
  tracked: readonly string[],
): { all: Run[]; bySkill: Run[][] } {
  const skillsOf = practisedBy(data, tracked);
  const bySkill = tracked.map((): (Run & { answers: number[] })[] => []);
  const all: Run[] = [];
  data.students.forEach((_, student) => {
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      for (const skill of skillsOf[data.item[i]]) {
        const last = bySkill[skill].at(-1);
        if (last?.student === student) last.answers.push(i);
        else {
          const run = { student, answers: [i] };
          bySkill[skill].push(run);
          all.push(run);
        }
      }
    }
  });
  return { all, bySkill };
}
