import { describe, expect, test } from 'vitest';
import { identityQ, numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { matchTruth } from '../../src/core/analysis/evaluation/recovery.ts';
import { fitModel, fitPoint } from '../../src/core/models/fit.ts';
import { variants } from '../../src/core/models/cdm/named.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { datasetOf } from '../support/datasets.ts';
import { enumerate, randomCase } from './enumerate.ts';

const models = variants.map(({ id }) => id);
const pair = numberedQ([[1, 2]]);
const repeat = <Entry>(length: number, entry: (i: number) => Entry) =>
  Array.from({ length }, (_, i) => entry(i));

describe.each(models)('%s', (model) => {
  test('intervals hold the truth, and the fit reports the likelihood of its own predictions', () => {
    const { data, truth } = simulate({ model, q: PAPER_Q, students: 300, steps: 15, seed: 3 });
    const fit = fitPoint({ model, data });
    const recovered = matchTruth(fit.estimates, truth).filter(({ name }) => name !== 'theta');
    expect(recovered.filter(({ covered }) => covered).length / recovered.length).toBeGreaterThan(
      0.8,
    );
    const parameters = toParameters(fit.estimates);
    expect(predict({ model, data, parameters }).logLikelihood).toBeCloseTo(fit.logLikelihood, 7);
  });

  test('degenerate data give finite estimates and proper predictions', () => {
    const cases = [
      datasetOf(pair, [[[0, 1]]]),
      datasetOf(
        pair,
        repeat(5, () => repeat(6, () => [0, 0] as const)),
      ),
      datasetOf(
        numberedQ([[1, 3], [3]]),
        repeat(5, () => repeat(6, () => [0, 1] as const)),
      ),
    ];
    for (const data of cases) {
      for (const mle of [false, true]) {
        const { estimates, logLikelihood } = fitPoint({ model, data, mle });
        const numbers = estimates.flatMap(({ low, estimate, high }) => [low, estimate, high]);
        expect([logLikelihood, ...numbers].every(Number.isFinite)).toBe(true);
        const { correct } = predict({ model, data, parameters: toParameters(estimates) });
        expect(correct.every((p) => p >= 0 && p <= 1)).toBe(true);
      }
    }
  });
});

test('proficiencies are the posterior means that enumeration gives', () => {
  const example = randomCase({ model: 'hot-dina', switches: { clock: 'practice' } });
  const parameters = toParameters(fitPoint(example).estimates);
  example.data.students.forEach((name, n) => {
    expect(parameters.get('theta')!.get(name)).toBeCloseTo(
      enumerate({ ...example, parameters }, n).theta,
      10,
    );
  });
});

test('fixed values and bounds hold, even at 0 and 1', () => {
  const { data } = simulate({ model: 'kt-nida', q: PAPER_Q, students: 30, steps: 10, seed: 1 });
  for (const clock of ['practice', 'step']) {
    for (const fixed of [
      { learn: 0, slip: 0 },
      { learn: 1, prior: 0 },
    ]) {
      const bounds = { guess: [0.3, 0.35] } as const;
      const fit = fitPoint({ model: 'kt-nida', switches: { clock }, data, fixed, bounds });
      expect(Number.isFinite(fit.logLikelihood)).toBe(true);
      const values = (name: string) => [...toParameters(fit.estimates).get(name)!.values()];
      expect(values('learn')).toEqual(repeat(4, () => fixed.learn));
      expect(values('guess').every((guess) => guess >= 0.3 && guess <= 0.35)).toBe(true);
    }
  }
});

test('skills that always occur together are not told apart with confidence', () => {
  const { data } = simulate({ model: 'kt-dina', q: pair, students: 100, steps: 10, seed: 1 });
  const priors = fitPoint({ model: 'kt-dina', data }).estimates.filter(
    ({ name }) => name === 'prior',
  );
  expect(priors.map(({ low, high }) => high - low > 0.5)).toEqual([true, true]);
});

test('hundreds of separate skills are fitted', () => {
  const q = identityQ(repeat(300, (k) => `k${k}`));
  const { data } = simulate({ model: 'ho-kt', q, students: 10, steps: 300, seed: 1 });
  for (const model of ['ho-dina', 'dina']) {
    const fit = fitPoint({ model, data, intervals: false });
    expect(fit.logLikelihood).toBeGreaterThan(3000 * Math.log(0.5));
  }
});

test('a dense Q-matrix is taken by both methods', async () => {
  const q = numberedQ([repeat(40, (k) => k + 1)]);
  const { data } = simulate({ model: 'hot-dina', q, students: 5, steps: 5, seed: 1 });
  for (const fit of [
    ...['hot-dina', 'hot-nida', 'dina'].map((model) => fitPoint({ model, data })),
    await fitModel({ model: 'hot-dina', data, draws: 100, burnIn: 10 }, inlineRunner),
  ]) {
    expect(fit.logLikelihood).toBeLessThan(0);
    expect(fit.warnings.join()).toContain('factored filter');
  }
  expect(() => fitPoint({ model: 'llm', data })).toThrow(/at most 10 skills to an item/);
});
