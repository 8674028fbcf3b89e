import { describe, expect, test } from 'vitest';
import { hasShared } from '../support/shared.ts';
import { besideMajority, FILES, MOST_LOSS, SHAPES, SOUND } from './forecasts.ts';

const DATA = { ...FILES, ...SHAPES };
const LONG = 'one-long-student.csv';

async function expectSound(data, models: readonly string[]) {
  for (const model of models) {
    const { loss, leastChance } = await besideMajority(data, { model });
    expect.soft(loss, model).toBeLessThanOrEqual(MOST_LOSS);
    expect.soft(leastChance, model).toBeGreaterThan(1e-4);
  }
}

describe('no default forecasts far worse than the majority baseline, or rules out an answer', () => {
  test.each([LONG, ...Object.keys(SHAPES)])('%s', async (name) =>
    expectSound(await DATA[name](), SOUND),
  );

  // scripts/forecasts.ts runs every model on every file.
  test.skipIf(!hasShared).each([
    // Pooled DINA's prior is meant for one test, and these four students' practice contradicts it.
    ['exports/datashop-many-models.txt', SOUND.filter((id) => id !== 'pooled-dina')],
    ['lsat/responses.csv', ['kt-per-student']],
    ['exports/datashop-steps.txt', ['product-kt', 'ckt', 'weakest-kt', 'weakest-kt-blame', 'pfa']],
    ['exports/kdd-cup.txt', ['irt-2pl', 'irt-3pl']],
    ['spanish/responses.csv', ['pfa']],
  ])('%s', async (name, models) => expectSound(await FILES[name](), models));
});

test.each([
  [LONG, 'pfa', { practice: 'linear' }],
  [LONG, 'lfa', { practice: 'linear' }],
  [LONG, 'dir', { practice: 'linear' }],
  ['a class of seven, with many skills to a step', 'ckt', { train: 'separately' }],
])('%s does show the fault of %s with %j', async (name, model, switches) => {
  const { loss } = await besideMajority(await DATA[name](), { model, switches });
  expect(loss).toBeGreaterThan(MOST_LOSS);
});
