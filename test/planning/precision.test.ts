import { inverse, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { fisherInformation } from '../../src/core/analysis/coetzee/information.ts';
import { adviseItem } from '../../src/core/analysis/planning/added-item.ts';
import { eachItemOnce } from '../../src/core/analysis/planning/design.ts';
import { designOfFit } from '../../src/core/analysis/planning/fitted.ts';
import { informationOf } from '../../src/core/analysis/planning/information.ts';
import { errorsByLength } from '../../src/core/analysis/planning/lengths.ts';
import { planModel } from '../../src/core/analysis/planning/plan.ts';
import { analyticErrors } from '../../src/core/analysis/planning/precision.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

const ONE_SKILL = numberedQ([[1]]);
const bySkill = (values: Record<string, number>) =>
  toParameters(
    Object.entries(values).map(([name, estimate]) => ({ name, of: 'skill1', estimate })),
  );
const kt = { model: 'kt', q: ONE_SKILL, steps: 5, parameters: bySkill(BASELINE) };

test('the information from a tracer is KT’s exact information', () => {
  const students = 10_000;
  const sum = informationOf({ design: kt, seed: 1, from: 0, to: students });
  const exact = fisherInformation({ truth: BASELINE, steps: 5 });
  for (let j = 0; j < 4; j++) {
    for (let k = 0; k <= j; k++) {
      const gap = sum[4 * j + k] / students - exact[4 * j + k];
      expect(Math.abs(gap) / Math.sqrt(exact[5 * j] * exact[5 * k])).toBeLessThan(0.02);
    }
  }
});

test('DINA’s errors on a test are those of an enumeration of its answer patterns', async () => {
  const q = numberedQ([[1], [1], [1], [1]]);
  const design = { model: 'dina', q, schedule: eachItemOnce(q) };
  const { values } = await analyticErrors(design, inlineRunner, { students: 5000 });
  const truth = values.map(({ estimate }) => estimate);
  const chanceOf = (pattern: number, [prior, ...noise]: number[]): number =>
    [1 - prior, prior].reduce(
      (sum, share, known) =>
        sum +
        q.items.reduce((product, _, j) => {
          const right = known ? 1 - noise[4 + j] : noise[j];
          return product * ((pattern >> j) & 1 ? right : 1 - right);
        }, share),
      0,
    );
  const scores = new Matrix(
    Array.from({ length: 16 }, (_, y) =>
      truth.map((value, j) => {
        const slope = (chanceOf(y, truth.with(j, value + 1e-6)) - chanceOf(y, truth)) / 1e-6;
        return slope / Math.sqrt(chanceOf(y, truth));
      }),
    ),
  );
  inverse(scores.transpose().mmul(scores))
    .diag()
    .forEach((variance, j) => expect(values[j].unitSd / Math.sqrt(variance)).toBeCloseTo(1, 1));
});

test('a result does not depend on whether rough ones are asked for', async () => {
  const design = { model: 'pfa', q: numberedQ([[1], [2]]), steps: 6 };
  const fractions: number[] = [];
  const whole = await analyticErrors(design, inlineRunner, { students: 300 });
  const staged = await analyticErrors(design, inlineRunner, { students: 300 }, (done) =>
    fractions.push(done),
  );
  expect(fractions).toEqual([1 / 8, 1 / 4, 1 / 2]);
  whole.values.forEach(({ unitSd }, j) => expect(staged.values[j].unitSd).toBeCloseTo(unitSd, 8));
});

test('for plain KT, one more item and other lengths have their exact errors', async () => {
  const learnAt = async (steps: number) =>
    (await analyticErrors({ ...kt, steps }, inlineRunner)).values[1].unitSd;
  const precision = await analyticErrors(kt, inlineRunner);
  const { additions } = await adviseItem(kt, precision, precision.values[1], inlineRunner);
  expect(additions.map(({ unitSd }) => unitSd)).toEqual([await learnAt(6)]);
  const lengths = await errorsByLength(kt, 1, inlineRunner);
  expect(lengths.map(({ steps }) => steps)).toEqual([1, 2, 3, 4, 5, 7, 10, 20]);
  expect(lengths.map(({ values }) => values[1].unitSd === Infinity).lastIndexOf(true)).toBe(1);
  expect(lengths[6].values[1].unitSd).toBe(await learnAt(10));
});

test('plain KT’s plan is Coetzee’s', async () => {
  const plan = await planModel({ ...kt, parameter: 'learn', margin: 0.02 }, inlineRunner);
  expect(plan).toMatchObject({ students: 1207, of: 'skill1' });
});

test('a value at its limit gets no plan', async () => {
  const request = {
    ...kt,
    steps: 20,
    switches: { forgetting: 'on' },
    parameters: bySkill({ forget: 0 }),
  };
  const plan = await planModel({ ...request, parameter: 'forget', margin: 0.05 }, inlineRunner);
  expect(plan.students).toBeNull();
  expect(plan.warnings[0]).toMatch(/forget is at its limit of 0/);
});

test.for([
  [{ model: 'irt-2pl', parameter: 'theta' }, 'Each student has their own theta'],
  [{ model: 'kt-per-student' }, 'each student has values of their own'],
  [{ parameter: 'forget' }, 'must be one of prior, learn, guess, slip, not "forget"'],
  [{ of: 'area' }, 'There is no learn of "area", only of "skill1"'],
  [{ steps: undefined }, 'The number of steps is missing'],
  [{ parameters: bySkill({ slip: 2 }) }, 'slip of "skill1" must be a number from 0 to 1'],
  [{ q: numberedQ(Array.from({ length: 200 }, (_, k) => [k + 1])) }, 'has 800 values'],
] as const)('a bad request is refused: %#', async ([change, message]) => {
  const request = { ...kt, parameter: 'learn', margin: 0.02, ...change };
  await expect(planModel(request, inlineRunner)).rejects.toThrow(message);
});

test('in KT, one skill’s answers alone give it the errors that all the answers do', async () => {
  const { data, truth } = simulate({
    model: 'kt',
    q: numberedQ([[1], [2]]),
    students: 50,
    steps: 12,
    seed: 1,
  });
  const fit = { model: 'kt', parameters: truth };
  const [all, one] = await Promise.all(
    [undefined, 'skill2'].map((skill) =>
      analyticErrors(designOfFit(data, fit, skill), inlineRunner, { students: 1500 }),
    ),
  );
  const own = all.values.filter(({ of }) => of === 'skill2');
  expect(one.values.map(({ estimate }) => estimate)).toEqual(own.map(({ estimate }) => estimate));
  own.forEach(({ unitSd }, j) => expect(one.values[j].unitSd / unitSd).toBeCloseTo(1, 1));
});
