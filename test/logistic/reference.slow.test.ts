import { expect, test } from 'vitest';
import { scoreHeldOut } from '../../src/core/analysis/evaluation/score.ts';
import { selectAnswers } from '../../src/core/data/dataset.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { predict } from '../../src/core/models/predict.ts';
import { hasShared, sharedData } from '../support/shared.ts';

test.skipIf(!hasShared)('Best-LR has scikit-learn’s scores on every fifth student', async () => {
  const all = await sharedData('spanish/responses.csv');
  const [training, data] = [false, true].map((held) =>
    selectAnswers(all, (_, n) => (n % 5 === 4) === held),
  );
  const { estimates } = fitPoint({ model: 'best-lr', data: training, intervals: false });
  const predictions = predict({
    model: 'best-lr',
    data,
    parameters: toParameters(estimates),
  }).correct;
  const foldOf = new Int8Array(predictions.length);
  const { metrics, answers } = scoreHeldOut({ data, predictions, foldOf });
  expect(metrics.auc).toBeCloseTo(0.835, 3);
  expect(-metrics.logLikelihood / answers).toBeCloseTo(0.422, 3);
});
