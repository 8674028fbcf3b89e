import { expect, test } from 'vitest';
import { identityQ, numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { splitAnswers } from '../../src/core/analysis/evaluation/splits.ts';
import { findModel } from '../../src/core/models/catalogue.ts';
import { fitModel } from '../../src/core/models/fit.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

test('a misspelt method or split is refused, and not taken for another', async () => {
  const { data } = simulate({ model: 'kt', q: PAPER_Q, students: 4, steps: 4, seed: 1 });
  await expect(
    fitModel({ model: 'hot-dina', data, method: 'EM' as never }, inlineRunner),
  ).rejects.toThrow('The method must be one of em, mcmc, not "EM".');
  expect(() => splitAnswers({ data, split: 'block' as never })).toThrow('not "block"');
});

test('too many students × skills for a table of mastery can still be predicted without one', () => {
  const q = identityQ(Array.from({ length: 10_001 }, (_, k) => `k${k}`));
  const request = { model: 'kt', q, students: 10_000, steps: 6, seed: 1 };
  expect(() => simulate({ ...request, recordKnowledge: true })).toThrow('Answers × skills');
  const { data, truth: parameters } = simulate(request);
  expect(() => predict({ model: 'kt', data, parameters })).toThrow('Students × skills');
  const { correct, finalMastery } = predict({ model: 'kt', data, parameters, mastery: false });
  expect(finalMastery).toHaveLength(0);
  expect(correct.every((chance) => chance > 0 && chance < 1)).toBe(true);
});

test('a few answers on linked skills do not make the forecast for all the others long', () => {
  const q = numberedQ([[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [11]]);
  const seconds = (byItem: number[]) => findModel('kt-dina').fitSeconds!(q, byItem);
  expect(seconds([10, 9990])).toBeLessThan(seconds([9000, 1000]) / 100);
});
