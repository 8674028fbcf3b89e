import { sumOf } from '../../math/vectors.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { forecast } from '../../models/base/tracing.ts';
import { resampleStudents, type Resampled } from './bootstrap.ts';
import {
  accuracyByStep,
  calibration,
  rocCurve,
  type Band,
  type CalibrationPoint,
  type RocCurve,
} from './curves.ts';
import { metricsOf, rankFolds, studentSums, type HeldOut, type Metrics } from './metrics.ts';

export interface FoldRequest extends PredictRequest {
  readonly foldOf: Int8Array;
  readonly fold: number;
}

/**
 * Forecasts one fold's answers, and leaves 0 at the others. A student's whole history is traced in
 * time order, so a tested answer follows from the earlier training answers and from no later ones.
 */
export function forecastFold(request: FoldRequest): { predictions: Float64Array; seconds: number } {
  const began = performance.now();
  const { data, parameters, foldOf, fold } = request;
  const { model, switches } = resolveModel(request);
  const tested = data.students.map((_, n) =>
    foldOf.subarray(data.start[n], data.start[n + 1]).includes(fold),
  );
  const tracerFor = model.tracer(data, parameters, switches);
  const traced = forecast(data, (student) => (tested[student] ? tracerFor(student) : SKIPPED));
  const predictions = traced.map((prediction, i) => (foldOf[i] === fold ? prediction : 0));
  return { predictions, seconds: (performance.now() - began) / 1000 };
}

const SKIPPED = { predict: (): number => 0, update: (): void => {} };

export interface Scores extends Resampled {
  readonly byStep: readonly Band[];
  readonly calibration: readonly CalibrationPoint[];
  readonly roc: RocCurve;
}

export interface ScoreRequest extends HeldOut {
  /** The seed for resampling students. Without it, `resamples` is empty. */
  readonly resampleSeed?: number;
}

export function scoreHeldOut(request: ScoreRequest): Scores {
  const { data, resampleSeed } = request;
  const students = data.students.length;
  const rankings = rankFolds(request);
  const byStudent = studentSums(request);
  const score = (weights: Float64Array): Metrics => metricsOf(byStudent, rankings, weights);
  return {
    students: byStudent.answers.filter((own) => own > 0).length,
    answers: sumOf(byStudent.answers),
    byStudent,
    metrics: score(new Float64Array(students).fill(1)),
    resamples: resampleSeed === undefined ? [] : resampleStudents(score, students, resampleSeed),
    byStep: accuracyByStep(request),
    calibration: calibration(request),
    roc: rocCurve(rankings),
  };
}
