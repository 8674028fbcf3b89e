import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { createObjective, startingPoint } from '../../src/core/inference/objective.ts';
import { fitModel, fitPoint } from '../../src/core/models/fit.ts';
import { masteryTimeLikelihood } from '../../src/core/hmm/mastery-time.ts';
import { rangesOf } from '../../src/core/hmm/fit-skill.ts';
import { Objective, Point } from '../../src/core/hmm/objective.ts';
import { buildPrefixTree } from '../../src/core/hmm/prefix-tree.ts';
import { SIZE } from '../../src/core/hmm/values.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import * as specs from '../../src/core/inference/specs.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { oneSkill, parametersOf } from '../support/datasets.ts';
import { readDataset } from '../support/files.ts';

const highGuess = await readDataset(new URL('../fixtures/inputs/high-guess.csv', import.meta.url));
const named = ({ estimates }, name: string) => estimates.find((each) => each.name === name);

test.each([
  { model: 'kt' },
  { model: 'kt', switches: { 'guess-by': 'item' } },
  { model: 'ckt' },
  { model: 'kt-dina' },
  { model: 'kt-dina', method: 'mcmc' },
  { model: 'kt-nida', method: 'mcmc' },
] as const)(
  'on high-guess.csv, %j holds the true prior of 0.3 and guess of 0.7',
  async (choice) => {
    const fit = await fitModel({ ...choice, data: highGuess }, inlineRunner);
    for (const [name, truth] of Object.entries({ prior: 0.3, guess: 0.7 })) {
      expect(named(fit, name).low, name).toBeLessThan(truth);
      expect(named(fit, name).high, name).toBeGreaterThan(truth);
    }
  },
);

test('KT’s own fitter and the general one find the same values, since they share the priors', () => {
  const { data } = simulate({
    model: 'kt',
    q: identityQ(['area']),
    students: 15,
    steps: 6,
    seed: 1,
  });
  const own = fitPoint({ model: 'kt', data });
  for (const model of ['kt-dina', 'kt-nida', 'ckt']) {
    const general = fitPoint({ model, data });
    for (const { name, estimate } of own.estimates) {
      expect(named(general, name).estimate, `${name} of ${model}`).toBeCloseTo(estimate, 3);
    }
  }
});

test('whatever the answers, knowing helps and slip is below one half', () => {
  const students = fc.array(fc.stringMatching(/^[01]{1,10}$/), { minLength: 1, maxLength: 30 });
  const model = fc.constantFrom('kt', 'kt-dina', 'hot-nida', 'dina', 'pps', 'ckt', 'lr-dbn');
  fc.assert(
    fc.property(students, model, (answers, model) => {
      const fit = fitPoint({ model, data: oneSkill(...answers), intervals: false });
      expect(named(fit, 'slip').estimate).toBeLessThan(0.5);
      expect(named(fit, 'guess').estimate + named(fit, 'slip').estimate).toBeLessThan(1);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(['kt', 'kt-dina'])(
  'in %s, answers that get worse with practice leave learn undetermined',
  (model) => {
    const data = oneSkill(...Array.from({ length: 400 }, (_, n) => (n % 2 ? '111010' : '110100')));
    const fit = fitPoint({ model, data });
    expect(named(fit, 'learn').undetermined).toBe(true);
    expect(fit.warnings.join()).not.toContain('step limit');
  },
);

test.each([190, 1000])(
  'two skills that always occur together have two explanations, even for %i students',
  (students) => {
    const parameters = parametersOf({
      prior: { skill1: 0.5, skill2: 0.5 },
      learn: { skill1: 0.03, skill2: 0.6 },
    });
    const twins = { model: 'kt-dina', q: numberedQ([[1, 2]]) };
    const { data } = simulate({ ...twins, parameters, students, steps: 30, seed: 1 });
    const learns = fitPoint({ ...twins, data }).estimates.filter(({ name }) => name === 'learn');
    expect(learns.map(({ undetermined }) => undetermined)).toEqual([true, true]);
    for (const { low, high } of learns) expect(low < 0.04 && high > 0.4).toBe(true);
  },
);

test('the default fit does not depend on the seed', () => {
  const { data } = simulate({
    model: 'llm',
    students: 25,
    steps: 10,
    seed: 1,
    q: numberedQ([[1], [2], [1, 2]]),
  });
  const [first, second] = [1, 2].map((seed) => fitPoint({ model: 'llm', data, seed }).estimates);
  expect(second).toEqual(first);
});

test('the priors’ derivatives equal finite differences in both fitters', () => {
  const blocks = Object.fromEntries(
    [specs.learn, specs.guess, specs.slip].map((spec) => [
      spec.name,
      { spec: { ...spec, ...specs.perModel }, keys: ['all'], start: 0.42 },
    ]),
  );
  const general = createObjective({ blocks, cost: 1, logLikelihood: () => 0 }, {});
  const x = startingPoint(general);
  x.forEach((value, i) => {
    const [up, down] = [1e-6, -1e-6].map((step) => general.at(x.with(i, value + step)).value);
    expect(general.at(x).gradient[i]).toBeCloseTo((up - down) / 2e-6, 6);
  });

  const tree = buildPrefixTree(oneSkill('0101', '11'));
  const own = new Objective(
    (at, out) => masteryTimeLikelihood(tree, at, out),
    rangesOf({}),
    true,
    true,
  );
  const at = (j: number, step: number) => {
    const point = new Point();
    [0.5, 0.6, 0.9, 0.8].forEach((angle, k) => (point.angles[k] = angle + (k === j ? step : 0)));
    own.evaluate(point);
    return point;
  };
  for (let j = 0; j < 4; j++) {
    const [centre, up, down] = [0, 1e-6, -1e-6].map((step) => at(j, step));
    expect(centre.gradient[j]).toBeCloseTo((up.logPosterior - down.logPosterior) / 2e-6, 5);
    for (let k = 0; k < 4; k++) {
      expect(centre.curvature[SIZE * j + k]).toBeCloseTo(
        (down.gradient[k] - up.gradient[k]) / 2e-6,
        4,
      );
    }
  }
});
