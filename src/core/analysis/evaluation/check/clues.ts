/** What a model might have overlooked. Every clue to an answer is known before that answer. */
import type { Dataset } from '../../../data/dataset.ts';
import { combineSkills } from '../../../data/qmatrix.ts';
import { logit } from '../../../math/logistic.ts';

export type MisfitKind = 'students' | 'skills' | 'items' | 'practice' | 'streaks';

/** For each answer, a number that is higher where the forecast may be too low. */
export interface Clue {
  readonly kind: MisfitKind;
  readonly values: Float64Array;
  /** Another clue's values, whose part in these is not to count. */
  readonly beyond?: Float64Array;
}

/** The first opportunities stand alone, and later ones share ever wider bins. */
const practiceBin = (opportunity: number): number => Math.floor(3 * Math.log1p(opportunity));

/** How far, in log-odds, the answers so far in each group have beaten their forecasts. */
class RunningErrors {
  readonly #error: Float64Array;
  readonly #variance: Float64Array;

  constructor(groups: number) {
    this.#error = new Float64Array(groups);
    this.#variance = new Float64Array(groups);
  }

  /** Returns the group's offset before this answer. The 1 is a standard normal prior's precision. */
  add(group: number, error: number, variance: number): number {
    const before = this.#error[group] / (1 + this.#variance[group]);
    this.#error[group] += error;
    this.#variance[group] += variance;
    return before;
  }
}

export function cluesOf(data: Dataset, forecasts: Float64Array): Clue[] {
  const { skills, skillsOf } = combineSkills(data.q);
  const answers = forecasts.length;
  const [student, record, skill, item, practice, streak] = Array.from(
    { length: 6 },
    () => new Float64Array(answers),
  );
  const usual = forecasts.reduce((sum, chance) => sum + chance, 0) / answers;
  const byStudent = new RunningErrors(data.students.length);
  const byItem = new RunningErrors(data.q.items.length);
  const byPractice = new RunningErrors(practiceBin(answers) + 1);
  // A sequence is one student's answers on one skill, and is known by its first answer.
  const bySequence = new RunningErrors(answers);
  const sequenceOf = new Int32Array(skills.length).fill(-1);
  const opportunities = new Int32Array(answers);
  const lastError = new Float64Array(answers);
  data.students.forEach((_, n) => {
    for (let i = data.start[n], right = 0; i < data.start[n + 1]; right += data.correct[i++]) {
      const k = skillsOf[data.item[i]][0];
      if (sequenceOf[k] < data.start[n]) sequenceOf[k] = i;
      const sequence = sequenceOf[k];
      const error = data.correct[i] - forecasts[i];
      const variance = forecasts[i] * (1 - forecasts[i]);
      student[i] = byStudent.add(n, error, variance);
      record[i] = logit((right + 2 * usual) / (i - data.start[n] + 2));
      skill[i] = bySequence.add(sequence, error, variance);
      item[i] = byItem.add(data.item[i], error, variance);
      practice[i] = byPractice.add(practiceBin(opportunities[sequence]++), error, variance);
      streak[i] = lastError[sequence];
      lastError[sequence] = error;
    }
  });
  // With one item, its errors are only the fit's overall level.
  return [
    { kind: 'students', values: student },
    { kind: 'students', values: record },
    { kind: 'skills', values: skill, beyond: student },
    ...(data.q.items.length > 1 ? [{ kind: 'items', values: item } as const] : []),
    { kind: 'practice', values: practice },
    { kind: 'streaks', values: streak },
  ];
}
