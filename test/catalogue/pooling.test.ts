import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { estimate } from '../../src/core/inference/estimate.ts';
import { addCounts, type Problem } from '../../src/core/inference/problem.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { withBorrowing, withPooledPriors } from '../../src/core/models/base/pooling.ts';
import { difficulty, perSkill, prior } from '../../src/core/inference/specs.ts';
import { datasetOf } from '../support/datasets.ts';

const design = { students: [], q: identityQ(Array.from({ length: 2000 }, (_, k) => `k${k}`)) };
const OPTIONS = { switches: {}, seed: 1, mle: false, fixed: {}, bounds: {}, intervals: false };

/** Values from N(0.7, sd²), each measured once with a normal error of its own known size. */
function measured(sd: number): Problem {
  const normal = randomNormal.source(createRandom(1))();
  const precision = design.q.skills.map((_, k) => 1 + (k % 9));
  const seen = precision.map((own) => 0.7 + sd * normal() + normal() / Math.sqrt(own));
  return {
    blocks: { b: { spec: { ...difficulty, ...perSkill }, keys: design.q.skills } },
    cost: 1,
    logLikelihood({ b }) {
      b.curvature.set(precision);
      b.gradient.set(seen.map((x, k) => precision[k] * (x - b.value[k])));
      return seen.reduce((sum, x, k) => sum - (precision[k] * (x - b.value[k]) ** 2) / 2, 0);
    },
  };
}

test.each([
  [0, 0.2],
  [0.5, 0.5],
  [1.2, 1.2],
  [3, 2],
])('values with an sd of %f get a prior at their mean, with an sd of %f', (sd, expected) => {
  const { penalty } = withPooledPriors(measured(sd), { b: 1 }, OPTIONS).blocks.b;
  expect(penalty).toEqual({
    mean: expect.closeTo(0.7, sd > 2 ? 0.5 : 1),
    sd: expect.closeTo(expected, 1),
  });
});

test('maximum likelihood and fixed values are left alone', () => {
  const problem = measured(1);
  for (const change of [{ mle: true }, { fixed: { b: 0 } }]) {
    expect(withPooledPriors(problem, { b: 1 }, { ...OPTIONS, ...change })).toBe(problem);
  }
});

test('a rate with few answers borrows from the pooled one, and its interval is no narrower for it', () => {
  const [right, answers] = [
    [900, 0, 4],
    [1000, 2, 25],
  ];
  const problem: Problem = {
    blocks: { prior: { spec: { ...prior, ...perSkill }, keys: ['many', 'two', 'some'] } },
    cost: 1,
    logLikelihood: ({ prior: column }) =>
      column.value.reduce((sum, p, k) => {
        addCounts(column, k, right[k], answers[k] - right[k]);
        return sum + right[k] * Math.log(p) + (answers[k] - right[k]) * Math.log(1 - p);
      }, 0),
  };
  const options = { ...OPTIONS, intervals: true };
  const [alone, helped] = [problem, withBorrowing(problem, () => answers, options)].map(
    (own) => estimate(own, options).estimates,
  );
  const pooled = 904.5 / 1028;
  [0, 7.68, 4].forEach((borrowed, k) => {
    const expected = (right[k] + 0.5 + borrowed * pooled) / (answers[k] + 1 + borrowed);
    expect(helped[k].estimate).toBeCloseTo(expected, 2);
    expect(helped[k].high - helped[k].low).toBeGreaterThan(0.99 * (alone[k].high - alone[k].low));
  });
  expect(helped[1].undetermined).toBe(true);
});

test('in KT a rare skill borrows, within the interval of its own answers, and a common one does not', () => {
  const q = numberedQ([[1], [2]]);
  const answersTo = (item: number, text: string) =>
    text.split('').map((y) => [item, Number(y)] as const);
  const common = Array.from({ length: 60 }, (_, n) => answersTo(0, n % 3 ? '00000' : '00011'));
  const rare = [answersTo(1, '01')];
  const [both, first, second] = [[...common, ...rare], common, rare].map(
    (students) => fitPoint({ model: 'kt', data: datasetOf(q, students) }).estimates,
  );
  expect(both.slice(0, 4)).toEqual(first);
  both.slice(4).forEach(({ estimate: value, low, high }, j) => {
    expect([low, high]).toEqual([Math.min(second[j].low, value), Math.max(second[j].high, value)]);
    const pooled = first[j].estimate;
    expect(Math.abs(value - pooled)).toBeLessThan(Math.abs(second[j].estimate - pooled));
  });
});
