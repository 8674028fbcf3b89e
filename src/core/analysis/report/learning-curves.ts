import { wilsonInterval } from '../../math/proportion.ts';
import type { Dataset } from '../../data/dataset.ts';
import { practisedBy } from './practice.ts';

/** Students' nth answers on one skill. */
export interface CurvePoint {
  readonly students: number;
  /** The share that were right, and its 95% interval. */
  readonly observed: number;
  readonly low: number;
  readonly high: number;
  /** The mean of the model's predictions for the same answers, so both see the same drop-outs. */
  readonly fitted: number;
}

const MOST_OPPORTUNITIES = 50;
/** A curve ends where fewer than this share of the skill's students are still practising. */
const LEAST_SHARE = 0.1;

/** One curve for each of `skills`, from the first opportunity on. Linear in the answers. */
export function learningCurves(
  data: Dataset,
  skills: readonly string[],
  predictions: Float64Array,
): CurvePoint[][] {
  const skillsOf = practisedBy(data, skills);
  const sums = skills.map((): { students: number; right: number; predicted: number }[] => []);
  const seen = new Int32Array(skills.length);
  const seenBy = new Int32Array(skills.length).fill(-1);
  data.students.forEach((_, n) => {
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      for (const k of skillsOf[data.item[i]]) {
        const t = (seen[k] = seenBy[k] === n ? seen[k] + 1 : 0);
        seenBy[k] = n;
        if (t >= MOST_OPPORTUNITIES) continue;
        const sum = (sums[k][t] ??= { students: 0, right: 0, predicted: 0 });
        sum.students++;
        sum.right += data.correct[i];
        sum.predicted += predictions[i];
      }
    }
  });
  return sums.map((curve) =>
    curve
      .filter(({ students }) => students >= curve[0].students * LEAST_SHARE)
      .map(({ students, right, predicted }) => ({
        students,
        observed: right / students,
        ...wilsonInterval(right, students),
        fitted: predicted / students,
      })),
  );
}
