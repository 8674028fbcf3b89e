import { expect, test } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { poseProblem } from '../../src/core/models/mcmc/problem.ts';
import { Sampler } from '../../src/core/models/mcmc/sweep.ts';
import { simulate } from '../../src/core/models/simulate.ts';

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
    const problem = poseProblem(data, { noise, trait, clock }, { priors });
    const sampler = new Sampler(problem, 60, createRandom(4));
    for (let sweep = 0; sweep < 80; sweep++) sampler.sweep();
    const [times, skills] = [sampler['times'], sampler['skills']];
    const [blocks, point] = [skills['blocks'], skills['point']];
    for (let skill = 0; skill < problem.skills; skill++) {
      times.open(skill);
      blocks.select(skill, point);
      const logPosterior = (at: number, change: number) => {
        blocks.moveTo(point.map((value, i) => (i === at ? value + change : value)));
        return skills['differentiate'](skill) + blocks.logPrior();
      };
      for (let i = 0; i < blocks.sizes[skill]; i++) {
        const slope = (logPosterior(i, STEP) - logPosterior(i, -STEP)) / (2 * STEP);
        logPosterior(i, 0);
        expect(skills['gradient'][i]).toBeCloseTo(slope, 4);
      }
      times.draw(skill);
    }
  },
);
