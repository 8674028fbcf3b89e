import { expect, test, vi } from 'vitest';
import { numberedQ, PAPER_Q, SEPARATE_Q } from '../../src/core/data/qmatrix.ts';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { NEVER_TESTED, splitAnswers } from '../../src/core/analysis/evaluation/splits.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import type { Runner } from '../../src/core/runner.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { oneSkill } from '../support/datasets.ts';

const { data } = simulate({ model: 'kt', q: SEPARATE_Q, students: 103, steps: 24, seed: 5 });

test('each student is held out whole, in folds of near-equal size', () => {
  const { foldOf, training } = splitAnswers({ data });
  expect(training.map(({ students }) => 103 - students.length).toSorted((x, y) => x - y)).toEqual([
    20, 20, 21, 21, 21,
  ]);
  data.students.forEach((name, n) => {
    const folds = [...new Set(foldOf.subarray(data.start[n], data.start[n + 1]))];
    expect(folds).toHaveLength(1);
    expect(training[folds[0]].students).not.toContain(name);
  });
});

test('each item is held out whole, in the same folds under any Q-matrix', () => {
  const q = numberedQ(Array.from({ length: 11 }, (_, j) => [1 + (j % 3)]));
  const made = simulate({ model: 'kt', q, students: 20, steps: 30, seed: 2 }).data;
  const { foldOf, training } = splitAnswers({ data: made, split: 'items' });
  expect(training.map((own) => 11 - own.q.items.length).toSorted((x, y) => x - y)).toEqual([
    2, 2, 2, 2, 3,
  ]);
  made.item.forEach((j, i) => expect(training[foldOf[i]].q.items).not.toContain(q.items[j]));
  const relabelled = {
    ...made,
    q: numberedQ(Array.from({ length: 14 }, () => [1])),
    item: made.item.map((j) => 13 - j),
  };
  expect(splitAnswers({ data: relabelled, split: 'items' }).foldOf).toEqual(foldOf);
  expect(splitAnswers({ data: made, split: 'items', folds: 20 }).training).toHaveLength(11);
});

test('the block split trains on every student and every step, but on no tested pair of them', () => {
  const paper = simulate({ model: 'hot-dina', q: PAPER_Q, students: 20, steps: 100, seed: 2 }).data;
  const { foldOf, training } = splitAnswers({ data: paper, split: 'blocks' });
  const pairs = [new Set(), new Set()];
  foldOf.forEach((fold, i) =>
    pairs[Number(fold === NEVER_TESTED)].add(`${Math.floor(i / 100)} ${paper.item[i]}`),
  );
  expect([...pairs[0]].filter((pair) => pairs[1].has(pair))).toEqual([]);
  expect(training[0].students).toEqual(paper.students);
  expect(training[0].q.items).toEqual(paper.q.items);
});

test('data that cannot be split are refused with the reason', () => {
  expect(() => splitAnswers({ data: oneSkill('0101') })).toThrow('at least 2 students');
  expect(() => splitAnswers({ data: oneSkill('01', '11'), split: 'items' })).toThrow('2 items');
  expect(() => splitAnswers({ data: oneSkill('01', '11'), split: 'blocks' })).toThrow(
    '2 different skills',
  );
});

test('KT beats the majority class on its own data, where a constant has an AUC of one half', async () => {
  const models = [{ model: 'kt' }, { model: 'majority' }];
  const { rows } = await compareModels({ data, models, criteria: true }, inlineRunner);
  const [kt, majority] = rows.map(({ scores }) => scores!);
  expect(majority.metrics).toMatchObject({
    auc: 0.5,
    accuracyOnCorrect: 1,
    accuracyOnIncorrect: 0,
  });
  expect(kt.metrics.logLikelihood).toBeGreaterThan(majority.metrics.logLikelihood + 100);
  expect(kt.criteria!.freeParameters).toBe(16);
  expect(kt.criteria!.bic - kt.criteria!.aic).toBeCloseTo(16 * (Math.log(103 * 24) - 2), 9);
});

test.each(['kt', 'pps', 'lfa', 'irt-2pl', 'kt-per-student'])(
  "%s's held-out forecasts see neither their own answer nor the student's later ones",
  async (model) => {
    const changed = {
      ...data,
      correct: data.correct.map((y, i) => (i >= 10 && i < 24 ? 1 - y : y)),
    };
    const [before, after] = await Promise.all(
      [data, changed].map(async (answers) => {
        const { rows } = await compareModels({ data: answers, models: [{ model }] }, inlineRunner);
        return [...rows[0].scores!.predictions.subarray(0, 11)];
      }),
    );
    expect(after).toEqual(before);
  },
);

test('a model that refuses says why, and the rest still finish', async () => {
  const models = [{ model: 'kt', method: 'mcmc' }, { model: 'majority' }] as const;
  const { rows } = await compareModels({ data, models }, inlineRunner);
  expect(rows[0].error).toContain('no MCMC sampler');
  expect(rows[1].scores).toBeDefined();
});

test('a comparison takes the default fit, however many skills are linked', async () => {
  const ladder = numberedQ(Array.from({ length: 12 }, (_, k) => [k + 1, k + 2]));
  const methods = [PAPER_Q, ladder].map(async (q) => {
    const made = simulate({ model: 'hot-dina', q, students: 20, steps: 30, seed: 1 });
    const models = [{ model: 'hot-dina' }];
    return (await compareModels({ data: made.data, models, folds: 2 }, inlineRunner)).rows[0].scores
      ?.method;
  });
  expect(await Promise.all(methods)).toEqual(['em', 'em']);
});

test('two ways of predicting share one fit, and score as each does alone', async () => {
  const models = ['exact', 'hardest'].map((update) => ({ model: 'kt-dina', switches: { update } }));
  const run = vi.fn(inlineRunner.run.bind(inlineRunner));
  const { rows, folds } = await compareModels({ data, models, split: 'blocks' }, { run } as Runner);
  expect(run.mock.calls.filter(([name]) => name === 'fitPoint')).toHaveLength(1);
  models.forEach((settings, at) => {
    const { estimates } = fitPoint({ ...settings, data: folds.training[0], intervals: false });
    const alone = predict({ ...settings, data, parameters: toParameters(estimates) }).correct;
    expect(rows[at].scores?.predictions).toEqual(alone.map((p, i) => (folds.foldOf[i] ? 0 : p)));
  });
});
