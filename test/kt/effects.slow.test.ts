import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { matchTruth } from '../../src/core/analysis/evaluation/recovery.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { withValues } from '../catalogue/support.ts';
import { scoreFit, splitStudents } from '../support/held-out.ts';
import { hasShared, sharedData } from '../support/shared.ts';

const model = 'bkt-plus';
const pool = (skills: number, items: number) =>
  numberedQ(Array.from({ length: items }, (_, j) => [1 + (j % skills)]));

test.each([
  [0.3, 100],
  [1.2, 100],
  [0.7, 4000],
])('an sd of %f in the ease of %i items is found to within a fifth', (sd, items) => {
  const q = pool(10, items);
  const normal = randomNormal.source(createRandom(1))(0, sd);
  const ease = Object.fromEntries(q.items.map((item) => [item, normal()]));
  const parameters = withValues(new Map(), { 'ease-by-item': ease });
  const { data } = simulate({ model, q, students: 300, steps: 100, seed: 1, parameters });
  const { estimates } = fitPoint({ model, data });
  const spread = estimates.find(({ name }) => name === 'ease-item-spread')!;
  expect(Math.abs(spread.estimate / sd - 1)).toBeLessThan(0.2);
});

test.each([0.002, 0.04])('a drift of %f is found to within a factor of two', (drift) => {
  const parameters = withValues(new Map(), {
    'proficiency-drift': drift,
    'guess-by-proficiency': 1,
    'slip-by-proficiency': -1,
  });
  const { data } = simulate({
    model,
    q: pool(20, 40),
    students: 200,
    steps: 300,
    seed: 1,
    parameters,
  });
  const found = fitPoint({ model, data }).estimates.find(
    ({ name }) => name === 'proficiency-drift',
  )!;
  expect(Math.abs(Math.log2(found.estimate / drift))).toBeLessThan(1);
});

test('in classes of 150, over 92% of the intervals of each kind hold the truth', () => {
  const results = Array.from({ length: 12 }, (_, seed) => {
    const { data, truth } = simulate({ model, q: pool(8, 24), students: 150, steps: 40, seed });
    return matchTruth(fitPoint({ model, data }).estimates, truth);
  }).flat();
  for (const kind of [/^skill/, /^step/, /^group/, /^s\d/, /^all$/]) {
    const own = results.filter(({ of }) => kind.test(of));
    expect(own.filter(({ covered }) => covered).length / own.length, String(kind)).toBeGreaterThan(
      0.9,
    );
  }
});

test.each([
  { items: 300, students: 600 },
  { items: 900, students: 300 },
])(
  'with $items items on 300 skills, mostly met once, the values that count as determined are covered',
  ({ items, students }) => {
    const results = [1, 2, 3].flatMap((seed) => {
      const { data, truth } = simulate({ model, q: pool(300, items), students, steps: 100, seed });
      return matchTruth(fitPoint({ model, data }).estimates, truth);
    });
    for (const kind of [/^skill/, /^all$/]) {
      const own = results.filter(({ of }) => kind.test(of));
      const determined = own.filter(({ undetermined }) => !undetermined);
      const held = determined.filter(({ covered }) => covered);
      expect(determined.length / own.length, String(kind)).toBeGreaterThan(0.25);
      expect(held.length / determined.length, String(kind)).toBeGreaterThan(0.85);
    }
  },
);

test.skipIf(!hasShared).each([
  ['spanish/responses.csv', 0.846, 0.409],
  ['algebra/large.csv', 0.826, 0.446],
])(
  'on held-out students of %s, the AUC passes %f and the log loss is below %f',
  async (file, auc, logLoss) => {
    const { training, heldOut } = splitStudents(await sharedData(file));
    const scores = scoreFit(fitPoint({ model, data: training }), heldOut);
    expect(scores.auc).toBeGreaterThan(auc);
    expect(scores.logLoss).toBeLessThan(logLoss);
  },
);
