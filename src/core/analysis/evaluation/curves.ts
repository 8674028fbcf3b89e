import { wilsonInterval } from '../../math/proportion.ts';
import { isHit, type HeldOut, type Ranking } from './metrics.ts';
import { NEVER_TESTED } from './splits.ts';

/** A proportion of the held-out answers in one group, with its 95% interval. */
export interface Share {
  readonly count: number;
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

/** Names a tested answer's group, from 0 up. `step` counts the student's tested answers, from 1. */
type Grouping = (response: number, step: number) => number;

/**
 * The share of each group's tested answers that pass `succeeds`. One student's answers are not
 * independent, so the interval uses Kish's effective count under clustering by student.
 */
function sharesByGroup(
  { data, foldOf }: HeldOut,
  groupOf: Grouping,
  succeeds: (response: number) => boolean,
): Map<number, Share> {
  const groups = new Map<number, { student: number; count: number; successes: number }[]>();
  for (let student = 0; student < data.students.length; student++) {
    for (let i = data.start[student], step = 0; i < data.start[student + 1]; i++) {
      if (foldOf[i] === NEVER_TESTED) continue;
      const group = groupOf(i, ++step);
      let clusters = groups.get(group);
      if (!clusters) groups.set(group, (clusters = []));
      if (clusters.at(-1)?.student !== student) clusters.push({ student, count: 0, successes: 0 });
      const cluster = clusters[clusters.length - 1];
      cluster.count++;
      if (succeeds(i)) cluster.successes++;
    }
  }
  const entries = [...groups].map(([group, clusters]): [number, Share] => {
    const count = clusters.reduce((sum, c) => sum + c.count, 0);
    const share = clusters.reduce((sum, c) => sum + c.successes, 0) / count;
    const variance = clusters.reduce(
      (sum, c) => sum + ((c.successes - share * c.count) / count) ** 2,
      0,
    );
    const effective = variance > 0 ? Math.min(count, (share * (1 - share)) / variance) : count;
    return [group, { count, share, ...wilsonInterval(share * effective, effective) }];
  });
  return new Map(entries.toSorted(([x], [y]) => x - y));
}

/** Accuracy where some amount, such as the step, runs from `first` to `last`. */
export interface Band extends Share {
  readonly first: number;
  readonly last: number;
}

/** Accuracy in each band that has a tested answer. `edges` are the bands' highest amounts, rising. */
export function accuracyInBands(
  heldOut: HeldOut,
  amountOf: (response: number, step: number) => number,
  edges: readonly number[],
): Band[] {
  const spans = edges.map(() => ({ first: Infinity, last: 0 }));
  const bandOf: Grouping = (response, step) => {
    const amount = amountOf(response, step);
    const band = edges.findIndex((edge) => amount <= edge);
    spans[band].first = Math.min(spans[band].first, amount);
    spans[band].last = Math.max(spans[band].last, amount);
    return band;
  };
  const shares = sharesByGroup(heldOut, bandOf, (i) => isHit(heldOut, i));
  return [...shares].map(([band, share]) => ({ ...share, ...spans[band] }));
}

/** Early steps stand alone. Later ones share bands that are a fifth as wide as they are late. */
const BAND_GROWTH = 0.2;

/** Accuracy on students' first, second and later tested answers: Xu & Mostow 2014, Figure 2. */
export function accuracyByStep(heldOut: HeldOut): Band[] {
  const edges: number[] = [];
  for (let edge = 0; edge < heldOut.foldOf.length; edges.push(edge)) {
    edge += Math.max(1, Math.floor(edge * BAND_GROWTH));
  }
  return accuracyInBands(heldOut, (_, step) => step, edges);
}

/** The share of right answers among those with about the same forecast. */
export interface CalibrationPoint extends Share {
  /** The mean forecast in the bin. */
  readonly forecast: number;
}

const CALIBRATION_BINS = 10;

export function calibration(heldOut: HeldOut): CalibrationPoint[] {
  const { data, predictions } = heldOut;
  const totals = new Float64Array(CALIBRATION_BINS);
  const binOf = (i: number): number => {
    const bin = Math.min(CALIBRATION_BINS - 1, Math.floor(predictions[i] * CALIBRATION_BINS));
    totals[bin] += predictions[i];
    return bin;
  };
  const shares = sharesByGroup(heldOut, binOf, (i) => data.correct[i] === 1);
  return [...shares].map(([bin, share]) => ({ ...share, forecast: totals[bin] / share.count }));
}

export interface RocCurve {
  readonly falsePositive: readonly number[];
  readonly truePositive: readonly number[];
}

const ROC_STEPS = 100;

/** The folds' ROC curves, averaged with the weights that AUC gives them. Empty where AUC is null. */
export function rocCurve(rankings: readonly Ranking[]): RocCurve {
  const falsePositive = Array.from({ length: ROC_STEPS + 1 }, (_, i) => i / ROC_STEPS);
  const sums = falsePositive.map(() => 0);
  let pairs = 0;
  for (const { correct, endsRun } of rankings) {
    const allRight = correct.reduce((sum, y) => sum + y, 0);
    const allWrong = correct.length - allRight;
    pairs += allRight * allWrong;
    let [right, rightBefore, wrongBefore, point] = [0, 0, 0, 0];
    correct.forEach((y, at) => {
      right += y;
      if (!endsRun[at]) return;
      const wrong = at + 1 - right;
      for (; point < ROC_STEPS && falsePositive[point] * allWrong < wrong; point++) {
        const along = (falsePositive[point] * allWrong - wrongBefore) / (wrong - wrongBefore);
        sums[point] += (rightBefore + along * (right - rightBefore)) * allWrong;
      }
      [rightBefore, wrongBefore] = [right, wrong];
    });
  }
  sums[ROC_STEPS] = pairs;
  if (pairs === 0) return { falsePositive: [], truePositive: [] };
  return { falsePositive, truePositive: sums.map((sum) => sum / pairs) };
}
