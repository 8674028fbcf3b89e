import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSummariser } from '../../../src/core/inference/diagnostics.ts';
import { createOrderer } from '../../../src/core/math/order.ts';
import { SERIES } from './series.ts';

// From ArviZ 0.23.4 (mcse, ess and rhat at their defaults) and NumPy, on the same series.
test.each([
  [
    'independent',
    {
      mean: 0.0075630674,
      sd: 0.28900948,
      low: -0.47565516,
      high: 0.47853606,
      mcError: 0.0078178435,
      ess: 1323.9444,
      rhat: 1.0026721,
    },
  ],
  [
    'sticky',
    {
      mean: 0.077521426,
      sd: 0.74857047,
      low: -1.4362791,
      high: 1.456575,
      mcError: 0.090142372,
      ess: 69.697436,
      rhat: 1.0592505,
    },
  ],
  [
    'alternating',
    {
      mean: 0.0053938073,
      sd: 0.30905566,
      low: -0.55415019,
      high: 0.55538838,
      mcError: 0.0054722941,
      ess: 3483.6214,
      rhat: 0.9994988,
    },
  ],
  [
    'skewed',
    {
      mean: 6.797318,
      sd: 17.272881,
      low: 0.023463794,
      high: 55.592627,
      mcError: 0.69728733,
      ess: 387.42312,
      rhat: 1.0105686,
    },
  ],
  [
    'tied',
    {
      mean: 0.066875,
      sd: 1.3137661,
      low: -2,
      high: 3,
      mcError: 0.089470704,
      ess: 215.81685,
      rhat: 1.0201022,
    },
  ],
  [
    'one chain apart',
    {
      mean: 0.14002343,
      sd: 0.40839818,
      low: -0.59778522,
      high: 0.97720592,
      mcError: 0.10931685,
      ess: 14.4368,
      rhat: 1.2120778,
    },
  ],
  [
    'one chain wider',
    {
      mean: 0.030343667,
      sd: 0.74448692,
      low: -1.7167489,
      high: 1.9088238,
      mcError: 0.037308446,
      ess: 421.59309,
      rhat: 1.2184655,
    },
  ],
  [
    'drifting',
    {
      mean: 0.41402343,
      sd: 0.38874192,
      low: -0.36379807,
      high: 1.1211174,
      mcError: 0.080044111,
      ess: 24.026811,
      rhat: 1.117184,
    },
  ],
] as const)('the summary of the series "%s" equals ArviZ\'s', (name, reference) => {
  const summary = createSummariser(8, 200)(SERIES[name]);
  for (const [key, value] of Object.entries(reference)) {
    expect(summary[key as keyof typeof summary] / value, key).toBeCloseTo(1, 4);
  }
});

test('chains that stand still agree only if they stand in one place', () => {
  const summarise = createSummariser(2, 4);
  expect(summarise(new Float32Array(8).fill(2))).toMatchObject({ sd: 0, mcError: 0, rhat: 1 });
  expect(summarise(new Float32Array(8).fill(2, 4)).rhat).toBeGreaterThan(10);
});

test('the radix order sorts any numbers', () => {
  fc.assert(
    fc.property(fc.float32Array({ noNaN: true }), (values) => {
      const order = createOrderer(values.length)(values);
      expect(Float32Array.from(order, (i) => values[i])).toEqual(values.toSorted());
    }),
    { seed: 1 },
  );
});
