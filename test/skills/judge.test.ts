import { expect, test } from 'vitest';
import { applyChange } from '../../src/core/analysis/skills/changes.ts';
import { chooseJudge, possibleJudges } from '../../src/core/analysis/skills/judge.ts';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ, SEPARATE_Q } from '../../src/core/data/qmatrix.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { searched } from './studies.ts';

const truth = numberedQ([[1], [2], [3], [1, 2], [1, 3], [2, 3], [1, 2, 3]]);
const classOf = (model: string, q = truth): Dataset =>
  simulate({ model, q, students: 120, steps: 20, seed: 1 }).data;
const judgeOf = async (data: Dataset): Promise<string> =>
  (await chooseJudge({ data, kind: 'practice' }, inlineRunner)).model;

test('where an item needs all of its skills, the default judge finds a missing one', async () => {
  const q = applyChange(truth, { kind: 'retag', item: 'step4', add: [], remove: ['skill2'] });
  const data = { ...classOf('kt-dina'), q };
  expect(await searched(data, await judgeOf(data))).toEqual(truth);
});

test('where skills add up, LFA judges, even if one item is far harder than they say', async () => {
  const data = classOf('lfa');
  const correct = data.correct.map((right, i) => (data.item[i] === 3 && i % 10 > 0 ? 0 : right));
  expect(await judgeOf({ ...data, correct })).toBe('lfa');
});

test('a judge has no rival for single skills, in a test, under settings of its own or by name', () => {
  const request = { data: classOf('kt-dina'), kind: 'practice' } as const;
  const judges = [
    { switches: { practice: 'fading' } },
    { data: classOf('kt', SEPARATE_Q) },
    { kind: 'test' as const },
    { switches: { practice: 'linear' } },
    { fixed: { gamma: 0 } },
    { model: 'lfa' },
  ].map((change) => possibleJudges({ ...request, ...change }).map(({ model }) => model));
  expect(judges).toEqual([
    ['lfa', 'hot-dina'],
    ['lfa'],
    ['pooled-dina'],
    ['lfa'],
    ['lfa'],
    ['lfa'],
  ]);
});
