import { expect, it } from 'vitest';
import { identityQ, numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { estimate } from '../../src/core/inference/estimate.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { regressionProblem } from '../../src/core/models/kt/lr-dbn.ts';
import { LFA_FEATURES } from '../../src/core/models/logistic/features.ts';
import { regression } from '../../src/core/models/logistic/regression.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import * as specs from '../../src/core/inference/specs.ts';

const mle = { switches: {}, seed: 1, mle: true, fixed: {}, bounds: {}, intervals: true };
const COUNT = 2000;
const blockOf = (scope, count) => ({
  spec: { ...specs.difficulty, ...scope },
  keys: Array.from({ length: count }, (_, i) => `k${i}`),
  start: 0.5,
});
const widthOf = ({ low, high }) => high - low;

it('finds the error that thousands of values share, in a few hundred evaluations', () => {
  // Each own + shared is measured with variance 0.01, and shared alone with variance 0.0004.
  let evaluations = 0;
  const { estimates } = estimate(
    {
      blocks: { own: blockOf(specs.perItem, COUNT), shared: blockOf(specs.perModel, 1) },
      cost: COUNT,
      logLikelihood({ own, shared }) {
        evaluations++;
        let total = -1250 * shared.value[0] ** 2;
        shared.gradient[0] = -2500 * shared.value[0];
        own.value.forEach((value, i) => {
          const error = value + shared.value[0];
          total -= 50 * error ** 2;
          shared.gradient[0] += own.gradient[i] = -100 * error;
        });
        return total;
      },
    },
    mle,
  );
  const sds = estimates.map(({ low, high }) => (high - low) / 3.92);
  expect(sds.at(-1)).toBeCloseTo(0.02, 3);
  expect(sds[0]).toBeCloseTo(Math.sqrt(0.0104), 3);
  expect(evaluations).toBeLessThan(300);
});

it('marks every one of a thousand pairs whose sum alone is seen', () => {
  const { estimates } = estimate(
    {
      blocks: { b: blockOf(specs.perSkill, COUNT) },
      cost: COUNT,
      logLikelihood({ b: { value, gradient } }) {
        value.forEach((own, i) => (gradient[i] = -1000 * (own + value[i ^ 1])));
        return -gradient.reduce((sum, slope) => sum + slope ** 2, 0) / 4000;
      },
    },
    mle,
  );
  expect(estimates.filter(({ undetermined }) => !undetermined)).toEqual([]);
});

const lfaProblem = (data) =>
  regression(data, { features: LFA_FEATURES, decay: 0.8, hasBase: true }, 'penalised');
/** Hides that students are linked only through the skills, so that they are not eliminated. */
const linked = (problem) => ({
  ...problem,
  blocks: { ...problem.blocks, theta: { ...problem.blocks.theta, unlinked: false } },
});

it('LFA’s intervals match those from its whole information: exactly by elimination, and roughly by probes', () => {
  const { data } = simulate({ model: 'lfa', q: PAPER_Q, students: 620, steps: 20, seed: 1 });
  const problem = lfaProblem(data);
  const [whole, eliminated, probed] = [
    linked(problem),
    problem,
    { ...linked(problem), information: undefined },
  ].map((own) => estimate(own, { ...mle, mle: false }));
  const errorOf = ({ estimates }) =>
    Math.max(
      ...estimates.map((own, i) => Math.abs(widthOf(own) / widthOf(whole.estimates[i]) - 1)),
    );
  expect(errorOf(eliminated)).toBeLessThan(1e-4);
  expect(errorOf(probed)).toBeLessThan(0.05);
  expect(probed.warnings).toEqual([]);
});

it.each([
  ['elimination', (data) => fitPoint({ model: 'lfa', data })],
  ['probes', (data) => estimate(linked(lfaProblem(data)), { ...mle, mle: false })],
])(
  'among 1,300 students, LFA marks just the skills that always occur together, by %s',
  (_, fit) => {
    const q = numberedQ([[1, 2], [3], [4], [1, 2, 3], [3, 4]]);
    const { data } = simulate({ model: 'lfa', q, students: 1300, steps: 8, seed: 1 });
    const marked = fit(data).estimates.filter(
      ({ name, undetermined }) => undetermined && name !== 'theta',
    );
    const twins = q.skills.slice(0, 2);
    expect(marked.map(({ of }) => of)).toEqual([...twins, ...twins]);
  },
);

/** A ring of values that follow an AR(1) process, so that each has an sd of 0.1 / √(1 − ρ²). */
function ring(count: number, rho: number) {
  const { estimates, warnings } = estimate(
    {
      blocks: { b: { ...blockOf(specs.perSkill, count), start: 0 } },
      cost: count,
      logLikelihood({ b: { value, gradient } }) {
        return value.reduce((total, own, i) => {
          const error = value[(i + 1) % count] - rho * own;
          gradient[(i + 1) % count] -= 100 * error;
          gradient[i] += 100 * rho * error;
          return total - 50 * error ** 2;
        }, 0);
      },
    },
    mle,
  );
  const ratios = estimates.map((own) => (widthOf(own) / 0.392) * Math.sqrt(1 - rho ** 2));
  return { error: Math.max(...ratios.map((ratio) => Math.abs(ratio - 1))), warnings };
}

it.each([
  ['loosely linked values are within 3%', 1300, 0.1, 0.03],
  ['tightly linked values fall back on the whole matrix', 610, 0.8, 0.005],
])('the intervals of %s', (_, count, rho, tolerance) => {
  const { error, warnings } = ring(count, rho);
  expect(error).toBeLessThan(tolerance);
  expect(warnings).toEqual([]);
});

it.each([0.3, 0.8])(
  'past 1,200 values, links of %f that leave the intervals short are warned of',
  (rho) => {
    const { error, warnings } = ring(1300, rho);
    expect(error).toBeGreaterThan(0.05);
    expect(warnings).toEqual([expect.stringContaining('intervals are approximate')]);
  },
);

it('LR-DBN’s model-wide values get the whole inverse’s intervals, even where it costs too much', () => {
  const q = identityQ(Array.from({ length: 80 }, (_, k) => `k${k}`));
  const { data } = simulate({ model: 'kt', q, students: 10, steps: 300, seed: 2 });
  const problem = regressionProblem(data, { forgetting: 'on' });
  const [exact, found] = [problem, { ...problem, information: undefined, cost: 1e12 }].map((own) =>
    estimate(own, { ...mle, mle: false }).estimates.filter(({ of }) => of === 'all'),
  );
  expect(found).toHaveLength(5);
  found.forEach((own, i) => expect(widthOf(own) / widthOf(exact[i])).toBeCloseTo(1, 2));
});
