/** What a mended Q-matrix is worth on students whom the search did not see. */
import { sampleVariance, sum } from 'simple-statistics';
import { Z_95 } from '../../math/proportion.ts';
import { sumOf } from '../../math/vectors.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { forecast } from '../../models/base/tracing.ts';
import { studentSums, type StudentSums } from '../evaluation/metrics.ts';
import { NEVER_TESTED } from '../evaluation/splits.ts';
import { sortAnswers } from '../report/test-order.ts';

export interface Gain {
  /** Summed over the answers, with a 95% interval from its spread among students. */
  readonly logLikelihood: number;
  readonly low: number;
  readonly high: number;
  readonly rmseBefore: number;
  readonly rmseAfter: number;
  readonly students: number;
}

export interface PartsRequest extends PredictRequest {
  /** Sets of items, by name, each to be scored apart. */
  readonly parts: readonly ReadonlySet<string>[];
  /** Where answers have no order, a part is forecast from all of the student's other answers. */
  readonly unordered: boolean;
}

export function scoreParts(request: PartsRequest): StudentSums[] {
  const { model, switches } = resolveModel(request);
  const tracerFor = model.tracer(request.data, request.parameters, switches);
  const inOrder = request.unordered ? undefined : forecast(request.data, tracerFor);
  return request.parts.map((part) => {
    const inPart = request.data.q.items.map((item) => Number(part.has(item)));
    const data = inOrder ? request.data : sortAnswers(request.data, inPart);
    const foldOf = Int8Array.from(data.item, (j) => (inPart[j] ? 0 : NEVER_TESTED));
    return studentSums({ data, foldOf, predictions: inOrder ?? forecast(data, tracerFor) });
  });
}

/** Each fold has its students' scores under the old Q-matrix and under the new. */
export function gainOf(folds: readonly Record<'before' | 'after', StudentSums>[]): Gain {
  const gains = folds.flatMap(({ before, after }) =>
    [...before.answers].flatMap((answers, n) =>
      answers > 0 ? after.logLikelihood[n] - before.logLikelihood[n] : [],
    ),
  );
  const [logLikelihood, students] = [sum(gains), gains.length];
  const margin = students > 1 ? Z_95 * Math.sqrt(students * sampleVariance(gains)) : 0;
  const total = (side: 'before' | 'after', name: keyof StudentSums): number =>
    sum(folds.map((fold) => sumOf(fold[side][name])));
  return {
    logLikelihood,
    low: logLikelihood - margin,
    high: logLikelihood + margin,
    rmseBefore: Math.sqrt(total('before', 'squares') / total('before', 'answers')),
    rmseAfter: Math.sqrt(total('after', 'squares') / total('after', 'answers')),
    students,
  };
}
