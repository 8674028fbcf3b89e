import { describe, expect, it } from 'vitest';
import { selectAnswers } from '../../src/core/data/dataset.ts';
import { numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { traitLikelihood } from '../../src/core/models/irt/chain-rule.ts';
import {
  dirStructure,
  LLTM,
  ONE_CURVE,
  ONE_PL,
  THREE_PL,
  TWO_PL,
} from '../../src/core/models/irt/structure.ts';
import { evaluate, expectGradientToMatchDifferences } from '../inference/gradient.ts';
import { datasetOf, parametersOf } from '../support/datasets.ts';
import { integrate, movingForecasts } from './reference.ts';

const q = numberedQ([[1], [2], [1, 2]]);
const values = { a: [0.6, 1.4, 2], b: [-0.8, 0.3, 1.1], guess: [0.2, 0.05, 0.1] };
const items = q.items.map((_, j) => ({ a: values.a[j], b: values.b[j], c: values.guess[j] }));
const byItem = (column) => Object.fromEntries(q.items.map((name, j) => [name, column[j]]));
const parameters = parametersOf({
  a: byItem(values.a),
  b: byItem(values.b),
  guess: byItem(values.guess),
});
const classOf = (students, steps) =>
  simulate({ model: 'irt-3pl', q, students, steps, seed: 3, parameters }).data;

function bruteForce(data) {
  return data.students.map((_, n) => {
    const tally = items.flatMap((item) => [0, 1].map((correct) => [item, correct, 0]));
    for (let i = data.start[n]; i < data.start[n + 1]; i++)
      tally[2 * data.item[i] + data.correct[i]][2]++;
    return integrate(tally.filter(([, , count]) => count > 0));
  });
}

describe('integrating θ out', () => {
  it.each([
    [30, 1],
    [30, 8],
    [1, 8],
    [4, 3000],
    [1, 30_000],
  ])('matches a very fine grid for %i students with %i answers each', (students, steps) => {
    const data = classOf(students, steps);
    const exact = bruteForce(data);
    const total = exact.reduce((sum, { logLikelihood }) => sum + logLikelihood, 0);
    const likelihood = traitLikelihood(THREE_PL, data);
    const fitted = evaluate(likelihood.logLikelihood, values).total;
    const traced = predict({ model: 'irt-3pl', data, parameters }).logLikelihood;
    expect(Math.abs(fitted - total) / students).toBeLessThan(1e-4);
    expect(Math.abs(traced - total) / students).toBeLessThan(1e-3);
    likelihood.proficiencies().forEach(({ mean }, n) => expect(mean).toBeCloseTo(exact[n].mean, 3));
  });

  it('follows a student whose answers turn from wrong to right', () => {
    const data = datasetOf(q, [Array.from({ length: 4000 }, (_, t) => [t % 3, t < 1000 ? 0 : 1])]);
    const traced = predict({ model: 'irt-3pl', data, parameters }).logLikelihood;
    expect(traced).toBeCloseTo(bruteForce(data)[0].logLikelihood, 2);
  });
});

it.each([
  ['ONE_PL', ONE_PL, { a: [0.9], b: values.b }],
  ['TWO_PL', TWO_PL, { a: values.a, b: values.b }],
  ['THREE_PL', THREE_PL, values],
  ['LLTM', LLTM, { a: [0.9], b: [0.4, -0.7], base: [0.2] }],
  ['DIR', dirStructure(0.9), { a: [0.9], b: values.b, drift: [0.05], wander: [0.2] }],
  [
    'one curve at time points',
    { ...ONE_CURVE, moves: { decay: 1, testLength: 4 } },
    { a: [0.9], b: [0.3], drift: [0.5], wander: [0.6] },
  ],
])('the gradient of %s matches finite differences', (_, structure, point) => {
  for (const data of [classOf(20, 12), classOf(2, 5)]) {
    expectGradientToMatchDifferences(traitLikelihood(structure, data).logLikelihood, point);
  }
});

it.each([
  ['ONE_PL', ONE_PL, { a: [0.9], b: values.b }],
  ['THREE_PL', THREE_PL, values],
  ['LLTM', LLTM, { a: [0.9], b: [0.4, -0.7], base: [0.2] }],
])('the information of %s matches differences of the gradient', (_, structure, point) => {
  const places = Object.entries(point).flatMap(([name, own]) => own.map((_, i) => [name, i]));
  const offsets = new Map(places.flatMap(([name, i], at) => (i === 0 ? [[name, at]] : [])));
  for (const data of [classOf(40, 4), classOf(2, 200)]) {
    const { logLikelihood, information } = traitLikelihood(structure, data);
    const gradientAt = (moved) =>
      Object.values(evaluate(logLikelihood, moved).columns).flatMap(({ gradient }) => [
        ...gradient,
      ]);
    const centre = gradientAt(point);
    const matrix = information(offsets, places.length);
    const scale = places.map((_, at) => Math.sqrt(Math.abs(matrix[at * (places.length + 1)])));
    places.forEach(([name, i], row) => {
      const moved = gradientAt({ ...point, [name]: point[name].with(i, point[name][i] + 1e-7) });
      moved.forEach((slope, column) => {
        const error = (centre[column] - slope) / 1e-7 - matrix[row * places.length + column];
        expect(Math.abs(error) / (scale[row] * scale[column])).toBeLessThan(0.002);
      });
    });
  }
});

it.each([
  ['fading', 0.95],
  ['linear', 1],
])('DIR’s normal filter forecasts within 0.01 of the exact filter (%s)', (practice, decay) => {
  const moving = parametersOf({
    a: { all: 1 },
    b: byItem(values.b),
    drift: { all: 0.03 },
    wander: { all: 0.2 },
  });
  const { data } = simulate({
    model: 'dir',
    q,
    students: 3,
    steps: 25,
    seed: 1,
    parameters: moving,
  });
  const { correct } = predict({ model: 'dir', switches: { practice }, data, parameters: moving });
  const answers = Array.from(data.item, (j, i) => [{ a: 1, b: values.b[j] }, data.correct[i]]);
  const exact = [0, 25, 50].flatMap((at) =>
    movingForecasts(answers.slice(at, at + 25), 0.03, decay, 0.2),
  );
  expect(Math.max(...exact.map((p, i) => Math.abs(p - correct[i])))).toBeLessThan(0.01);
});

it.each(['irt-2pl', 'dir'])('about 95% of the intervals of θ under %s hold the truth', (model) => {
  const { data, truth } = simulate({ model, q: PAPER_Q, students: 600, steps: 30, seed: 2 });
  const thetas = fitPoint({ model, data }).estimates.filter(({ name }) => name === 'theta');
  const held = thetas.filter(({ of, low, high }) => {
    const theta = truth.get('theta').get(of);
    return low <= theta && theta <= high;
  });
  expect(Math.abs(held.length / 600 - 0.95)).toBeLessThan(0.03);
});

it('DIR’s likelihood counts nothing against answers that it holds certain, however long they go on', () => {
  const point = { a: [1], b: values.b, drift: [0.1], wander: [0.15] };
  const [shorter, longer] = [2000, 20_000].map((length) => {
    const data = datasetOf(q, [Array.from({ length }, (_, t) => [t % 3, 1])]);
    return evaluate(traitLikelihood(dirStructure(1), data).logLikelihood, point).total;
  });
  expect(longer).toBeCloseTo(shorter, 9);
});

it('DIR’s drift is undetermined when everyone meets the items in one order', () => {
  const { data } = simulate({ model: 'irt-1pl', q: PAPER_Q, students: 300, steps: 14, seed: 2 });
  const inOrder = { ...data, item: data.item.map((_, i) => i % 14) };
  const drift = fitPoint({ model: 'dir', data: inOrder }).estimates.find(
    ({ name }) => name === 'drift',
  );
  expect(drift.undetermined).toBe(true);
});

it('with next to no wander, DIR’s normal filter is within 0.005 of the exact 1PL on average, and 0.06 at worst', () => {
  const { data, truth } = simulate({
    model: 'irt-1pl',
    q: PAPER_Q,
    students: 20,
    steps: 60,
    seed: 4,
  });
  const still = new Map([...truth, ...parametersOf({ drift: { all: 0 }, wander: { all: 1e-9 } })]);
  const exact = predict({ model: 'irt-1pl', data, parameters: truth }).correct;
  const gaps = predict({ model: 'dir', data, parameters: still }).correct.map((p, i) =>
    Math.abs(p - exact[i]),
  );
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.005);
  expect(Math.max(...gaps)).toBeLessThan(0.06);
});

it('a test that everyone takes once has the same likelihood and gradient whole as in small parts', () => {
  const { data } = simulate({ model: 'irt-2pl', q: PAPER_Q, students: 300, steps: 14, seed: 2 });
  const test = { ...data, item: data.item.map((_, i) => i % 14) };
  const point = {
    a: PAPER_Q.items.map((_, j) => 0.5 + j / 20),
    b: PAPER_Q.items.map((_, j) => j / 7 - 1),
  };
  const at = (answers) => evaluate(traitLikelihood(TWO_PL, answers).logLikelihood, point);
  const whole = at(test);
  const parts = [0, 1, 2, 3].map((part) => at(selectAnswers(test, (_, n) => n % 4 === part)));
  expect(whole.total).toBeCloseTo(
    parts.reduce((sum, { total }) => sum + total, 0),
    8,
  );
  whole.columns.b.gradient.forEach((slope, j) =>
    expect(slope).toBeCloseTo(
      parts.reduce((sum, { columns }) => sum + columns.b.gradient[j], 0),
      8,
    ),
  );
});
