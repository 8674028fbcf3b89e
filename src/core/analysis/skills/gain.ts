/** What a mended Q-matrix is worth on students whom the search did not see. */
import { sum } from 'simple-statistics';
import type { Dataset } from '../../data/dataset.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { answerLogLikelihood, forecast } from '../../models/tracing.ts';
import { Z_95 } from '../../math/proportion.ts';

export interface Gain {
  /** Summed over the answers, with a 95% interval from its spread among students. */
  readonly logLikelihood: number;
  readonly low: number;
  readonly high: number;
  readonly rmseBefore: number;
  readonly rmseAfter: number;
  readonly students: number;
}

/** One student's answers, as they were forecast. */
export interface Loss {
  readonly answers: number;
  readonly logLikelihood: number;
  readonly squares: number;
}

/** The same answers with each student's answers to some items put last. */
function withLast(data: Dataset, last: ReadonlySet<number>): Dataset {
  const order = Int32Array.from(data.item.keys());
  const rank = (i: number): number => Number(last.has(data.item[i]));
  data.students.forEach((_, n) => {
    order.subarray(data.start[n], data.start[n + 1]).sort((x, y) => rank(x) - rank(y) || x - y);
  });
  return {
    ...data,
    item: order.map((i) => data.item[i]),
    correct: Uint8Array.from(order, (i) => data.correct[i]),
  };
}

export interface LossRequest extends PredictRequest {
  /** Lists of items, each to be scored apart. */
  readonly parts: readonly (readonly number[])[];
  /** Where answers have no order, a part is forecast from all of the student's other answers. */
  readonly unordered: boolean;
}

/** For each part, each student's loss on it. */
export function lossesOn(request: LossRequest): Loss[][] {
  const { model, switches } = resolveModel(request);
  const tracerFor = model.tracer(request.data, request.parameters, switches);
  const inOrder = request.unordered ? undefined : forecast(request.data, tracerFor);
  return request.parts.map((items) => {
    const part = new Set(items);
    const data = inOrder ? request.data : withLast(request.data, part);
    const chances = inOrder ?? forecast(data, tracerFor);
    return data.students.map((_, n) => {
      const loss = { answers: 0, logLikelihood: 0, squares: 0 };
      for (let i = data.start[n]; i < data.start[n + 1]; i++) {
        if (!part.has(data.item[i])) continue;
        loss.answers++;
        loss.logLikelihood += answerLogLikelihood(chances[i], data.correct[i]);
        loss.squares += (data.correct[i] - chances[i]) ** 2;
      }
      return loss;
    });
  });
}

export function gainBetween(before: readonly Loss[], after: readonly Loss[]): Gain {
  const gains = before.flatMap(({ answers, logLikelihood }, n) =>
    answers > 0 ? [after[n].logLikelihood - logLikelihood] : [],
  );
  const [logLikelihood, students] = [sum(gains), gains.length];
  const squares = sum(gains.map((gain) => (gain - logLikelihood / students) ** 2));
  const margin = Z_95 * Math.sqrt((squares * students) / Math.max(1, students - 1));
  const [rmseBefore, rmseAfter] = [before, after].map((losses) =>
    Math.sqrt(sum(losses.map((loss) => loss.squares)) / sum(losses.map((loss) => loss.answers))),
  );
  return {
    logLikelihood,
    low: logLikelihood - margin,
    high: logLikelihood + margin,
    rmseBefore,
    rmseAfter,
    students,
  };
}
