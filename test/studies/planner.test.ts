import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { byName } from '../../src/core/models/kt/engine/values.ts';
import { precisionOf } from '../../src/core/studies/analytic.ts';
import { BASELINE } from '../../src/core/studies/design.ts';
import { coverageOf, marginFor, planStudents } from '../../src/core/studies/planner.ts';
import { planFromData } from '../../src/core/studies/resampling.ts';
import { runStudy } from '../../src/core/studies/study.ts';
import { worstCase } from '../../src/core/studies/worst-case.ts';
import { inlineRunner } from '../../src/core/tasks.ts';
import { simulateStudents } from '../engine/support.ts';
import { oneSkill } from '../support/datasets.ts';

const goal = { parameter: 'learn', margin: 0.02 } as const;
const request = { truth: BASELINE, steps: 5, ...goal };
const classOf = (students: number, steps: number) =>
  oneSkill(...simulateStudents(BASELINE, students, steps, 1).map((answers) => answers.join('')));

test('learn ± 0.02 needs 1,207 students, and simulation then covers 94% to 96%', async () => {
  const { students, unitSd, warnings } = planStudents(request);
  expect({ students, warnings }).toEqual({ students: 1207, warnings: [] });
  expect(marginFor(unitSd, 1207)).toBeCloseTo(0.02, 4);
  const { estimates } = await runStudy(
    { ...request, students: 1207, replicates: 20_000 },
    inlineRunner,
  );
  expect(Math.abs(coverageOf(estimates.learn, 0.2, 0.02).share - 0.95)).toBeLessThan(0.01);
});

test('the planner says when no sample would be enough, and when its figure is rough', () => {
  expect(planStudents({ ...request, truth: { ...BASELINE, slip: 0.86 } })).toMatchObject({
    students: null,
    warnings: [expect.stringMatching(/No sample would be enough: with guess \+ slip/)],
  });
  expect(planStudents({ ...request, margin: 0.2 }).warnings[0]).toMatch(/does not hold/);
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
  const truth = worstCase({ ranges: byName(() => [0.13, 0.61]), parameter: 'learn', steps: 5 });
  expect(planStudents({ ...request, truth }).students).toBeNull();
});

test('resampling a large simulated class gives about the analytic plan', async () => {
  const plan = await planFromData({ data: classOf(20_000, 5), ...goal }, inlineRunner);
  expect(plan).toMatchObject({ skill: 'area', available: 20_000, warnings: [] });
  expect(Math.abs(plan.students! / 1207 - 1)).toBeLessThan(0.2);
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
