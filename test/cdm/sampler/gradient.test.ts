import { expect, test } from 'vitest';
import { numberedQ } from '../../../src/core/data/qmatrix.ts';
import { createRandom } from '../../../src/core/math/random.ts';
import { resolveModel } from '../../../src/core/models/catalogue.ts';
import { poseProblem } from '../../../src/core/models/cdm/sampler/problem.ts';
import { Sampler } from '../../../src/core/models/cdm/sampler/sampler.ts';
import { simulate } from '../../../src/core/models/simulate.ts';

const q = numberedQ([[1], [2], [1, 2], [3]]);
const STEP = 1e-5;

// A wrong gradient leaves the posterior right and only slows the chains, so no other test sees it.
test.each([
  ['dina', true, 'practice'],
  ['dina', false, 'step'],
  ['nida', true, 'step'],
  ['nida', false, 'practice'],
] as const)(
  "with %s noise, trait %s and the %s clock, each skill's gradient equals finite differences",
  (noise, trait, clock) => {
    const { data } = simulate({ model: 'kt-dina', q, students: 40, steps: 40, seed: 2 });
    const priors = { learn: { family: 'beta', values: [2, 5] } } as const;
    const specs = resolveModel({ model: `${trait ? 'hot' : 'kt'}-${noise}` }).model.parameters({});
    const problem = poseProblem(data, { noise, trait, clock, specs }, { priors });
    const sampler = new Sampler(problem, 60, createRandom(4));
    for (let sweep = 0; sweep < 80; sweep++) sampler.sweep();
    sampler['skills'].forEach((hmc, skill) => {
      const [block, point] = [hmc['block'], hmc['point']];
      sampler['noise'].remove(skill);
      block.read(point);
      const logPosterior = (at: number, change: number) => {
        block.moveTo(point.map((value, i) => (i === at ? value + change : value)));
        return hmc['differentiate']() + block.logPrior();
      };
      for (let i = 0; i < block.size; i++) {
        const slope = (logPosterior(i, STEP) - logPosterior(i, -STEP)) / (2 * STEP);
        logPosterior(i, 0);
        expect(hmc['gradient'][i]).toBeCloseTo(slope, 4);
      }
      sampler['times'].draw(skill);
    });
  },
);
