import { describe, expect, test } from 'vitest';
import { identityQ, numberedQ, PAPER_Q } from '../../../src/core/data/qmatrix.ts';
import { fitModel, type Fit, type FitRequest } from '../../../src/core/models/fit.ts';
import { isHopeless } from '../../../src/core/models/cdm/sampler/plan.ts';
import { addSweep, createRecord, reserve } from '../../../src/core/models/cdm/sampler/record.ts';
import { summariseChains } from '../../../src/core/models/cdm/sampler/summarise.ts';
import { simulate } from '../../../src/core/models/simulate.ts';
import { createRandom } from '../../../src/core/math/random.ts';
import type { Runner } from '../../../src/core/runner.ts';
import { inlineRunner } from '../../../src/core/run/tasks.ts';
import { datasetOf, oneSkill, parametersOf } from '../../support/datasets.ts';

const { data } = simulate({ model: 'hot-dina', q: PAPER_Q, students: 12, steps: 15, seed: 3 });
const SHORT = { chains: 2, burnIn: 100, draws: 200 };
const fit = (request: Partial<FitRequest>, runner = inlineRunner) =>
  fitModel({ model: 'hot-dina', data, ...SHORT, ...request }, runner);
const named = ({ estimates }: Fit, name: string) => estimates.filter((each) => each.name === name);

describe('a run', () => {
  test('ends by default when every R-hat is below 1.01 and every MC error below 5% of the sd', async () => {
    const seen: Fit[] = [];
    const result = await fitModel(
      { model: 'kt-dina', method: 'mcmc', data },
      inlineRunner,
      (_, soFar) => {
        if (soFar) seen.push(soFar);
      },
    );
    expect(result.chains?.status).toBe('converged');
    expect(result.warnings).toEqual([]);
    for (const { rhat, mcError, sd } of result.estimates) {
      expect(rhat).toBeLessThan(1.01);
      expect(mcError).toBeLessThan(0.05 * sd!);
    }
    expect(seen[0].chains).toMatchObject({ status: 'running', draws: 0 });
    expect(seen[0].chains?.traces[0].draws).toHaveLength(4);
  });

  test('warns when the draws asked for are too few', async () => {
    const result = await fit({ draws: 10, burnIn: 0 });
    expect(result.chains).toMatchObject({ status: 'requested', draws: 10, burnIn: 0 });
    expect(result.warnings[0]).toMatch(/before the chains converged/);
  });

  test('is given up early only when far more than its budget seems needed', () => {
    expect(isHopeless({ draws: 1000, rhat: 1.5, errorShare: 0.3 }, 4000)).toBe(true);
    expect(isHopeless({ draws: 1000, rhat: 1.1, errorShare: 0.15 }, 4000)).toBe(false);
    expect(isHopeless({ draws: 500, rhat: 3, errorShare: 0.5 }, 4000)).toBe(false);
  });

  test('is refused if it would take hours', async () => {
    const large = simulate({ model: 'hot-dina', q: PAPER_Q, students: 500, steps: 20, seed: 1 });
    await expect(fit({ data: large.data, chains: 16, draws: 1e6 })).rejects.toThrow(
      /This could take \d+ hours on one core, and the limit is 3/,
    );
  });

  test('gives the same result when tasks are cloned and finish out of order', async () => {
    let wait = 0;
    const scrambled: Runner = {
      async run(name, input) {
        await new Promise((resolve) => setTimeout(resolve, 3 * (++wait % 2)));
        return structuredClone(await inlineRunner.run(name, structuredClone(input)));
      },
    };
    const { estimates } = await fit({});
    expect((await fit({}, scrambled)).estimates).toEqual(estimates);
    expect((await fit({ seed: 2 })).estimates).not.toEqual(estimates);
  });

  test('shares its draws evenly between the modes of two skills that always occur together', async () => {
    const parameters = parametersOf({
      prior: { skill1: 0.5, skill2: 0.5 },
      learn: { skill1: 0.02, skill2: 0.6 },
    });
    const twins = { model: 'kt-dina', q: numberedQ([[1, 2]]), parameters };
    const made = simulate({ ...twins, students: 150, steps: 20, seed: 1 });
    const result = await fit({ model: 'kt-dina', data: made.data, chains: 1, draws: 600 });
    const [first, second] = named(result, 'learn');
    expect(Math.abs(first.estimate - second.estimate)).toBeLessThan(0.3 * first.sd!);
    expect(first.high - first.low).toBeGreaterThan(0.3);
  });
});

