import { rootMeanSquare } from 'simple-statistics';
import { expect, it } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { eloProblem } from '../../src/core/models/logistic/elo.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { expectGradientToMatchDifferences } from '../inference/gradient.ts';
import { datasetOf, parametersOf } from '../support/datasets.ts';

const q = numberedQ([[1], [2], [1, 2]]);
const [first, , both] = q.items;
const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
const student = datasetOf(q, [
  [
    [0, 1],
    [2, 0],
    [2, 1],
  ],
]);

it('Best-LR weighs the logarithms of earlier counts on each skill, on the item and in all', () => {
  const parameters = parametersOf({
    constant: { all: 0.1 },
    'item-easiness': { [first]: 0.3, [both]: -0.2 },
    beta: { skill1: 0.5, skill2: -1 },
    'skill-attempts': { skill1: -0.1, skill2: -0.3 },
    'skill-successes': { skill1: 0.7, skill2: 0.9 },
    'item-attempts': { all: 0.11 },
    'item-successes': { all: 0.13 },
    'all-attempts': { all: -0.17 },
    'all-successes': { all: 0.19 },
  });
  const { correct } = predict({ model: 'best-lr', data: student, parameters });
  expect(correct[0]).toBeCloseTo(sigmoid(0.1 + 0.3 + 0.5), 12);
  const counted = (-0.1 - 0.17) * Math.log(3) + (0.7 - 0.3 + 0.11 + 0.19) * Math.log(2);
  expect(correct[2]).toBeCloseTo(sigmoid(0.1 - 0.2 + 0.5 - 1 + counted), 12);
});

it('Best-LR recovers the weights of its counts, and the true forecasts', () => {
  const { data, truth } = simulate({ model: 'best-lr', q, students: 1500, steps: 20, seed: 1 });
  const { estimates } = fitPoint({ model: 'best-lr', data });
  for (const { name, of, estimate, high } of estimates) {
    if (!/attempts|successes/.test(name)) continue;
    expect(high - estimate).toBeLessThan(0.25);
    expect(Math.abs(estimate - truth.get(name)!.get(of)!)).toBeLessThan(1.5 * (high - estimate));
  }
  const [fitted, real] = [toParameters(estimates), truth].map(
    (parameters) => predict({ model: 'best-lr', data, parameters }).correct,
  );
  expect(rootMeanSquare(Array.from(fitted, (p, i) => p - real[i]))).toBeLessThan(0.02);
});

it('Elo moves the overall rating and each skill’s by a shrinking share of the surprise', () => {
  const parameters = parametersOf({
    b: { [first]: 0, [both]: 0.3 },
    step: { all: 0.4 },
    'skill-step': { all: 1 },
  });
  const { correct } = predict({ model: 'elo', data: student, parameters });
  const second = sigmoid(0.2 + 0.5 / 2 - 0.3);
  const third = sigmoid(0.2 - (0.4 * second) / 1.05 + (0.5 - second / 1.05 - second) / 2 - 0.3);
  [0.5, second, third].forEach((p, i) => expect(correct[i]).toBeCloseTo(p, 12));
});

it('Elo’s gradient matches finite differences', () => {
  const { data } = simulate({ model: 'pfa', q, students: 3, steps: 12, seed: 1 });
  expectGradientToMatchDifferences(eloProblem(data).logLikelihood, {
    b: [0.4, -0.6, 0.1],
    step: [0.5],
    'skill-step': [0.9],
  });
});

it('an item’s mean is its share of right answers, and a rare item’s leans towards the rest', () => {
  const common = Array.from({ length: 100 }, (_, n) => [[0, Number(n < 80)] as const]);
  const data = datasetOf(numberedQ([[1], [1]]), [...common, [[1, 0]]]);
  const [[plain], [usual, rare]] = [true, false].map((mle) =>
    fitPoint({ model: 'item-mean', data, mle }).estimates.map(({ estimate }) => estimate),
  );
  expect(plain).toBeCloseTo(0.8, 4);
  expect(usual).toBeCloseTo(80.5 / 101, 4);
  expect(rare).toBeGreaterThan(0.6);
});
