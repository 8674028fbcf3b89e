import { expect, test } from 'vitest';
import { panelsOf } from '../../src/app/studies/panels.ts';
import {
  describeBySize,
  describeMap,
  describePeak,
  describeSizes,
} from '../../src/app/studies/sentences.ts';
import { describeEnd } from '../../src/app/views/interactions/surface-sentences.ts';
import { precisions } from '../../src/core/analysis/coetzee/analytic.ts';
import { allErrors, errorsAtSizes, errorsBySize } from '../../src/core/analysis/coetzee/charts.ts';
import type { Chart } from '../../src/core/analysis/coetzee/charts.ts';
import { BASELINE, HARD_CASE, type Protocol } from '../../src/core/analysis/coetzee/design.ts';
import { followSequence } from '../../src/core/analysis/coetzee/family.ts';
import { spreadOf } from '../../src/core/analysis/coetzee/spread.ts';
import { emPath, likelihoodSurface, type Plane } from '../../src/core/analysis/coetzee/surface.ts';
import { runSweep } from '../../src/core/analysis/coetzee/sweep.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

const baseline = { truth: BASELINE, steps: 5, students: 1000 };
const SIZES = [1e3, 1e4, 1e5];

async function panelOf(chart: Chart, protocol: Protocol, replicates: number, seed = 1, done = 1e3) {
  const experiments = chart.points.map((point) => ({ ...point, protocol, replicates }));
  const spreads = await runSweep(experiments.slice(0, done), seed, spreadOf, inlineRunner);
  return panelsOf({ chart, precisions: precisions(chart.points) }, experiments, spreads)[0];
}

test('the 1/√n law is judged only where the analytic figure is reliable', async () => {
  const panel = await panelOf(errorsAtSizes(baseline, SIZES, 'prior', 10), 'converged', 200);
  expect(describeSizes(panel)).toMatch(/^At the [89] values .* only rescales the error/);
});

test.each([
  [{ ...baseline, steps: 2 }, SIZES, /^No class could determine/],
  [baseline, [2, 1e3, 1e4], /cannot test the 1\/√n law/],
  [baseline, [1e3, 1e3, 1e3], /cannot test the 1\/√n law/],
])('%j at sizes %j gives no verdict on the law', async (population, sizes, sentence) => {
  const panel = await panelOf(errorsAtSizes(population, sizes, 'learn', 5), 'converged', 20);
  expect(describeSizes(panel)).toMatch(sentence);
});

test('the noise of 20 replicates is blamed neither on EM nor on the law', async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const bySize = await panelOf(errorsBySize(baseline, 2 ** 21), 'paper', 20, seed);
    expect(describeBySize(bySize)).toMatch(/follows the analytic lines/);
    const sizes = await panelOf(errorsAtSizes(baseline, SIZES, 'learn', 5), 'converged', 20, seed);
    expect(describeSizes(sizes)).not.toMatch(/differ by more/);
  }
});

test('stopping EM early is blamed where it does hide the error', async () => {
  const panel = await panelOf(errorsBySize({ truth: HARD_CASE, steps: 5 }, 2 ** 21), 'paper', 20);
  expect(describeBySize(panel)).toMatch(/error in prior look up to \d\d times smaller/);
});

test('an unfinished chart says how little it rests on', async () => {
  const panel = await panelOf(allErrors(baseline, 'slip', 10), 'converged', 20, 1, 2);
  expect(describePeak(panel, 'slip')).toMatch(/^From only 2 of 11 simulations: /);
  const early = await panelOf(errorsBySize(baseline, 2 ** 21), 'converged', 20, 1, 3);
  expect(describeBySize(early)).toMatch(/^No class large enough/);
});

test.each([
  [{ prior: 1 }, 'prior', /prior cannot be estimated/],
  [{ prior: 1 }, 'slip', /slip cannot be estimated/],
  [{ prior: 0, learn: 0 }, 'learn', /learn cannot be estimated/],
  [{ learn: 1 }, 'guess', /guess cannot be estimated/],
  [{ slip: 0 }, 'slip', /only simulation can give the error, because slip is exactly 0/],
] as const)('at %j the heat map gives no error for %s', (change, parameter, sentence) => {
  const cohort = { ...baseline, truth: { ...BASELINE, ...change } };
  expect(describeMap(cohort, parameter, 1)).toMatch(sentence);
});

test.each<[Partial<Plane>, RegExp]>([
  [{}, /which is the summit\.$/],
  [{ truth: { ...BASELINE, slip: 0.86 } }, /no clear summit/],
  [{ truth: { ...BASELINE, prior: 1 }, x: 'guess' }, /no clear summit/],
  [{ truth: { ...BASELINE, learn: 1 }, y: 'guess', students: 1e6 }, /no clear summit/],
])('the surface of %j is described as %s', (change, sentence) => {
  const plane: Plane = { ...baseline, x: 'prior', y: 'learn', seed: 1, ...change };
  const path = emPath({ ...plane, from: [0.45, 0.45] });
  expect(describeEnd(likelihoodSurface(plane), path)).toMatch(sentence);
});

test('mastery is not followed past an impossible answer', () => {
  const exact = { ...BASELINE, guess: 0, slip: 0 };
  expect(followSequence(exact, [1, 0, 1])).toEqual({ probability: 0, mastery: [0.4, 1] });
});
