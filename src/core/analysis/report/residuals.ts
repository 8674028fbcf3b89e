/** How far a model's predictions are from the answers, skill by skill and item by item. */
import { probit, sum } from 'simple-statistics';
import { tallyItems } from '../../data/item-analysis.ts';
import type { CurvePoint, Forecasts } from './learning-curves.ts';
import { practisedBy, type Run } from './practice.ts';

export interface SkillFit {
  readonly answers: number;
  /** The share of wrong answers. */
  readonly errors: number;
  readonly rmse: number;
  /** Efron's R²: 1 − the squared error over that of the skill's plain share. Absent if all answers agree. */
  readonly explained?: number;
  /** The mean distance of the observed curve from the fitted one, with each point weighted by its answers. */
  readonly curveGap: number;
}

export function skillFit(
  { data, predictions }: Forecasts,
  runs: readonly Run[],
  curve: readonly CurvePoint[],
): SkillFit {
  let [answers, wrong, squares] = [0, 0, 0];
  for (const run of runs) {
    answers += run.answers.length;
    for (const i of run.answers) {
      wrong += 1 - data.correct[i];
      squares += (predictions[i] - data.correct[i]) ** 2;
    }
  }
  const errors = wrong / (answers || 1);
  const gaps = curve.map((point) => point.answers * Math.abs(point.observed - point.fitted));
  return {
    answers,
    errors,
    rmse: Math.sqrt(squares / (answers || 1)),
    explained: wrong > 0 && wrong < answers ? 1 - squares / (wrong * (1 - errors)) : undefined,
    curveGap: sum(gaps) / (sum(curve.map((point) => point.answers)) || 1),
  };
}

/** The signed root of the binomial deviance. It is near N(0, 1) even where few errors are expected. */
export function surprise(answers: number, observed: number, fitted: number): number {
  const term = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0);
  const deviance = 2 * answers * (term(observed, fitted) + term(1 - observed, 1 - fitted));
  return Math.sign(observed - fitted) * Math.sqrt(Math.max(0, deviance));
}

/** The `surprise` that any of so many tries passes by chance with at most this probability (Bonferroni). */
export const surpriseLimit = (tries: number, chance: number): number =>
  -probit(chance / Math.max(1, tries));

export interface ItemResidual {
  readonly name: string;
  /** The tracked skills that it gives practice in. */
  readonly skills: readonly number[];
  readonly answers: number;
  /** Error rates. The residual is their difference. */
  readonly observed: number;
  readonly fitted: number;
  readonly surprise: number;
  /** Set where no item of the file should stray so far by chance. */
  readonly strays: boolean;
}

/** For each item that has an answer. */
export function itemResiduals(
  { data, predictions }: Forecasts,
  tracked: readonly string[],
): ItemResidual[] {
  const expected = new Float64Array(data.q.items.length);
  data.item.forEach((j, i) => (expected[j] += 1 - predictions[i]));
  const skillsOf = practisedBy(data, tracked);
  const limit = surpriseLimit(2 * expected.length, 0.05);
  return tallyItems(data).flatMap(({ right, answers }, j) => {
    if (answers === 0) return [];
    const [observed, fitted] = [1 - right / answers, expected[j] / answers];
    const z = surprise(answers, observed, fitted);
    const strays = Math.abs(z) > limit;
    return {
      name: data.q.items[j],
      skills: skillsOf[j],
      answers,
      observed,
      fitted,
      surprise: z,
      strays,
    };
  });
}
