import type { Dataset } from '../../data/dataset.ts';
import { practisedBy } from './practice.ts';

/** Each student's answers on each skill, indexed by student × skills + skill. */
export interface Scores {
  readonly answers: Int32Array;
  readonly right: Int32Array;
  /** The last 16 answers as bits, with the latest in the lowest. */
  readonly latest: Uint16Array;
}

export function scoresOf(data: Dataset, tracked: readonly string[]): Scores {
  const [skillsOf, skills] = [practisedBy(data, tracked), tracked.length];
  const cells = data.students.length * skills;
  const [answers, right] = [new Int32Array(cells), new Int32Array(cells)];
  const latest = new Uint16Array(cells);
  data.students.forEach((_, n) => {
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      for (const k of skillsOf[data.item[i]]) {
        const cell = n * skills + k;
        answers[cell]++;
        right[cell] += data.correct[i];
        latest[cell] = (latest[cell] << 1) | data.correct[i];
      }
    }
  });
  return { answers, right, latest };
}

/** The score of a cell's last `most` answers. `most` is at most 16, or else Infinity. */
export function lastOf(
  scores: Scores,
  cell: number,
  most: number,
): { right: number; answers: number } {
  if (scores.answers[cell] <= most)
    return { right: scores.right[cell], answers: scores.answers[cell] };
  let right = 0;
  for (let bit = 0; bit < most; bit++) right += (scores.latest[cell] >> bit) & 1;
  return { right, answers: most };
}
