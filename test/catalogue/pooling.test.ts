import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import type { Problem } from '../../src/core/estimation/problem.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { withPooledPriors } from '../../src/core/models/pooling.ts';
import { difficulty, perSkill } from '../../src/core/models/specs.ts';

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
  const { penalty } = withPooledPriors(measured(sd), design, { b: 1 }, OPTIONS).blocks.b;
  expect(penalty).toEqual({
    mean: expect.closeTo(0.7, sd > 2 ? 0.5 : 1),
    sd: expect.closeTo(expected, 1),
  });
});

test('maximum likelihood and fixed values are left alone', () => {
  const problem = measured(1);
  for (const change of [{ mle: true }, { fixed: { b: 0 } }]) {
    expect(withPooledPriors(problem, design, { b: 1 }, { ...OPTIONS, ...change })).toBe(problem);
  }
});
