import { expect, test } from 'vitest';
import { applyChange } from '../../src/core/analysis/skills/changes.ts';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { plantedTest } from './planted.ts';
import { mending, searched, seeds, splitting } from './studies.ts';

test.each([
  [200, 10, {}, 0.88, 1.2],
  [1000, 3, {}, 0.98, 0.2],
  [500, 1, { items: 60, skills: 12, flips: 15 }, 0.8, 2],
])(
  'with %i students, the planted cells of %i tests are mended %j',
  async (students, runs, design, least, most) => {
    const classes = seeds(runs).map((seed) => plantedTest(seed, students, design));
    const { mended, broken } = mending(
      classes,
      await Promise.all(classes.map(({ data }) => searched(data, 'dina'))),
    );
    expect(mended).toBeGreaterThanOrEqual(least);
    expect(broken).toBeLessThanOrEqual(most);
  },
);

test.each([
  ['kt', { learning: 'kt', abilities: 0.8, easiness: 0.6 }],
  ['afm', { learning: 'afm' }],
] as const)('%s separates hidden skills and leaves right ones alone: %j', async (model, design) => {
  const { separated, changed } = await splitting(design, model, 10);
  expect(separated).toBeGreaterThanOrEqual(0.9);
  expect(changed).toBeLessThanOrEqual(0.1);
});

test('where items need several skills, a missing one is found, and items that merely differ are left alone', async () => {
  const size = { q: PAPER_Q, students: 150, steps: 40, seed: 1 };
  const { data } = simulate({ ...size, model: 'ckt' });
  const q = applyChange(PAPER_Q, { kind: 'retag', item: 'step5', add: [], remove: ['skill2'] });
  expect(await searched({ ...data, q }, 'ckt')).toEqual(PAPER_Q);
  expect(await searched(simulate({ ...size, model: 'kt-dina' }).data, 'afm')).toEqual(PAPER_Q);
});
