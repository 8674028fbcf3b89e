import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule } from '../../src/core/analysis/tutor/exact.ts';
import { numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { checkDataset } from '../../src/core/models/input-checks.ts';
import { simulate } from '../../src/core/models/simulate.ts';

const oneSkill = { model: 'kt', q: numberedQ([[1]]), students: 4000, steps: 12, seed: 1 };

test.each(['threshold:0.95', 'streak:3', 'average:0.6:0.2', 'fixed:4'])(
  'a class stopped by %s does the exact amount of practice',
  (stop) => {
    const { data, knowledge } = simulate({ ...oneSkill, stop, recordKnowledge: true });
    const exact = assessRule({ truth: BASELINE, rule: stop, most: 12 });
    // Neither count has an sd over 3.2, so this is three standard errors.
    expect(Math.abs(data.correct.length / 4000 - exact.problems)).toBeLessThan(0.15);
    const known = knowledge!.reduce((sum, state) => sum + state);
    expect(Math.abs(known / 4000 - exact.overPractice)).toBeLessThan(0.15);
  },
);

test('each skill set stops by itself, and its turns go to the others', () => {
  const { data } = simulate({ ...oneSkill, q: PAPER_Q, students: 5, steps: 28, stop: 'fixed:2' });
  const twice = [...PAPER_Q.items.keys()].flatMap((item) => [item, item]);
  expect(data.item.slice(data.start[4]).toSorted()).toEqual(Int32Array.from(twice));
});

test.for(catalogue.map(({ id }) => id))('%s can stop at a threshold', (model) => {
  const request = { model, q: PAPER_Q, students: 6, steps: 20, seed: 2 };
  const stopped = simulate({ ...request, stop: 'threshold:0.9' }).data;
  expect(() => checkDataset(stopped)).not.toThrow();
  expect(simulate({ ...request, stop: 'fixed:20' }).data).toEqual(simulate(request).data);
});

test('a rule that leaves no answers is refused', () => {
  expect(() => simulate({ ...oneSkill, stop: 'threshold:0.3' })).toThrow('before their first');
});
