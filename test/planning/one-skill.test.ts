import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { byName, KT_NAMES } from '../../src/core/hmm/values.ts';
import { precisionOf } from '../../src/core/analysis/coetzee/analytic.ts';
import { BASELINE, HARD_CASE } from '../../src/core/analysis/coetzee/design.ts';
import { studentsFor } from '../../src/core/analysis/planning/goal.ts';
import {
  classMargin,
  planForRanges,
  planStudents,
} from '../../src/core/analysis/planning/one-skill.ts';
import { planFromData } from '../../src/core/analysis/planning/resampling.ts';
import { runStudy } from '../../src/core/analysis/coetzee/study.ts';
import { worstCase } from '../../src/core/analysis/planning/worst-case.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { simulateStudents } from '../hmm/support.ts';
import { oneSkill } from '../support/datasets.ts';
import { coverage } from './one-skill-coverage.ts';

const goal = { parameter: 'learn', margin: 0.02 } as const;
const request = { truth: BASELINE, steps: 5, ...goal };
const classOf = (students: number, steps: number) =>
  oneSkill(...simulateStudents(BASELINE, students, steps, 1).map((answers) => answers.join('')));

test('learn ± 0.02 needs 1,207 students, and fresh classes then cover 94% to 96%', () => {
  const { students, check, warnings } = planStudents(request);
  expect({ students, warnings }).toEqual({ students: 1207, warnings: [] });
  expect(check!.high).toBeGreaterThan(0.95);
  expect(Math.abs(coverage(request, 1207, 5000) - 0.95)).toBeLessThan(0.01);
});

test.each([
  [{ slip: 0.86 }, 5, /guess \+ slip at or near 1/],
  [{ prior: 1 }, 5, /starts out knowing/],
  [{ prior: 0, learn: 0 }, 5, /never knows/],
  [{}, 2, /two answers/],
  [HARD_CASE, 5, /default fit, which keeps slip below 0.5/],
])('%j with %i answers each has no plan for any parameter', (change, steps, reason) => {
  for (const parameter of KT_NAMES) {
    const plan = planStudents({
      truth: { ...BASELINE, ...change },
      steps,
      parameter,
      margin: 0.05,
    });
    expect(plan).toMatchObject({ students: null, warnings: [expect.stringMatching(reason)] });
  }
});

test('a true value of 0 has no analytic error, and its plan comes from simulation', async () => {
  const edge = { ...request, truth: { ...BASELINE, slip: 0 }, parameter: 'slip' } as const;
  const study = await runStudy({ ...edge, students: 100, replicates: 2 }, inlineRunner);
  expect(study.analyticSd.slip).toBeNaN();
  expect(study.warnings).toEqual([expect.stringContaining('slip is exactly 0')]);
  expect(coverage(edge, planStudents(edge).students!, 1000)).toBeGreaterThan(0.935);
});

test('a class too large to simulate is checked through a smaller one', () => {
  const { students, check } = planStudents({ ...request, steps: 20, margin: 0.001 });
  expect(students).toBeGreaterThan(200_000);
  expect(check!.students).toBeLessThan(2000);
  expect(check!.high).toBeGreaterThan(0.95);
});

test('where no smaller class will do, the plan grows to where the formula is reliable', () => {
  const weak = { ...request, truth: { ...BASELINE, guess: 0.7, slip: 0.2 }, steps: 30 };
  const { students, unitSd, check, warnings } = planStudents(weak);
  expect(students).toBeGreaterThan(2 * studentsFor(unitSd, weak));
  expect(check).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('too long to simulate')]);
});

test('a class that only the priors make exact is not called enough', () => {
  const lucky = { ...request, truth: { ...BASELINE, learn: 0.5 }, steps: 3, students: 1 };
  expect(classMargin(lucky)).toBeGreaterThan(0.5);
});

test('a confidence that simulation cannot confirm is marked', () => {
  const { warnings } = planStudents({ ...request, steps: 3, margin: 0.001, confidence: 0.9999 });
  expect(warnings).toEqual([expect.stringMatching(/cannot confirm.*at least 99\.\d+%/)]);
});

test('each parameter is planned at its own worst values in the ranges', () => {
  const ranges = {
    prior: [0.2, 0.6],
    learn: [0.1, 0.3],
    guess: [0.1, 0.3],
    slip: [0.03, 0.15],
  } as const;
  const [learn, slip] = (['learn', 'slip'] as const).map((parameter) =>
    planForRanges({ ranges, steps: 5, parameter, margin: 0.02 }),
  );
  expect(slip.truth).not.toEqual(learn.truth);
  expect(slip.students).toBeGreaterThanOrEqual(4532);
  expect(slip.students).toBeLessThan(1.2 * 4532);
});

