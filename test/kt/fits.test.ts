import { expect, test } from 'vitest';
import { selectAnswers } from '../../src/core/data/dataset.ts';
import { identityQ, numberedQ, PAPER_Q, type QMatrix } from '../../src/core/data/qmatrix.ts';
import { clamp } from '../../src/core/math/clamp.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { classKey, splitClassKey } from '../../src/core/models/base/compound-keys.ts';
import { ktModels } from '../../src/core/models/kt/models.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { datasetOf, oneSkill, parametersOf } from '../support/datasets.ts';
import { valueIn } from './support.ts';

const TWO_ITEMS = numberedQ([[1], [1]]);
const FOUR_SKILLS = identityQ(['a', 'b', 'c', 'd']);

test.each<[string, Record<string, string>, QMatrix, number, number, number]>([
  ['kt', {}, FOUR_SKILLS, 3000, 30, 0.04],
  ['kt', { forgetting: 'on' }, TWO_ITEMS, 4000, 10, 0.03],
  ['kt', { 'guess-by': 'item', 'learn-by': 'item' }, TWO_ITEMS, 6000, 8, 0.03],
  ['kt', { 'learn-by': 'pair', 'prior-by': 'group' }, TWO_ITEMS, 10000, 8, 0.04],
  [
    'kt-per-student',
    {},
    identityQ(Array.from({ length: 2500 }, (_, k) => `k${k}`)),
    2,
    20000,
    0.04,
  ],
  ['pps', {}, FOUR_SKILLS, 2500, 24, 0.2],
  ['ssm', {}, FOUR_SKILLS, 1500, 32, 0.2],
  ['lr-dbn', {}, PAPER_Q, 1200, 100, 0.45],
  ['ckt', { train: 'together' }, numberedQ([[1], [2], [1, 2]]), 2000, 12, 0.05],
])('a large sample recovers %s with %j', (model, switches, q, students, steps, tolerance) => {
  const { data, truth } = simulate({ model, switches, q, students, steps, seed: 1 });
  const { estimates } = fitPoint({ model, switches, data });
  const own = estimates.filter(({ name }) => model !== 'pps' || name !== 'prior');
  const covered = estimates.filter(
    ({ name, of, low, high }) =>
      low <= valueIn(truth, name, of) && valueIn(truth, name, of) <= high,
  );
  for (const { name, of, estimate } of own) {
    const limit = /spread|base|weight/.test(name) ? tolerance : Math.min(tolerance, 0.05);
    expect(Math.abs(estimate - valueIn(truth, name, of)), `${name} of ${of}`).toBeLessThan(limit);
  }
  expect(covered.length / estimates.length).toBeGreaterThanOrEqual(0.8);
});

test('an item that the fit never saw takes the mean of its own skill’s items', () => {
  const q = { items: ['new', 'other'], skills: ['a | b', 'c'], skillsOf: [[0], [1]] };
  const parameters = parametersOf({
    prior: { 'a | b': 0, c: 0 },
    learn: { 'a | b': 0, c: 0 },
    slip: { 'a | b': 0.1, c: 0.1 },
    guess: {
      [classKey('a | b', 'x')]: 0.1,
      [classKey('a | b', 'y')]: 0.2,
      [classKey('c', 'other')]: 0.45,
    },
  });
  const data = datasetOf(q, [
    [
      [0, 1],
      [1, 1],
    ],
  ]);
  const { correct, notices } = predict({
    model: 'kt',
    switches: { 'guess-by': 'item' },
    data,
    parameters,
  });
  expect([...correct]).toEqual([expect.closeTo(0.15, 12), expect.closeTo(0.45, 12)]);
  expect(notices).toContain('1 of 2 items had no fitted values and got the pooled estimate.');
});

test.each(['a', 'a | b', 'a |', '| |', '||'])('a class key gives back the skill %j', (skill) => {
  expect(splitClassKey(classKey(skill, '| x | y'))).toEqual({ skill, class: '| x | y' });
});

test('a prior for each group is refused where the data have no groups', () => {
  expect(() =>
    fitPoint({ model: 'kt', switches: { 'prior-by': 'group' }, data: oneSkill('01') }),
  ).toThrow(/group/);
});

test.each(['pps', 'ssm'])(
  '%s carries what it learns about a new student from skill to skill',
  (model) => {
    const { data } = simulate({ model, q: FOUR_SKILLS, students: 300, steps: 20, seed: 2 });
    const parameters = toParameters(fitPoint({ model, data, intervals: false }).estimates);
    const after = (answer: number) =>
      datasetOf(FOUR_SKILLS, [
        [
          [0, answer],
          [0, answer],
          [1, answer],
          [2, 1],
        ],
      ]);
    const [weak, strong] = [0, 1].map(
      (answer) => predict({ model, data: after(answer), parameters }).correct,
    );
    expect(weak[0]).toBe(strong[0]);
    expect(strong[3]).toBeGreaterThan(weak[3] + 0.03);
  },
);

