import type { Dataset } from '../../data/dataset.ts';
import { dot } from '../../math/vectors.ts';
import { answerLogLikelihood } from '../../models/base/tracing.ts';
import { NEVER_TESTED } from './splits.ts';

/** Forecasts of held-out answers. */
export interface HeldOut {
  readonly data: Dataset;
  /** For each answer. Those that are never tested are ignored. */
  readonly predictions: Float64Array;
  readonly foldOf: Int8Array;
  /** For a model that always gives one answer: that answer, whatever each fold's forecast. */
  readonly always?: 0 | 1;
}

/** A score is null where the answers cannot give it, as with AUC when all are right. */
export interface Metrics {
  readonly accuracy: number | null;
  readonly accuracyOnCorrect: number | null;
  readonly accuracyOnIncorrect: number | null;
  readonly auc: number | null;
  readonly rmse: number | null;
  readonly logLikelihood: number;
}

export function isHit({ data, predictions, always }: HeldOut, response: number): boolean {
  return (always ?? Number(predictions[response] >= 0.5)) === data.correct[response];
}

export function studentOfEach({ students, start, item }: Dataset): Int32Array {
  const studentOf = new Int32Array(item.length);
  students.forEach((_, n) => studentOf.fill(n, start[n], start[n + 1]));
  return studentOf;
}

/** A fold's answers from the highest forecast down, in runs of equal forecasts. */
export interface Ranking {
  readonly student: Int32Array;
  readonly correct: Uint8Array;
  /** 1 at the last answer of each run. */
  readonly endsRun: Uint8Array;
}

/** Folds are ranked apart: their fits differ, so pooling them would score a constant below 0.5. */
export function rankFolds({ data, predictions, foldOf }: HeldOut): Ranking[] {
  const studentOf = studentOfEach(data);
  const folds: number[][] = [];
  foldOf.forEach((fold, i) => fold !== NEVER_TESTED && (folds[fold] ??= []).push(i));
  return Object.values(folds).map((answers) => {
    const order = answers.toSorted((x, y) => predictions[y] - predictions[x]);
    return {
      student: Int32Array.from(order.map((i) => studentOf[i])),
      correct: Uint8Array.from(order.map((i) => data.correct[i])),
      endsRun: Uint8Array.from(
        order.map((i, at) => (predictions[order[at + 1]] === predictions[i] ? 0 : 1)),
      ),
    };
  });
}

/** The share of right–wrong pairs within a fold that the forecasts put in order. A tie counts half. */
function areaUnderCurve(rankings: readonly Ranking[], weights: Float64Array): number | null {
  let ordered = 0;
  let pairs = 0;
  for (const { student, correct, endsRun } of rankings) {
    let right = 0;
    let wrong = 0;
    let rightBefore = 0;
    let wrongBefore = 0;
    for (let at = 0; at < student.length; at++) {
      const weight = weights[student[at]];
      right += weight * correct[at];
      wrong += weight * (1 - correct[at]);
      if (!endsRun[at]) continue;
      ordered += ((wrong - wrongBefore) * (right + rightBefore)) / 2;
      rightBefore = right;
      wrongBefore = wrong;
    }
    pairs += right * wrong;
  }
  return ratio(ordered, pairs);
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** For each student, sums over their tested answers. Every score but AUC follows from these. */
export type StudentSums = Readonly<
  Record<
    'answers' | 'right' | 'rightHits' | 'wrongHits' | 'squares' | 'logLikelihood',
    Float64Array
  >
>;

export function studentSums(heldOut: HeldOut): StudentSums {
  const { data, predictions, foldOf } = heldOut;
  const { correct } = data;
  const sums = (value: (response: number) => number): Float64Array =>
    Float64Array.from(data.students, (_, student) => {
      let sum = 0;
      for (let i = data.start[student]; i < data.start[student + 1]; i++) {
        if (foldOf[i] !== NEVER_TESTED) sum += value(i);
      }
      return sum;
    });
  return {
    answers: sums(() => 1),
    right: sums((i) => correct[i]),
    rightHits: sums((i) => (isHit(heldOut, i) ? correct[i] : 0)),
    wrongHits: sums((i) => (isHit(heldOut, i) ? 1 - correct[i] : 0)),
    squares: sums((i) => (predictions[i] - correct[i]) ** 2),
    logLikelihood: sums((i) => answerLogLikelihood(predictions[i], correct[i])),
  };
}

/** The scores of a class in which each student counts `weights` times. It is linear in the answers. */
export function metricsOf(
  sums: StudentSums,
  rankings: readonly Ranking[],
  weights: Float64Array,
): Metrics {
  const total = (name: keyof StudentSums): number => dot(sums[name], weights);
  const [answers, right] = [total('answers'), total('right')];
  return {
    accuracy: ratio(total('rightHits') + total('wrongHits'), answers),
    accuracyOnCorrect: ratio(total('rightHits'), right),
    accuracyOnIncorrect: ratio(total('wrongHits'), answers - right),
    auc: areaUnderCurve(rankings, weights),
    rmse: answers > 0 ? Math.sqrt(total('squares') / answers) : null,
    logLikelihood: total('logLikelihood'),
  };
}
