import { randomNormal } from 'd3-random';
import { expect, it } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { normalGrid } from '../../src/core/math/quadrature.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { CrossedEffects } from '../../src/core/models/trait/crossed.ts';
import { itemOrder } from '../../src/core/models/trait/item-order.ts';

/** A class with a = 1 and b ~ N(0, 1). Items are drawn at random, unless everyone meets them all. */
function classOf(students: number, items: number, steps: number, seed: number, wander = 0) {
  const q = numberedQ(Array.from({ length: items }, () => [1]));
  const { data } = simulate({ model: 'irt-1pl', q, students, steps, seed });
  const random = createRandom(seed);
  const normal = randomNormal.source(random)();
  const b = q.items.map(() => normal());
  const item = data.item.map((_, i) => (steps === items ? i % steps : random() * items));
  let theta = 0;
  const correct = data.correct.map((_, i) => {
    theta = i % steps === 0 ? normal() : theta + wander * normal();
    return Number(random() < logistic(1.7 * (theta - b[item[i]])));
  });
  return { ...data, item, correct };
}

function settledAt(data, at) {
  const effects = new CrossedEffects(data, itemOrder(data, 0.9));
  for (let sweep = 0; sweep < 60; sweep++) effects.sweep(at);
  return effects.sweep(at);
}

it('integrating θ and b out agrees with a sum over a grid', () => {
  const data = classOf(12, 2, 2, 1);
  const { nodes, weights } = normalGrid(41, 6);
  const mean = (of) => nodes.reduce((sum, node, i) => sum + weights[i] * of(node), 0);
  const chance = (i, theta, z) => logistic((data.correct[i] ? 1.7 : -1.7) * (theta - 0.3 - z));
  const given = (first, second) =>
    data.students.reduce(
      (product, _, n) =>
        product * mean((x) => chance(2 * n, 0.8 * x, first) * chance(2 * n + 1, 0.8 * x, second)),
      1,
    );
  const exact = Math.log(mean((first) => mean((second) => given(first, second))));
  const found = settledAt(data, { a: 0.8, centre: 0.3, trend: 0, spread: 1, drift: 0, wander: 0 });
  expect(Math.abs(found.logLikelihood - exact)).toBeLessThan(0.25);
});

it('the gradient with θ and b integrated out matches differences', () => {
  const data = classOf(10, 15, 8, 2, 0.2);
  const at = { a: 0.8, centre: 0.3, trend: 0.2, spread: 1.1, drift: 0.05, wander: 0.2 };
  for (const [name, slope] of Object.entries(settledAt(data, at).gradient)) {
    const [up, down] = [1e-4, -1e-4].map(
      (by) => settledAt(data, { ...at, [name]: at[name] + by }).logLikelihood,
    );
    expect((up - down) / 2e-4).toBeCloseTo(slope, 1);
  }
});

it.each([
  ['irt-1pl', 2, 60, 450, 15, 20],
  ['irt-1pl', 9, 9, 40, 40, 150],
  ['irt-1pl', 15, 50, 50, 15, 40],
  ['irt-1pl', 300, 300, 8, 8, 40],
  ['dir', 4, 50, 200, 15, 20],
])(
  '%s’s a is centred and covered at %i answers an item',
  (model, _, students, items, steps, classes) => {
    const found = Array.from({ length: classes }, (__, seed) => {
      const data = classOf(students, items, steps, seed + 1, model === 'dir' ? 0.15 : 0);
      return fitPoint({ model, data }).estimates[0];
    });
    const mean = found.reduce((sum, { estimate }) => sum + estimate, 0) / found.length;
    expect(Math.abs(mean - 1)).toBeLessThan(0.1);
    expect(found.filter(({ low, high }) => low < 1 && high > 1).length).toBeGreaterThanOrEqual(
      0.87 * classes,
    );
    expect(found.filter(({ undetermined }) => undetermined).length).toBeLessThan(0.1 * classes);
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
