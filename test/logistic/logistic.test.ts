import { Matrix, inverse } from 'ml-matrix';
import { expect, it } from 'vitest';
import { numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { estimate } from '../../src/core/inference/estimate.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { LFA_FEATURES, PFA_FEATURES } from '../../src/core/models/logistic/features.ts';
import { regression } from '../../src/core/models/logistic/regression.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { expectGradientToMatchDifferences } from '../inference/gradient.ts';
import { datasetOf, parametersOf } from '../support/datasets.ts';

const q = numberedQ([[1], [2], [1, 2]]);
const LINEAR = { practice: 'linear', intercept: 'off' };
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

it('PFA counts strictly earlier successes and failures on each skill', () => {
  const data = datasetOf(q, [
    [
      [0, 1],
      [2, 0],
      [2, 1],
    ],
  ]);
  const parameters = parametersOf({
    beta: { skill1: 0.5, skill2: -1 },
    gamma: { skill1: 0.3, skill2: 0.2 },
    rho: { skill1: -0.1, skill2: 0.05 },
  });
  const { correct } = predict({ model: 'pfa', switches: LINEAR, data, parameters });
  [0.5, -0.5 + 0.3, -0.5 + 0.3 - 0.1 + 0.05].forEach((x, i) =>
    expect(correct[i]).toBeCloseTo(sigmoid(x), 12),
  );
});

it('by default each later step on a skill shrinks its counts, and a constant is added', () => {
  const data = datasetOf(q, [[1, 0, 1, 1].map((correct) => [0, correct] as const)]);
  const parameters = parametersOf({
    beta: { skill1: 0.5 },
    gamma: { skill1: 0.3 },
    rho: { skill1: -0.1 },
    base: { all: 0.2 },
  });
  const { correct } = predict({ model: 'pfa', data, parameters });
  expect(correct[3]).toBeCloseTo(sigmoid(0.2 + 0.5 + 0.3 * (1 + 0.8 ** 2) - 0.1 * 0.8), 12);
});

it('the gradients match finite differences', () => {
  const { data } = simulate({ model: 'pfa', q, students: 3, steps: 12, seed: 1 });
  const skills = { beta: [0.4, -0.6], gamma: [0.1, 0.2] };
  expectGradientToMatchDifferences(
    regression(data, { features: PFA_FEATURES, decay: 0.8, hasBase: true }, 'none').logLikelihood,
    {
      ...skills,
      rho: [-0.1, 0.05],
      base: [0.3],
    },
  );
  expectGradientToMatchDifferences(
    regression(data, { features: LFA_FEATURES, decay: 1, hasBase: true }, 'free').logLikelihood,
    {
      ...skills,
      base: [0.3],
      theta: [1, -0.2, 0.4],
    },
  );
});

it('PFA under mle has the estimates and standard errors of Newton’s method on the plain design', () => {
  const { data } = simulate({ model: 'pfa', q, students: 60, steps: 15, seed: 1 });
  const rows = Array.from(data.item, (item, i) => {
    const earlier = Array.from({ length: i % 15 }, (_, back) => i - back - 1);
    const count = (k, y) =>
      earlier.filter((e) => q.skillsOf[data.item[e]].includes(k) && data.correct[e] === y).length;
    return [() => 1, (k) => count(k, 1), (k) => count(k, 0)].flatMap((level) =>
      [0, 1].map((k) => (q.skillsOf[item].includes(k) ? level(k) : 0)),
    );
  });
  const x = new Matrix(rows);
  const weights = Matrix.zeros(6, 1);
  let covariance;
  for (let step = 0; step < 10; step++) {
    const p = x.mmul(weights).to1DArray().map(sigmoid);
    covariance = inverse(
      x
        .transpose()
        .mulRowVector(p.map((v) => v * (1 - v)))
        .mmul(x),
    );
    weights.add(
      covariance.mmul(
        x.transpose().mmul(Matrix.columnVector(p.map((v, i) => data.correct[i] - v))),
      ),
    );
  }
  fitPoint({ model: 'pfa', switches: LINEAR, data, mle: true }).estimates.forEach(
    ({ estimate, high }, i) => {
      expect(estimate).toBeCloseTo(weights.get(i, 0), 4);
      expect((high - estimate) / 1.96).toBeCloseTo(Math.sqrt(covariance.get(i, i)), 4);
    },
  );
});

it('LFA’s forecasts ignore the fitted proficiencies, and follow the earlier answers', () => {
  const { data } = simulate({ model: 'lfa', q: PAPER_Q, students: 20, steps: 30, seed: 1 });
  const { estimates } = fitPoint({ model: 'lfa', data });
  const forecasts = (values, answers = data) =>
    predict({ model: 'lfa', data: answers, parameters: toParameters(values) }).correct;
  expect(forecasts(estimates)).toEqual(forecasts(estimates.filter(({ name }) => name !== 'theta')));
  const [low, high] = [0, 1].map(
    (y) => forecasts(estimates, { ...data, correct: data.correct.with(0, y) })[1],
  );
  expect(high).toBeGreaterThan(low);
});

it.each([
  ['none', PFA_FEATURES, {}],
  ['penalised', LFA_FEATURES, { gamma: 0.1 }],
  ['free', LFA_FEATURES, {}],
])(
  'direct information gives the intervals that differences do (θ: %s)',
  (theta, features, fixed) => {
    const { data } = simulate({ model: 'lfa', q: PAPER_Q, students: 12, steps: 80, seed: 3 });
    const problem = regression(data, { features, decay: 0.8, hasBase: true }, theta);
    const options = {
      switches: {},
      seed: 1,
      mle: theta === 'free',
      fixed,
      bounds: {},
      intervals: true,
    };
    const [direct, differenced] = [problem, { ...problem, information: undefined }].map(
      (own) => estimate(own, options).estimates,
    );
    direct.forEach(({ high }, i) => expect(high).toBeCloseTo(differenced[i].high, 3));
  },
);
