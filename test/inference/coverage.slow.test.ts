import { expect, test } from 'vitest';
import { identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { parametersOf } from '../support/datasets.ts';

const GUESSES = [0.05, 0.3, 0.55, 0.7, 0.8];

/** By parameter: the share of default intervals that hold the truth, in classes of 1,000. */
function coverage(request, values: Record<string, number>, classes: number) {
  const parameters = parametersOf(
    Object.fromEntries(Object.entries(values).map(([name, all]) => [name, { all }])),
  );
  const held = new Map(Object.keys(values).map((name) => [name, [] as boolean[]]));
  for (let i = 0; i < classes; i++) {
    const seed = 1000 * Math.round(100 * values.guess) + i;
    const { data } = simulate({ ...request, parameters, students: 1000, seed });
    for (const { name, low, high } of fitPoint({ ...request, data }).estimates) {
      held.get(name)!.push(low <= values[name] && values[name] <= high);
    }
  }
  const shares = [...held].map(
    ([name, all]) => [name, all.filter(Boolean).length / all.length] as const,
  );
  return shares;
}

const outside = (shares) => shares.filter(([, share]) => share < 0.92 || share > 0.98);

test.each(GUESSES)('KT’s intervals cover 92 to 98% of the time where guess is %d', (guess) => {
  const request = { model: 'kt', q: identityQ(['area']), steps: 10 };
  expect(outside(coverage(request, { prior: 0.3, learn: 0.2, guess, slip: 0.05 }, 600))).toEqual(
    [],
  );
});

test.each(GUESSES)('DINA’s intervals cover 92 to 98% of the time where guess is %d', (guess) => {
  const q = numberedQ([[1], [2], [3], [1], [2], [3], [1, 2], [1, 3], [2, 3]]);
  const request = { model: 'dina', switches: { classes: 'independent' }, q, steps: 30 };
  expect(outside(coverage(request, { prior: 0.5, guess, slip: 0.05 }, 80))).toEqual([]);
});