describe('priors and limits', () => {
  test.each(['hot-dina', 'hot-nida'])(
    '%s holds fixed values and keeps to bounds',
    async (model) => {
      const result = await fit({
        model,
        fixed: { a: 1, slip: 0 },
        bounds: { guess: [0.45, 0.6], b: [1, 2] },
      });
      for (const each of named(result, 'a'))
        expect(each).toMatchObject({ estimate: 1, low: 1, sd: 0 });
      for (const each of named(result, 'slip')) expect(each.estimate).toBe(0);
      for (const { low, high } of named(result, 'guess'))
        expect(low >= 0.45 && high <= 0.6).toBe(true);
      for (const { low, high } of named(result, 'b')) expect(low >= 1 && high <= 2).toBe(true);
    },
  );

  test.each(['hot-dina', 'hot-nida'])(
    'in %s, a skill with no answers keeps its edited priors',
    async (model) => {
      const unused = datasetOf(identityQ(['met', 'unmet']), [[[0, 1]]]);
      const priors = {
        a: { family: 'uniform', values: [1, 3] },
        b: { family: 'normal', values: [2, 0.5] },
        learn: { family: 'beta', values: [2, 6] },
        guess: { family: 'beta', values: [3, 7] },
        slip: { family: 'uniform', values: [0, 0.4] },
      } as const;
      const result = await fit({ model, data: unused, priors, draws: 4000 });
      const moments = { a: [2, 0.577], b: [2, 0.5], learn: [0.25, 0.144], guess: [0.3, 0.138] };
      for (const [name, [mean, sd]] of Object.entries(moments)) {
        const unmet = named(result, name)[1];
        expect(Math.abs(unmet.estimate - mean) / sd, name).toBeLessThan(0.1);
        expect(unmet.sd! / sd, name).toBeCloseTo(1, 1);
        expect(unmet.undetermined, name).toBe(true);
      }
    },
  );

  test.each([
    [
      { priors: { forget: { family: 'beta', values: [1, 1] } } },
      /"forget" cannot be given a prior/,
    ],
    [{ priors: { b: { family: 'beta', values: [1, 1] } } }, /b is not one/],
    [{ priors: { b: { family: 'normal', values: [0, -1] } } }, /sd of the prior of b .* not -1/],
    [{ priors: { slip: { family: 'uniform', values: [0.4, 0.1] } } }, /0.4, must be below/],
    [{ priors: { slip: { family: 'uniform', values: [2, 3] } } }, /allows no value from 0 to 1/],
    [{ chains: 0 }, /chains .* not 0/],
    [{ draws: 2.5 }, /draws .* not 2.5/],
    [{ burnIn: -1 }, /burn-in .* not -1/],
  ] as const)('%j is refused by name', async (request, message) => {
    await expect(fit(request)).rejects.toThrow(message);
  });
});

describe.each(['hot-dina', 'hot-nida', 'kt-dina'])('%s on degenerate data', (model) => {
  const dense = numberedQ([Array.from({ length: 400 }, (_, k) => k + 1)]);
  test.each([
    ['one answer', oneSkill('1'), {}],
    ['all wrong', oneSkill('0000', '000'), {}],
    ['a student with no answers', oneSkill('', '01'), {}],
    [
      '400 skills on one step',
      datasetOf(dense, [
        [
          [0, 1],
          [0, 0],
        ],
      ]),
      {},
    ],
    ['answers that the fixed values forbid', oneSkill('0110'), { guess: 0, slip: 0, learn: 0 }],
    ['certain learning', oneSkill('0000'), { learn: 1, guess: 1 }],
  ])('gives finite, ordered estimates: %s', async (_, degenerate, fixed) => {
    const { estimates } = await fit({ model, data: degenerate, fixed, burnIn: 20, draws: 20 });
    const unsound = estimates.filter(
      ({ estimate, low, high, sd, mcError, ess, rhat }) =>
        ![estimate, low, high, sd, mcError, ess, rhat].every(Number.isFinite) || low > high,
    );
    expect(unsound).toEqual([]);
  });
});

test.each(['kt-dina', 'kt-nida'])(
  '%s finds the one moment of mastery in a sequence of 20,000 answers',
  async (model) => {
    const long = oneSkill('00001'.repeat(2000) + '1111111110'.repeat(1000));
    const result = await fit({ model, data: long, chains: 1, burnIn: 150, draws: 150 });
    expect(named(result, 'guess')[0].estimate).toBeCloseTo(0.2, 2);
    expect(named(result, 'slip')[0].estimate).toBeCloseTo(0.1, 2);
    // Learning after 10,000 tries leaves Beta(2, 10,000), whose mean is 0.0002.
    expect(Math.abs(named(result, 'learn')[0].estimate - 0.0002)).toBeLessThan(0.0001);
    expect(named(result, 'slip')[0].undetermined).toBeUndefined();
  },
);

test('a record stays within its capacity, and values kept as sums agree with those kept as draws', () => {
  const records = [1, 2, 3, 4].map((chain) => {
    const random = createRandom(5, chain);
    const record = createRecord({ traced: 1, rows: 512 }, 2);
    reserve(record, 3000);
    for (let sweep = 0; sweep < 3000; sweep++) addSweep(record, new Float64Array(2).fill(random()));
    return record;
  });
  expect(records[0].draws).toHaveLength(512);
  const prior = { family: 'uniform', values: [0, 1], low: 0, high: 1 } as const;
  const { values } = summariseChains({
    columns: [{ name: 'learn', offset: 0, length: 2, prior }],
    records,
  });
  for (const { mean, sd, rhat } of values) {
    expect(mean).toBeCloseTo(0.5, 1);
    expect(sd).toBeCloseTo(Math.sqrt(1 / 12), 1);
    expect(rhat).toBeLessThan(1.01);
  }
  expect(values[1].mcError / Math.sqrt(1 / 12 / 12_000)).toBeCloseTo(1, 0);
});
