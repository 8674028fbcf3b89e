import { expect, test } from 'vitest';
import { byName, KT_NAMES } from '../../src/core/hmm/values.ts';
import type { Runner } from '../../src/core/runner.ts';
import { BASELINE, HARD_CASE, type Experiment } from '../../src/core/analysis/coetzee/design.ts';
import { fitReplicates } from '../../src/core/analysis/coetzee/replicates.ts';
import { fitPowerLaw } from '../../src/core/analysis/coetzee/shape.ts';
import { runStudy } from '../../src/core/analysis/coetzee/study.ts';
import { spreadOf } from '../../src/core/analysis/coetzee/spread.ts';
import { runSweep } from '../../src/core/analysis/coetzee/sweep.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

const baseline = { truth: BASELINE, students: 1000, steps: 5 };
const hard = { truth: HARD_CASE, students: 2_097_152, steps: 5 };
const flat = { ...baseline, truth: { ...BASELINE, slip: 0.85 } };

/**
 * Each reference came from a run of `replicates` and was rounded. It must lie within three
 * standard errors of such a run's sd, which come from the fourth moment of our own estimates.
 */
test.each<[Omit<Experiment, 'replicates'>, number, number, string[]]>([
  [{ ...baseline, protocol: 'paper' }, 20_000, 20_000, ['0.0186', '0.0113', '0.0114', '0.0059']],
  [hard, 2000, 60, ['0.016', '0.0055', '0.0053', '0.00033']],
  [{ ...hard, protocol: 'paper' }, 4000, 1000, ['0.00068', '0.0022', '0.00070', '0.00021']],
  [{ ...flat, protocol: 'paper' }, 4000, 100, ['0.013', '0.016', '0.023', '0.016']],
  [{ ...flat, protocol: 'paper', iterations: 20_000 }, 300, 100, ['0.29', '0.36', '0.14', '0.11']],
])('the simulated sd of %j is the reference’s', async (design, ours, replicates, reference) => {
  const { sd, mean, estimates } = await runStudy({ ...design, replicates: ours }, inlineRunner);
  KT_NAMES.forEach((name, j) => {
    const kurtosis =
      estimates[name].reduce((sum, x) => sum + ((x - mean[name]) / sd[name]) ** 4, 0) / ours;
    const error = sd[name] * Math.sqrt(((kurtosis - 1) / 4) * (1 / ours + 1 / replicates));
    const rounding = 0.5 * 10 ** (2 - reference[j].length);
    expect(Math.abs(sd[name] - Number(reference[j]))).toBeLessThan(3 * error + rounding);
  });
});

test('on long and unequal sequences the simulated sd is the analytic one', async () => {
  const request = { ...baseline, students: 600, steps: 30, fewestSteps: 4, replicates: 1500 };
  const { sd, analyticSd } = await runStudy(request, inlineRunner);
  for (const name of KT_NAMES) expect(Math.abs(sd[name] / analyticSd[name] - 1)).toBeLessThan(0.06);
});

test('under the paper’s protocol the slip curve’s exponent is between −0.56 and −0.48', async () => {
  const sizes = Array.from({ length: 21 }, (_, power) => 2 ** (power + 1));
  const experiments = sizes.map((students): Experiment => ({
    ...hard,
    students,
    replicates: students < 1e4 ? 1000 : 100,
    protocol: 'paper',
  }));
  const spreads = await runSweep(experiments, 1, spreadOf, inlineRunner);
  const law = fitPowerLaw(sizes.map((n, i) => [n, spreads[i].sd.slip]))!;
  expect(law.exponent).toBeGreaterThan(-0.56);
  expect(law.exponent).toBeLessThan(-0.48);
});

test('results do not depend on the order in which batches run', async () => {
  let wait = 40;
  const backwards: Runner = {
    run: (name, input) =>
      new Promise((resume) => setTimeout(resume, (wait -= 5))).then(() =>
        inlineRunner.run(name, input),
      ),
  };
  const request = { ...baseline, students: 20, replicates: 9000, seed: 7 };
  const { estimates } = await runStudy(request, inlineRunner);
  expect((await runStudy(request, backwards)).estimates).toEqual(estimates);
  expect((await runStudy({ ...request, seed: 8 }, inlineRunner)).estimates).not.toEqual(estimates);
});

test.each(['converged', 'paper'] as const)(
  'true values of 0 and 1 give %s estimates in [0, 1]',
  (protocol) => {
    for (let cell = 0; cell < 81; cell++) {
      const truth = byName((_, j) => [0, 0.3, 1][Math.floor(cell / 3 ** j) % 3]);
      for (const [students, steps] of [
        [1, 2],
        [50, 5],
        [3, 100],
      ]) {
        const estimates = fitReplicates({
          truth,
          students,
          steps,
          protocol,
          replicates: 2,
          seed: 1,
          stream: 0,
          first: 0,
        });
        expect(estimates.every((value) => value >= 0 && value <= 1)).toBe(true);
      }
    }
  },
);

test.each([
  [{ truth: { ...BASELINE, learn: 1.5 } }, /learn must be .* not 1.5/],
  [{ steps: 101 }, /steps must be .* not 101/],
  [{ replicates: 1 }, /replicates must be .* not 1\./],
  [{ students: 2e6, steps: 100 }, /too much to simulate/],
])('a study with %j is refused', async (change, message) => {
  await expect(runStudy({ ...baseline, replicates: 10, ...change }, inlineRunner)).rejects.toThrow(
    message,
  );
});

test('a study says when its parameters cannot be determined', async () => {
  const { warnings } = await runStudy({ ...baseline, steps: 2, replicates: 10 }, inlineRunner);
  expect(warnings[0]).toMatch(/No sample can determine prior, learn, guess, slip: two answers/);
});
