import { describe, expect, test } from 'vitest';
import { selectAnswers, type Dataset } from '../../src/core/data/dataset.ts';
import { identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { findModel } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters, type Parameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { datasetOf, parametersOf } from '../support/datasets.ts';
import { randomCase, splitQ } from './enumerate.ts';

const LENGTHS = [30, 12];
const single = identityQ(['x', 'y', 'z']);
const caseOf = (model: string, q = splitQ) => randomCase({ model, switches: {} }, q, 7, LENGTHS);
const forecasts = (model: string, data: Dataset, parameters: Parameters, switches = {}) => [
  ...predict({ model, switches, data, parameters }).correct,
];
const expectSame = (ours: number[], theirs: number[]) =>
  expect(ours).toEqual(theirs.map((p) => expect.closeTo(p, 10)));
const withAll = (parameters: Parameters, name: string, value: number) =>
  new Map([...parameters, [name, new Map([['all', value]])]]);

describe('reductions', () => {
  test.each(['hot-dina', 'hot-nida'])('%s on an identity Q is HO-KT, by either update', (model) => {
    const { data, parameters } = caseOf('ho-kt', single);
    for (const update of ['exact', 'hardest']) {
      expectSame(
        forecasts(model, data, parameters, { update }),
        forecasts('ho-kt', data, parameters),
      );
    }
  });

  test.each(['kt-dina', 'kt-nida'])('%s on an identity Q is KT', (model) => {
    const { data, parameters } = caseOf(model, single);
    expectSame(forecasts(model, data, parameters), forecasts('kt', data, parameters));
  });

  test('HO-KT without discrimination is KT with an even prior', () => {
    const { data, parameters } = caseOf('ho-kt');
    expectSame(
      forecasts('ho-kt', data, withAll(parameters, 'a', 0)),
      forecasts('kt', data, withAll(parameters, 'prior', 0.5)),
    );
  });

  test.each([
    ['hot-dina', 'ho-dina', {}],
    ['hot-nida', 'ho-nida', {}],
    ['kt-dina', 'dina', { classes: 'independent' }],
    ['kt-nida', 'nida', { classes: 'independent' }],
  ])('%s without learning is %s', (dynamic, still, switches) => {
    const { data, parameters } = caseOf(dynamic);
    expectSame(
      forecasts(dynamic, data, withAll(parameters, 'learn', 0)),
      forecasts(still, data, parameters, switches),
    );
  });
});

describe("the paper's update", () => {
  const q = numberedQ([[1, 2]]);
  const parameters = parametersOf({
    a: { skill1: 0, skill2: 0 },
    b: { skill1: -1, skill2: 1 },
    learn: { skill1: 0, skill2: 0 },
    guess: { step1: 0.1 },
    slip: { step1: 0.1 },
  });
  const masteryAfter = (correct: number) => {
    const data = datasetOf(q, [[[0, correct]]]);
    return [
      ...predict({ model: 'hot-dina', switches: { update: 'hardest' }, data, parameters })
        .finalMastery,
    ];
  };

  test('moves only the hardest skill, by Equations 8 and 9', () => {
    expectSame(masteryAfter(0), [0.5, (0.25 * 0.1) / 0.7 / 0.5]);
  });

  test('is clamped where it would give 1.5', () => expectSame(masteryAfter(1), [0.5, 1]));
});

describe('the factored filter', () => {
  const ladder = (skills: number) =>
    numberedQ(Array.from({ length: skills - 1 }, (_, k) => [k + 1, k + 2]));

  test('takes over past 10 connected skills, and says so', () => {
    const notices = (skills: number) =>
      findModel('hot-dina').notices!({ students: [], q: ladder(skills) }, {});
    expect(notices(10)).toEqual([]);
    expect(notices(11)).toEqual([expect.stringContaining('factored filter')]);
  });

  test.each(['hot-dina', 'hot-nida'])('gives %s the exact marginals after one answer', (model) => {
    const { parameters } = caseOf(model, ladder(12));
    const [exact, factored] = [3, 12].map((skills) => {
      const data = datasetOf(ladder(skills), [[[1, 0]]]);
      return Array.from(predict({ model, data, parameters }).finalMastery.slice(0, 3));
    });
    expectSame(factored, exact);
  });

  test('comes back from a streak that rounds mastery to 1', () => {
    const answers = Array.from({ length: 9000 }, (_, t) => [0, Number(t < 2000)] as const);
    const data = datasetOf(ladder(12), [answers]);
    const { truth } = simulate({ model: 'kt-dina', q: data.q, students: 1, steps: 1, seed: 1 });
    const { correct } = predict({ model: 'kt-dina', data, parameters: truth });
    expect(correct[1999]).toBeGreaterThan(0.89);
    expect(correct[8999]).toBeLessThan(0.6);
  });
});

describe('values are found by name', () => {
  const q = numberedQ([[1], [2], [3], [1, 2], [2, 3]]);
  const named = { ...q, skills: ['a | b', '__proto__', 'c=1'] };

  test.each(['dina', 'llm', 'hot-nida'])('%s, when skills are missing or reordered', (model) => {
    const { data } = simulate({ model, q: named, students: 40, steps: 12, seed: 1 });
    const parameters = toParameters(fitPoint({ model, data, intervals: false }).estimates);
    const fewer = selectAnswers(data, (i) => !q.skillsOf[data.item[i]].includes(0));
    const items = fewer.item.map((j) => q.items.indexOf(fewer.q.items[j]));
    const expected = forecasts(model, { ...fewer, q: named, item: items }, parameters);
    expectSame(forecasts(model, fewer, parameters), expected);

    const skillsOf = fewer.q.skillsOf.map((skills) => skills.map((k) => 1 - k).toReversed());
    const reversed = { ...fewer.q, skills: fewer.q.skills.toReversed(), skillsOf };
    expectSame(forecasts(model, { ...fewer, q: reversed }, parameters), expected);
  });

  test("a student's fitted proficiency is never used", () => {
    const { data, parameters } = caseOf('hot-dina');
    expectSame(
      forecasts('hot-dina', data, withAll(parameters, 'theta', 3)),
      forecasts('hot-dina', data, parameters),
    );
  });
});
