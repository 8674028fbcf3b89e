import { expect, test } from 'vitest';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { contendersOf } from '../../src/core/analysis/xu-mostow/evaluation.ts';
import { paperBounds, withPaperPriors } from '../../src/core/analysis/xu-mostow/paper-fit.ts';
import { fitModel } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

test.each([
  contendersOf({ clock: 'step', method: 'mcmc' })[0].settings,
  withPaperPriors({ model: 'ho-kt', method: 'mcmc' }),
])('the studies’ MCMC of $model keeps the paper’s limit of 0.4 on guess', async (settings) => {
  const parameters = toParameters([{ name: 'guess', of: 'step1', estimate: 0.7 }]);
  const design = { q: PAPER_Q, students: 40, steps: 10, seed: 1 };
  const { data } = simulate({ ...design, model: 'hot-dina', parameters });
  const { estimates } = await fitModel({ ...settings, data, draws: 100, burnIn: 50 }, inlineRunner);
  const highs = estimates.filter(({ name }) => name === 'guess').map(({ high }) => high);
  expect(Math.max(...highs)).toBeGreaterThan(0.35);
  expect(Math.max(...highs)).toBeLessThanOrEqual(0.4);
});

test('a point estimate takes those of the paper’s limits that hold the truth', () => {
  const truth = toParameters([{ name: 'guess', of: 'step1', estimate: 0.7 }]);
  expect(paperBounds(truth)).toEqual({ a: [0, 2.5], slip: [0, 0.4] });
});
