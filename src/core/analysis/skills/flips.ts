/** Retags that the chosen model proposes itself, where items need several skills. */
import { mean } from 'simple-statistics';
import { resolveModel } from '../../models/catalogue.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { forecast, logLikelihoodOf } from '../../models/base/tracing.ts';
import { retagOf } from './carry-over.ts';
import { itemsBySkill } from '../../data/qmatrix.ts';
import { applyChange } from './changes.ts';
import type { Proposal } from './practice.ts';
import { logOf } from './transfer.ts';

/** Each cell costs a pass over the answers, so beyond this many cells × answers none is tried. */
const BUDGET = 3_000_000;
const MOST_PROPOSED = 4;
const PENALTY = 1.5;
/** The items' mean χ² under a model that is right. It is below 1 because the fit has seen them. */
const USUAL_CHI_SQUARE = 0.6;

/** The items' overdispersion: the mean of their Pearson χ² over its usual value, and at least 1. */
export function itemDispersion(request: PredictRequest): number {
  const { data, parameters } = request;
  const { model, switches } = resolveModel(request);
  const chances = forecast(data, model.tracer(data, parameters, switches));
  const chiSquares = logOf(data, 1).answersTo.map((answers) => {
    const miss = answers.reduce((sum, i) => sum + data.correct[i] - chances[i], 0);
    return miss ** 2 / answers.reduce((sum, i) => sum + chances[i] * (1 - chances[i]), 1);
  });
  return Math.max(1, mean(chiSquares) / USUAL_CHI_SQUARE);
}

/** The cells of Q whose flip forecasts best at the parameters as they stand. */
export function searchFlips(request: PredictRequest): Proposal[] {
  const { data, parameters } = request;
  const { model, switches } = resolveModel(request);
  const { q } = data;
  const cells = q.items.length * q.skills.length;
  if (cells * data.item.length > BUDGET) return [];
  const [log, itemsOf] = [logOf(data, 1), itemsBySkill(q)];
  const standing = logLikelihoodOf(data, forecast(data, model.tracer(data, parameters, switches)));
  return q.skillsOf
    .flatMap((own, j) =>
      itemsOf.flatMap((items, k) => {
        if (own.includes(k) && (own.length === 1 || items.length === 1)) return [];
        const { change, evidence } = retagOf(log, itemsOf, j, [k]);
        const flipped = { ...data, q: applyChange(q, change) };
        const after = forecast(flipped, model.tracer(flipped, parameters, switches));
        return [{ change, evidence, k, gain: logLikelihoodOf(data, after) - standing }];
      }),
    )
    .toSorted((x, y) => y.gain - x.gain)
    .slice(0, MOST_PROPOSED)
    .map(({ change, evidence, k, gain }) => ({
      finding: { ...change, evidence: evidence(), logLikelihood: gain },
      skills: [k],
      penalty: PENALTY + Math.log(cells),
      doubtful: true,
    }));
}
