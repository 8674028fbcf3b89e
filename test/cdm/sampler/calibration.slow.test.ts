import { expect, test } from 'vitest';
import { createRandom } from '../../../src/core/math/random.ts';
import { calibrate, faultsOf, RANKED_DRAWS } from './calibration.ts';

const REPLICATES = 30;

test.each([
  ['hot-dina', 'practice'],
  ['hot-dina', 'step'],
  ['hot-nida', 'practice'],
  ['hot-nida', 'step'],
])(
  'in %s on the %s clock, each parameter has uniform ranks, and intervals that cover the truth',
  async (model, clock) => {
    const results = await calibrate(model, clock, REPLICATES, 1);
    expect(Object.keys(results)).toEqual(['a', 'b', 'learn', 'guess', 'slip', 'theta']);
    for (const [name, own] of Object.entries(results)) expect(faultsOf(own), name).toEqual([]);
  },
);

test('two parameters with opposite biases both fail, though their pooled ranks are uniform', () => {
  const random = createRandom(1);
  // The densities 2u and 2(1 − u) average to the uniform.
  const [high, low] = [Math.max, Math.min].map((pick) =>
    Array.from({ length: REPLICATES }, () => ({
      covered: [1, 1, 1],
      ranks: [0, 1, 2].map(() => Math.floor(pick(random(), random()) * (RANKED_DRAWS + 1))),
    })),
  );
  expect(faultsOf([...high, ...low])).toEqual([]);
  expect(faultsOf(high)).not.toEqual([]);
  expect(faultsOf(low)).not.toEqual([]);
});