test('in classes of 30, about 95% of PPS’s intervals hold the student’s prior', () => {
  const held = Array.from({ length: 80 }, (_, seed) => {
    const { data, truth } = simulate({
      model: 'pps',
      q: FOUR_SKILLS,
      students: 30,
      steps: 30,
      seed,
    });
    return fitPoint({ model: 'pps', data })
      .estimates.filter(({ name }) => name === 'prior')
      .map(
        ({ of, low, high }) =>
          clamp(valueIn(truth, 'prior', of), low, high) === valueIn(truth, 'prior', of),
      );
  }).flat();
  expect(Math.abs(held.filter(Boolean).length / held.length - 0.95)).toBeLessThan(0.025);
});

test('per-student KT gives a new student the mean of the others’ values', () => {
  const data = oneSkill('0011', '1111', '0');
  const training = selectAnswers(data, (_, student) => student < 2);
  const parameters = toParameters(fitPoint({ model: 'kt-per-student', data: training }).estimates);
  const { known } = predict({ model: 'kt-per-student', data, parameters });
  expect(known![8]).toBeCloseTo((known![0] + known![4]) / 2, 12);
});

const together = numberedQ([[1, 2], [3]]);
const repeated = (length: number, answer: (t: number) => number) =>
  Array.from({ length }, (_, t) => [0, answer(t)] as const);
const DEGENERATE = {
  'one answer': datasetOf(together, [repeated(1, () => 1)]),
  'all right': datasetOf(together, [repeated(9, () => 1), repeated(9, () => 1)]),
  'all wrong': datasetOf(together, [repeated(9, () => 0), []]),
  'long runs': datasetOf(together, [repeated(1500, (t) => (t < 900 ? 1 : 0))]),
};
const CHOICES = [
  ...ktModels.map(({ id }) => ({ model: id })),
  { model: 'kt', switches: { 'guess-by': 'item', 'learn-by': 'pair', forgetting: 'on' } },
  { model: 'ckt', switches: { train: 'together' } },
] as { model: string; switches?: Record<string, string> }[];
const SETTINGS = [
  {},
  { mle: true },
  { fixed: { guess: 0, slip: 0 } },
  { fixed: { guess: 1, slip: 1 } },
];

test.each(CHOICES)('degenerate data give %j finite estimates and valid probabilities', (choice) => {
  for (const [label, data] of Object.entries(DEGENERATE)) {
    for (const settings of SETTINGS) {
      const about = `${label} ${JSON.stringify(settings)}`;
      const { estimates, logLikelihood } = fitPoint({ ...choice, ...settings, data });
      expect(logLikelihood, about).toBeLessThanOrEqual(1e-9);
      expect(
        estimates.filter(
          (e) => !(e.low <= e.estimate && e.estimate <= e.high && e.high < Infinity),
        ),
        about,
      ).toEqual([]);
      const { correct, finalMastery } = predict({
        ...choice,
        data,
        parameters: toParameters(estimates),
      });
      expect(
        [...correct, ...finalMastery].every((p) => p >= 0 && p <= 1),
        about,
      ).toBe(true);
    }
  }
});

test('SSM finds the luckier students’ guess, where it is far above one half', () => {
  const lucky = simulate({
    model: 'ssm',
    q: FOUR_SKILLS,
    students: 200,
    steps: 24,
    seed: 3,
    parameters: parametersOf({
      prior: { all: 0 },
      learn: { all: 0 },
      guess: { all: 0.8 },
      'guess-spread': { all: 1.5 },
    }),
  });
  const fixed = { prior: 0, learn: 0 };
  const fit = fitPoint({ model: 'ssm', data: lucky.data, fixed, intervals: false });
  const guesses = fit.estimates.filter(({ name }) => name === 'guess');
  expect(guesses).toHaveLength(4);
  // Each rests on about 600 answers, for a standard error of 0.016.
  for (const { of, estimate } of guesses) {
    expect(Math.abs(estimate - lucky.truth.get('guess')!.get(of)!)).toBeLessThan(0.05);
  }
});

test.each(['pps', 'ssm'])('maximum likelihood is no worse than the default fit of %s', (model) => {
  // A test without learning, where plain KT by maximum likelihood swaps some skills' states.
  const { data } = simulate({ model: 'irt-2pl', q: PAPER_Q, students: 60, steps: 14, seed: 4 });
  const [usual, most] = [false, true].map((mle) =>
    fitPoint({ model, data, mle, intervals: false }),
  );
  expect(most.logLikelihood).toBeGreaterThan(usual.logLikelihood);
});