test.each<[object, string]>([
  [{ truth: undefined }, 'The truth'],
  [{ truth: { ...BASELINE, prior: 40 } }, 'prior must be'],
  [{ truth: { ...BASELINE, learn: NaN } }, 'learn must be'],
  [{ truth: { ...BASELINE, guess: '0.2' } }, 'guess must be'],
  [{ truth: { ...BASELINE, slip: undefined } }, 'slip '],
  [{ steps: undefined }, 'number of steps'],
  [{ seed: -1 }, 'The seed'],
])('plans and studies refuse %j', async (change, cause) => {
  const bad = { ...request, students: 10, replicates: 2, ...change };
  expect(() => planStudents(bad)).toThrow(cause);
  await expect(runStudy(bad, inlineRunner)).rejects.toThrow(cause);
});

test.each<[object, string]>([
  [{ parameter: 'forget' }, 'The parameter'],
  [{ margin: undefined }, 'The margin'],
  [{ margin: NaN }, 'The margin'],
  [{ confidence: 95 }, 'The confidence'],
  [{ mle: 'no' }, 'mle must be'],
  [{ data: undefined, truth: null }, 'must be'],
])('both kinds of plan refuse %j', async (change, cause) => {
  const bad = { ...request, data: oneSkill('01'), ...change };
  expect(() => planStudents(bad)).toThrow(cause);
  await expect(planFromData(bad, inlineRunner)).rejects.toThrow(cause);
});

test('no values within the ranges are harder than the worst case', () => {
  const ranges = {
    prior: [0.1, 0.6],
    learn: [0.1, 0.5],
    guess: [0.05, 0.3],
    slip: [0.02, 0.2],
  } as const;
  const random = createRandom(1);
  for (const parameter of ['prior', 'slip'] as const) {
    const worst = precisionOf({ steps: 5, truth: worstCase({ ranges, parameter, steps: 5 }) });
    for (let i = 0; i < 300; i++) {
      const truth = byName(
        (name) => ranges[name][0] + random() * (ranges[name][1] - ranges[name][0]),
      );
      expect(precisionOf({ truth, steps: 5 }).unitSd[parameter]).toBeLessThan(
        worst.unitSd[parameter],
      );
    }
  }
});

test('ranges that cross guess + slip = 1 have no plan', () => {
  expect(planForRanges({ ...request, ranges: byName(() => [0.13, 0.61]) }).students).toBeNull();
});

test('resampling a large simulated class gives about the analytic plan', async () => {
  const plan = await planFromData({ data: classOf(20_000, 5), ...goal }, inlineRunner);
  expect(plan).toMatchObject({ skill: 'area', available: 20_000, warnings: [] });
  expect(Math.abs(plan.students! / 1207 - 1)).toBeLessThan(0.2);
});

test('a plan from students of unequal ability says that the model does not suit them', async () => {
  const [weak, strong] = [
    { prior: 0.1, learn: 0.05, guess: 0.1, slip: 0.3 },
    { prior: 0.6, learn: 0.4, guess: 0.5, slip: 0.02 },
  ].map((values, seed) => simulateStudents(values, 500, 6, seed));
  const data = oneSkill(...[...weak, ...strong].map((answers) => answers.join('')));
  const plan = await planFromData({ data, parameter: 'slip', margin: 0.05 }, inlineRunner);
  expect(plan.warnings).toEqual([expect.stringContaining('may settle on a wrong value')]);
});

test.each([
  ['one student', oneSkill('0011'), /needs 10 students/],
  ['one answer each', classOf(500, 1), /No number of students/],
  [
    'nobody learning',
    oneSkill(...Array.from({ length: 40 }, (_, n) => (n % 2 ? '0000' : '1111'))),
    /learn at 0/,
  ],
])('data with %s give no plan', async (_, data, reason) => {
  const plan = await planFromData({ data, ...goal }, inlineRunner);
  expect(plan).toMatchObject({ students: null, warnings: [expect.stringMatching(reason)] });
});

test('an unknown skill is quoted', async () => {
  const asked = planFromData({ data: classOf(20, 5), skill: 'aera', ...goal }, inlineRunner);
  await expect(asked).rejects.toThrow('There is no skill "aera"');
});
