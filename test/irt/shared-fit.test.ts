import { expect, it } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { normalGrid } from '../../src/core/math/quadrature.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { CrossedEffects } from '../../src/core/models/irt/crossed.ts';
import { itemOrder } from '../../src/core/models/irt/item-order.ts';
import { classOf } from './sparse-class.ts';

function settledAt(data, at, testLength?: number) {
  const effects = new CrossedEffects(data, itemOrder(data, { decay: 0.9, testLength }));
  for (let sweep = 0; sweep < 60; sweep++) effects.sweep(at);
  return effects.sweep(at);
}

const { nodes, weights } = normalGrid(41, 6);
const mean = (of) => nodes.reduce((sum, node, i) => sum + weights[i] * of(node), 0);
const STILL = { a: 0.8, centre: 0.3, trend: 0, spread: 1, drift: 0, wander: 0 };

/** By a sum over a grid, where every student answers the same two items. */
function exactAt(data, { a, centre, spread }) {
  const chance = (i, x, z) =>
    logistic((data.correct[i] ? 1.7 : -1.7) * (a * x - centre - spread * z));
  const given = (first, second) =>
    data.students.reduce(
      (product, _, n) =>
        product * mean((x) => chance(2 * n, x, first) * chance(2 * n + 1, x, second)),
      1,
    );
  return Math.log(mean((first) => mean((second) => given(first, second))));
}

const slopeOf = (f, at, name) =>
  (f({ ...at, [name]: at[name] + 1e-4 }) - f({ ...at, [name]: at[name] - 1e-4 })) / 2e-4;

it('expectation propagation is exact where no two answers share a student or an item', () => {
  const one = classOf(12, 12, 1, 1);
  const data = { ...one, item: one.item.map((_, i) => i) };
  const right = mean((x) => logistic(1.7 * (Math.hypot(0.8, 1) * x - 0.3)));
  const exact = [...data.correct].reduce((sum, y) => sum + Math.log(y ? right : 1 - right), 0);
  // What is left is each answer's trapezoid error, of order exp(−2π d / spacing) = 3e-7 for the
  // logistic's pole at d = 1.44, and the 2e-6 of mass beyond the grid's 4.8 sd. Ten times that is allowed.
  expect(Math.abs(settledAt(data, STILL).logLikelihood - exact)).toBeLessThan(12 * 2.3e-5);
});

it('where they do, its error moves an estimate by under a quarter of a standard error', () => {
  // An error δ in the score moves the maximum by δ / √information standard errors, and a quarter of
  // one lowers an interval's coverage from 95% to 94.3%.
  const data = classOf(12, 2, 2, 1);
  const { gradient, curvature } = settledAt(data, STILL);
  for (const name of ['a', 'centre', 'spread']) {
    const error = gradient[name] - slopeOf((at) => exactAt(data, at), STILL, name);
    expect(Math.abs(error) / Math.sqrt(curvature[name]), name).toBeLessThan(0.25);
  }
});

it.each([1, 3])(
  'its gradient matches differences, to the precision at which sweeps stop, with moves after every %i',
  (every) => {
    // A fit takes the gradient as settled once it changes by under 0.002 standard errors.
    const data = classOf(10, 15, 8, 2, 0.2);
    const at = { a: 0.8, centre: 0.3, trend: 0.2, spread: 1.1, drift: 0.05, wander: 0.2 };
    const { gradient, curvature } = settledAt(data, at, every);
    for (const name of Object.keys(at)) {
      const error =
        gradient[name] - slopeOf((own) => settledAt(data, own, every).logLikelihood, at, name);
      expect(Math.abs(error) / Math.sqrt(curvature[name]), name).toBeLessThan(0.002);
    }
  },
);

it('dir finds the drift of long sequences, whose later answers are all right', () => {
  const q = numberedQ([[1], [2], [1, 2]]);
  const linear = { model: 'dir', switches: { practice: 'linear' } };
  const { data } = simulate({ ...linear, q, students: 5, steps: 3000, seed: 1 });
  const { estimates } = fitPoint({ ...linear, data });
  const drift = estimates.find(({ name }) => name === 'drift')!;
  expect(drift.low).toBeLessThan(0.02);
  expect(drift.high).toBeGreaterThan(0.02);
  expect(drift.estimate).toBeGreaterThan(0.01);
  for (const b of estimates.filter(({ name }) => name === 'b')) {
    expect(b.high - b.low).toBeLessThan(15);
  }
});

it('an item that all of 200 students get right cannot be as hard as their answers rule out', () => {
  const whole = classOf(200, 20, 20, 1);
  const data = { ...whole, correct: whole.correct.map((y, i) => (whole.item[i] === 0 ? 1 : y)) };
  const [a, b] = fitPoint({ model: 'irt-1pl', data }).estimates;
  // At the interval's hard end, 200 right answers must still be conceivable.
  const right = mean((x) => logistic(1.7 * a.estimate * (x - b.high)));
  expect(right ** 200).toBeGreaterThan(1e-4);
});
