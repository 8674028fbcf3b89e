import { gammaln } from 'simple-statistics';
import { expect, test } from 'vitest';
import { binomial } from '../../src/core/math/binomial.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { RIGHT } from '../../src/core/hmm/prefix-tree.ts';
import { toVector } from '../../src/core/hmm/values.ts';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { treeExpectation } from '../../src/core/hmm/tree-forward-backward.ts';
import { runEm } from '../../src/core/analysis/coetzee/em.ts';
import { patternExpectation } from '../../src/core/hmm/patterns.ts';
import { convergedFitter } from '../../src/core/analysis/coetzee/replicates.ts';
import { createSampler } from '../../src/core/analysis/coetzee/sampler.ts';
import { fitPowerLaw, shapeOf } from '../../src/core/analysis/coetzee/shape.ts';
import { emPath, likelihoodSurface } from '../../src/core/analysis/coetzee/surface.ts';
import { enumerate } from '../hmm/support.ts';

test.each([
  [7, 0.3],
  [40, 0.25],
  [1000, 0.996],
  [1000, 0.46],
  [2_000_000, 0.05],
])('binomial draws follow the exact distribution for %i trials at %d', (trials, p) => {
  const draws = 100_000;
  const random = createRandom(1);
  const seen = new Float64Array(trials + 1);
  for (let i = 0; i < draws; i++) seen[binomial(random, trials, p)]++;
  let gap = 0;
  let widest = 0;
  for (let k = 0; k <= Math.min(trials, 110_000); k++) {
    const ways = gammaln(trials + 1) - gammaln(k + 1) - gammaln(trials - k + 1);
    gap += seen[k] / draws - Math.exp(ways + k * Math.log(p) + (trials - k) * Math.log(1 - p));
    widest = Math.max(widest, Math.abs(gap));
  }
  // Kolmogorov's statistic at the 1% level.
  expect(widest * Math.sqrt(draws)).toBeLessThan(1.63);
});

test('a simulated class gives each sequence, of each length, as often as enumeration says', () => {
  const students = 1e8;
  const tree = createSampler({ truth: BASELINE, students, steps: 5, fewestSteps: 2 })(
    createRandom(1),
  );
  const prefixes: number[][] = [[]];
  expect(tree.size).toBe(62);
  for (let i = 0; i < tree.size; i++) {
    const answers = [...prefixes[tree.parent[i]], tree.flags[i] & RIGHT];
    prefixes.push(answers);
    const expected = answers.length < 2 ? 0 : (students * enumerate(BASELINE, answers)) / 4;
    expect(Math.abs(tree.ends[i] - expected)).toBeLessThanOrEqual(4 * Math.sqrt(expected));
  }
});

test('EM takes the same steps on pattern counts as on the prefix tree', () => {
  const tree = createSampler({ truth: BASELINE, students: 60, steps: 5 })(createRandom(1));
  const [first, second] = [patternExpectation(5), treeExpectation(62)].map((expectationOn) => {
    const values = toVector({ prior: 0.7, learn: 0.5, guess: 0.3, slip: 0.2 });
    runEm(expectationOn(tree), values, 3);
    return values;
  });
  first.forEach((value, j) => expect(value).toBeCloseTo(second[j], 12));
});

test('EM and Newton’s method reach the same maximum on long and unequal sequences', () => {
  const cohort = { truth: BASELINE, students: 300, steps: 40, fewestSteps: 3 };
  const tree = createSampler(cohort)(createRandom(1));
  const values = toVector(BASELINE);
  expect(runEm(treeExpectation(tree.size)(tree), values, 5000)).toBe(true);
  convergedFitter(BASELINE)(tree).forEach((value, j) => expect(value).toBeCloseTo(values[j], 6));
});

test('EM’s path only rises, and ends on top of the surface', () => {
  const plane = {
    truth: BASELINE,
    students: 1000,
    steps: 5,
    x: 'guess',
    y: 'learn',
    seed: 1,
  } as const;
  const { points, converged } = emPath({ ...plane, from: [0.8, 0.9] });
  const heights = points.map(({ logLikelihood }) => logLikelihood);
  expect(converged).toBe(true);
  expect(heights.every((height, i) => i === 0 || height > heights[i - 1] - 1e-9)).toBe(true);
  const top = Math.max(...likelihoodSurface(plane).logLikelihoods.flat());
  expect(heights.at(-1)! - top).toBeGreaterThan(0);
  expect(heights.at(-1)! - top).toBeLessThan(0.5);
});

test('skew and the normality test equal SciPy 1.18’s', () => {
  const shape = shapeOf(
    Array.from({ length: 200 }, (_, i) => (((i * 37) % 101) / 101) ** 2 + (i % 7) / 10),
  );
  expect(shape.skew).toBeCloseTo(0.3670085498676998, 10);
  expect(shape.normality).toBeCloseTo(0.015733123830201, 10);
});

test('an exact power law is recovered', () => {
  const law = fitPowerLaw([2, 16, 500].map((n) => [n, 0.4 * n ** -0.53]));
  expect(law).toEqual({
    scale: expect.closeTo(0.4, 9),
    exponent: expect.closeTo(-0.53, 9),
    rSquared: expect.closeTo(1, 9),
  });
});
