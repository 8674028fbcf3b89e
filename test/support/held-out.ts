import { selectAnswers, type Dataset } from '../../src/core/data/dataset.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import type { Fit } from '../../src/core/models/fit.ts';
import { predict } from '../../src/core/models/predict.ts';

export const isHeldOut = (student: number) => student % 5 === 4;

/** Every fifth student is held out, in the order that they first appear. */
export function splitStudents(data: Dataset): Record<'training' | 'heldOut', Dataset> {
  return {
    training: selectAnswers(data, (_, student) => !isHeldOut(student)),
    heldOut: selectAnswers(data, (_, student) => isHeldOut(student)),
  };
}

/** The AUC counts a tie as one half. */
export function scoreForecasts(forecasts: ArrayLike<number>, correct: Uint8Array) {
  const counts = new Map<number, number[]>();
  let logLoss = 0;
  correct.forEach((y, i) => {
    const own = counts.get(forecasts[i]) ?? [0, 0];
    own[y]++;
    counts.set(forecasts[i], own);
    logLoss -= Math.log(y ? forecasts[i] : 1 - forecasts[i]) / correct.length;
  });
  let [below, pairs] = [0, 0];
  for (const [, [wrong, right]] of [...counts].toSorted(([x], [y]) => x - y)) {
    pairs += right * (below + wrong / 2);
    below += wrong;
  }
  return { auc: pairs / below / (correct.length - below), logLoss };
}

export function scoreFit({ model, switches, estimates }: Fit, data: Dataset) {
  const parameters = toParameters(estimates);
  return scoreForecasts(
    predict({ model, switches, data, parameters, mastery: false }).correct,
    data.correct,
  );
}
