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
function runningErrors(): (group: number, error: number, variance: number) => number {
  const totals = new Map<number, { error: number; variance: number }>();
  return (group, error, variance) => {
    // Starting from a variance of 1 gives the group's offset a standard normal prior.
    const total = totals.get(group) ?? { error: 0, variance: 1 };
    const before = total.error / total.variance;
    total.error += error;
    total.variance += variance;
    totals.set(group, total);
    return before;
  };
}

export function cluesOf(data: Dataset, forecasts: Float64Array): Clue[] {
  const { skillsOf } = combineSkills(data.q);
  const [student, record, skill, item, practice, streak] = Array.from(
    { length: 6 },
    () => new Float64Array(forecasts.length),
  );
  const usual = forecasts.reduce((sum, chance) => sum + chance, 0) / forecasts.length;
  const [byStudent, byItem, byPractice] = [runningErrors(), runningErrors(), runningErrors()];
  for (let n = 0; n < data.students.length; n++) {
    const bySkill = runningErrors();
    const latest = new Map<number, { opportunity: number; error: number }>();
    for (let i = data.start[n], right = 0; i < data.start[n + 1]; right += data.correct[i++]) {
      const [k] = skillsOf[data.item[i]];
      const error = data.correct[i] - forecasts[i];
      const variance = forecasts[i] * (1 - forecasts[i]);
      const last = latest.get(k) ?? { opportunity: 0, error: 0 };
      student[i] = byStudent(n, error, variance);
      record[i] = logit((right + 2 * usual) / (i - data.start[n] + 2));
      skill[i] = bySkill(k, error, variance);
      item[i] = byItem(data.item[i], error, variance);
      practice[i] = byPractice(practiceBin(last.opportunity), error, variance);
      streak[i] = last.error;
      latest.set(k, { opportunity: last.opportunity + 1, error });
    }
  }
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
