import { expect, test } from 'vitest';
import { clearLead } from '../../src/core/analysis/evaluation/challenge.ts';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { classOf } from './classes.ts';

const models = [{ model: 'kt' }, { model: 'bkt-plus' }] as const;
const leadIn = (data: Dataset, mostAnswers = 1e5) =>
  clearLead({ data, models, seed: 1, mostAnswers }, inlineRunner);

test('BKT+ leads clearly where students and items differ, even in a sample', async () => {
  const lead = await leadIn(classOf({ ability: 1, itemGap: 0.4, skills: 4, steps: 20 }, 1), 3000);
  expect(lead?.students).toBe(150);
  expect(lead?.gap.low).toBeGreaterThan(0);
});

test.each([1, 2, 3])('it has no lead where the class follows KT (seed %i)', async (seed) => {
  expect(await leadIn(classOf({ students: 100, skills: 4 }, seed))).toBeUndefined();
});

test('a handful of students show no lead', async () => {
  expect(await leadIn(classOf({ students: 5, ability: 2, steps: 200 }, 1))).toBeUndefined();
});
