import { mean } from 'simple-statistics';
import { tsImport } from 'tsx/esm/api';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { KT_NAMES } from '../../src/core/hmm/values.ts';
import { BASELINE, HARD_CASE } from '../../src/core/analysis/coetzee/design.ts';
import { studentsFor } from '../../src/core/analysis/planning/goal.ts';
import type * as Library from '../../src/core/index.ts';
import { simulateStudents } from '../hmm/support.ts';
import { oneSkill } from '../support/datasets.ts';
import type * as Coverage from './one-skill-coverage.ts';

// Loaded past Vitest, whose rewriting of imports makes these fits three times as slow.
const { inlineRunner, planFromData, planStudents }: typeof Library = await tsImport(
  '../../src/core/index.ts',
  import.meta.url,
);
const { coverage, randomRequest }: typeof Coverage = await tsImport(
  './one-skill-coverage.ts',
  import.meta.url,
);

const CLASSES = 600;

/** How many standard errors of the check a share lies above the confidence. */
const excess = (share: number, confidence: number) =>
  (share - confidence) / Math.sqrt((confidence * (1 - confidence)) / CLASSES);

test('on 100 random settings, plans cover their confidence within Monte Carlo error', () => {
  const random = createRandom(2);
  const checked = Array.from({ length: 100 }, () => randomRequest(random)).flatMap((request) => {
    const { students } = planStudents(request);
    if (students === null) return [];
    return [{ request, z: excess(coverage(request, students, CLASSES), request.confidence) }];
  });
  expect(checked.length).toBeGreaterThanOrEqual(90);
  expect(checked.filter(({ z }) => z < -3)).toEqual([]);
  expect(checked.filter(({ z }) => z < -2).length).toBeLessThanOrEqual(5);
});

test('a plan grows past an analytic size that fails, until it holds', () => {
  const hard = { truth: HARD_CASE, steps: 5, parameter: 'slip', margin: 0.05, mle: true } as const;
  const { students, unitSd, check } = planStudents(hard);
  expect(studentsFor(unitSd, hard)).toBe(262);
  expect(coverage(hard, 262, 300)).toBeLessThan(0.85);
  expect(check!.low).toBeGreaterThanOrEqual(0.95);
  expect(coverage(hard, students!, 1000)).toBeGreaterThan(0.935);
});

test('plans from small files hold, on average, for the students that they came from', async () => {
  const truths = [{ prior: 0.3, learn: 0.2, guess: 0.6, slip: 0.08 }, BASELINE];
  const shares = Array.from({ length: 12 }, async (_, seed) => {
    const truth = truths[seed % 2];
    const goal = { parameter: KT_NAMES[seed % 3], margin: 0.05 };
    const data = oneSkill(...simulateStudents(truth, 200, 5, seed).map((row) => row.join('')));
    const { students } = await planFromData({ data, ...goal }, inlineRunner);
    return coverage({ truth, steps: 5, ...goal }, students!, CLASSES);
  });
  expect(mean(await Promise.all(shares))).toBeGreaterThan(0.93);
});
