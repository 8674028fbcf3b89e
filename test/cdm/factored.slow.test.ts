import { expect, test } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { estimate } from '../../src/core/inference/estimate.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { likelihoodOf, partsOf } from '../../src/core/models/cdm/parts.ts';
import { findVariant, structureOf } from '../../src/core/models/cdm/variants.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';

/** A ring of skills, each tested alone, with the next, and with the two after that. */
const ring = (skills: number) =>
  numberedQ(
    Array.from({ length: skills }, (_, k) =>
      [[0], [0, 1], [0, 2, 3]].map((row) =>
        row.map((i) => ((k + i) % skills) + 1).toSorted((x, y) => x - y),
      ),
    ).flat(),
  );

test.each([
  ['hot-dina', {}],
  ['hot-nida', { clock: 'step' }],
  ['kt-nida', {}],
  ['ho-dina', {}],
  ['dina', { classes: 'independent' }],
  ['llm', { classes: 'independent' }],
])('the factored fit of %s %j is close to the exact one', (model, switches) => {
  const { data } = simulate({ model, switches, q: ring(6), students: 500, steps: 30, seed: 2 });
  const exact = fitPoint({ model, switches, data });
  const [part] = partsOf(structureOf(findVariant(model), switches), data);
  const options = { switches, seed: 1, mle: false, fixed: {}, bounds: {}, intervals: false };
  const { estimates } = estimate(likelihoodOf({ ...part, exact: false }), options);
  for (const { name, of, estimate: value } of estimates) {
    const { low, high } = exact.estimates.find((each) => each.name === name && each.of === of)!;
    expect(low < value && value < high, `${name} of ${of}`).toBe(true);
  }
  // The truth itself lies half a unit for each value below the maximum, on average.
  const { logLikelihood } = predict({ model, switches, data, parameters: toParameters(estimates) });
  expect(exact.logLikelihood - logLikelihood).toBeLessThan(estimates.length / 10);
});

test.each(['hot-dina', 'kt-nida'])(
  'on 30 linked skills, the intervals of %s hold the truth',
  (model) => {
    const { data, truth } = simulate({ model, q: ring(30), students: 400, steps: 100, seed: 1 });
    const estimates = fitPoint({ model, data }).estimates.filter(({ name }) => name !== 'theta');
    const held = estimates.filter(({ name, of, low, high }) => {
      const value = truth.get(name)!.get(of)!;
      return low <= value && value <= high;
    });
    // Three standard errors below 95%, for 120 intervals.
    expect(held.length / estimates.length).toBeGreaterThan(0.89);
  },
);

test('past the exact limit, shuffling the items of a test changes no estimate', () => {
  const { data } = simulate({ model: 'dina', q: ring(12), students: 60, steps: 20, seed: 1 });
  const once = (i: number) => data.item.subarray(i - (i % 20), i).includes(data.item[i]);
  const correct = data.correct.map((answer, i) =>
    once(i) ? data.correct[data.item.indexOf(data.item[i], i - (i % 20))] : answer,
  );
  const flip = (i: number) => i + 19 - 2 * (i % 20);
  const reversed = {
    ...data,
    item: data.item.map((_, i) => data.item[flip(i)]),
    correct: correct.map((_, i) => correct[flip(i)]),
  };
  const [first, second] = [{ ...data, correct }, reversed].map(
    (data) => fitPoint({ model: 'dina', data }).estimates,
  );
  expect(second).toEqual(first);
});
