/** One skill model's fit, and its error on held-out answers. */
import { selectAnswers } from '../../data/dataset.ts';
import { toParameters } from '../../inference/parameters.ts';
import { fitPoint, type FitRequest } from '../../models/fit.ts';
import { informationCriteria } from '../evaluation/compare.ts';
import { forecastFold } from '../evaluation/score.ts';

export interface Fitted {
  readonly logLikelihood?: number;
  readonly freeParameters?: number;
  /** Null for a model whose fit does not maximise its likelihood. */
  readonly aic: number | null;
  readonly bic: number | null;
}

export function fitSkillModel(request: FitRequest): Fitted {
  const fit = fitPoint({ ...request, intervals: false });
  return {
    logLikelihood: fit.logLikelihood,
    aic: null,
    bic: null,
    ...informationCriteria(fit, request.data.correct.length),
  };
}

export function heldOutRmse({
  foldOf,
  ...request
}: FitRequest & { readonly foldOf: Int8Array }): number {
  const { data } = request;
  let squares = 0;
  for (const fold of new Set(foldOf)) {
    const training = selectAnswers(data, (answer) => foldOf[answer] !== fold);
    const { model, switches, estimates } = fitPoint({
      ...request,
      data: training,
      intervals: false,
    });
    const parameters = toParameters(estimates);
    const { predictions } = forecastFold({ model, switches, parameters, data, foldOf, fold });
    for (let i = 0; i < foldOf.length; i++) {
      if (foldOf[i] === fold) squares += (data.correct[i] - predictions[i]) ** 2;
    }
  }
  return Math.sqrt(squares / foldOf.length);
}
