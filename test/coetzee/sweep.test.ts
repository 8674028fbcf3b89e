import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { fitReplicates } from '../../src/core/analysis/coetzee/replicates.ts';
import { runSweep } from '../../src/core/analysis/coetzee/sweep.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

const experiment = fc.record({
  truth: fc.constant(BASELINE),
  students: fc.integer({ min: 1, max: 300 }),
  steps: fc.integer({ min: 2, max: 9 }),
  replicates: fc.integer({ min: 2, max: 400 }),
});

test('however a sweep cuts its experiments, each equals one run of its own', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(experiment, { maxLength: 6 }), async (experiments) => {
      const fractions: number[] = [];
      const found = await runSweep(
        experiments,
        7,
        (estimates) => estimates,
        inlineRunner,
        (fraction) => fractions.push(fraction),
      );
      expect(found).toEqual(
        experiments.map((own, stream) => fitReplicates({ ...own, seed: 7, stream, first: 0 })),
      );
      expect(fractions.at(-1) ?? 1).toBeCloseTo(1, 9);
    }),
    { seed: 1, numRuns: 12 },
  );
});
