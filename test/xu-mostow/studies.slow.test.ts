import { describe, expect, test } from 'vitest';
import { countAnswers } from '../../src/core/data/dataset.ts';
import { numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { runAccuracyGrid } from '../../src/core/analysis/xu-mostow/accuracy-grid.ts';
import { runEvaluation } from '../../src/core/analysis/xu-mostow/evaluation.ts';
import { poolSplits } from '../../src/core/analysis/xu-mostow/pool-splits.ts';
import { prepareAnswers } from '../../src/core/analysis/xu-mostow/prepare.ts';
import { publishedAccuracy } from '../../src/core/analysis/xu-mostow/published.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { datasetOf, oneSkill } from '../support/datasets.ts';

const paper = { clock: 'step', method: 'em', seed: 1 } as const;

describe.each(['ho-kt', 'hot-dina'] as const)('α accuracy of %s with 100 students', (model) => {
  // Ceilings and "always mastered" come from an independent simulation of 1,500 students.
  test.each([
    { steps: 10, classes: 10, within: 2.5, ceiling: 93, always: 89.1 },
    { steps: 20, classes: 5, within: 1.5, ceiling: 96.4, always: 94.5 },
    { steps: 50, classes: 2, within: 1.5, ceiling: 98.6, always: 97.8 },
    { steps: 100, classes: 2, within: 1.5, ceiling: 99.3, always: 98.9 },
  ])('is within $within points of the ceiling at T = $steps', async (row) => {
    const design = { students: [100], steps: [row.steps], studentsPerCell: 100 * row.classes };
    const [cell] = await runAccuracyGrid({ ...paper, ...design, model }, inlineRunner);
    expect(cell.classes).toBe(row.classes);
    expect(100 * (cell.ceiling - cell.fitted)).toBeLessThan(row.within);
    expect(100 * cell.ceiling).toBeCloseTo(row.ceiling, 0);
    expect(100 * cell.alwaysMastered).toBeCloseTo(row.always, 0);
  });
});

test('a cell does not depend on which other cells are asked for', async () => {
  const request = { ...paper, model: 'hot-dina', steps: [5], studentsPerCell: 10 } as const;
  const [alone] = await runAccuracyGrid({ ...request, students: [10] }, inlineRunner);
  expect(await runAccuracyGrid({ ...request, students: [5, 10] }, inlineRunner)).toContainEqual(
    alone,
  );
});

test('the paper gives no value past 10,000 answers or off its grid', () => {
  expect(publishedAccuracy('hot-dina', 100, 100)).toBeCloseTo(0.9982, 9);
  expect(publishedAccuracy('ho-kt', 200, 100)).toBeUndefined();
  expect(publishedAccuracy('ho-kt', 30, 5)).toBeUndefined();
});

describe('preparing answers', () => {
  const q = numberedQ([[1], [1, 2], [1, 2], [3]]);
  const { data } = simulate({ model: 'hot-dina', q, students: 9, steps: 40, seed: 1 });

  test('an isolated step has one skill that appears beside no other', () => {
    const kept = prepareAnswers({ data, seed: 1, dropIsolated: true, groupSteps: true });
    expect(kept.q.items).toEqual(['skill1', 'skill1~~skill2']);
    expect(kept.correct.length).toBe(data.item.filter((item) => item !== 3).length);
    expect(() => prepareAnswers({ data: oneSkill('01'), seed: 1, dropIsolated: true })).toThrow(
      /leaves nothing/,
    );
  });

  test("a subsample keeps some students' first answers", () => {
    const kept = prepareAnswers({ data, seed: 1, subsample: { students: 4, steps: 7 } });
    expect(countAnswers(kept)).toMatchObject({ students: 4, responses: 28 });
    const first = data.start[data.students.indexOf(kept.students[0])];
    expect(kept.correct.slice(0, 7)).toEqual(data.correct.slice(first, first + 7));
  });
});

test('splits are pooled by test step and by amount of training data', () => {
  const data = datasetOf(numberedQ([[1], [2]]), [
    [
      [0, 1],
      [0, 1],
      [1, 0],
    ],
    [
      [0, 0],
      [1, 1],
      [0, 1],
    ],
  ]);
  const foldsOf = [Int8Array.of(-1, -1, 0, 0, -1, 0), Int8Array.of(0, 0, -1, -1, 0, -1)];
  const pooled = poolSplits({
    data,
    foldsOf,
    predictions: foldsOf.map(() => new Float64Array(6).fill(0.8)),
  });
  expect(pooled.metrics.accuracy).toBeCloseTo(4 / 6, 12);
  expect(pooled.metrics.logLikelihood).toBeCloseTo((4 * Math.log(0.8) + 2 * Math.log(0.2)) / 2, 12);
  expect(pooled.byStep).toMatchObject([
    { first: 1, count: 2, share: 0.5 },
    { first: 2, count: 1, share: 1 },
  ]);
  expect(pooled.bySkillData).toMatchObject([
    { first: 1, count: 1, share: 0.5 },
    { first: 2, count: 2, share: 0.75 },
  ]);
  expect(pooled.byStudentData).toMatchObject([
    { first: 1, count: 2, share: 0.75 },
    { first: 2, count: 1, share: 0.5 },
  ]);
});

test('on its own data HOT-DINA has the best held-out likelihood, and splits stream in', async () => {
  const { data } = simulate({
    model: 'hot-dina',
    switches: { clock: 'step' },
    q: PAPER_Q,
    students: 50,
    steps: 40,
    seed: 1,
  });
  const seen: number[] = [];
  const { rows } = await runEvaluation({ ...paper, data, splits: 2 }, inlineRunner, (_, soFar) =>
    seen.push(...(soFar ? [soFar.splits] : [])),
  );
  const [exact, , ...baselines] = rows.map((row) => row.scores!.metrics.logLikelihood);
  expect(exact).toBeGreaterThan(Math.max(...baselines));
  expect(seen).toEqual([1]);
});
