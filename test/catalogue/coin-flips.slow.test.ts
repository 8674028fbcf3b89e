import { expect, it } from 'vitest';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { bernoulli, createRandom } from '../../src/core/math/random.ts';
import { randomSchedule } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { RECIPES } from './support.ts';

// A product of chances can be one half for every item only if all need equally many skills.
const q = numberedQ([
  [1, 2],
  [1, 3],
  [2, 3],
  [1, 2],
]);
const schedule = randomSchedule({ q, students: 250, steps: 12, seed: 1 });
const random = createRandom(2);
const data = { ...schedule, correct: Uint8Array.from(schedule.item, () => bernoulli(random, 0.5)) };

it.each(RECIPES)('$label forecasts coin flips at chance', async (entry) => {
  const { rows } = await compareModels({ data, models: [entry], folds: 2 }, inlineRunner);
  const { auc, logLikelihood } = rows[0].scores!.metrics;
  // The AUC of 3,000 coin flips has a standard error of 0.0105.
  expect(Math.abs(auc - 0.5)).toBeLessThan(0.035);
  expect(Math.abs(logLikelihood / data.correct.length + Math.LN2)).toBeLessThan(0.02);
});
