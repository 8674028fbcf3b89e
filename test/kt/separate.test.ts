import { expect, test } from 'vitest';
import { mean } from 'simple-statistics';
import { matchTruth } from '../../src/core/analysis/evaluation/recovery.ts';
import { identityQ, numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import type { Problem } from '../../src/core/inference/problem.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { resolveModel } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import {
  jointLikelihood,
  type Choice,
} from '../../src/core/models/kt/separate/joint-likelihood.ts';
import { traceAnswers } from '../../src/core/models/kt/separate/tracer.ts';
import { perName } from '../../src/core/hmm/values.ts';
import { tablesOf } from '../../src/core/models/kt/base/tables.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { perSkill, QUANTITIES } from '../../src/core/inference/specs.ts';
import { datasetOf, parametersOf } from '../support/datasets.ts';
import { readDataset } from '../support/files.ts';
import { checkProblem, randomCase } from './support.ts';

const MODELS = ['product-kt', 'ckt', 'weakest-kt', 'weakest-kt-blame'];

const prior = [0.9, 0.3, 0.6];
const learn = [0.1, 0.2, 0.3];
const guess = [0.2, 0.1, 0.3];
const slip = [0.1, 0.05, 0.2];
const bySkill = (values: number[]) =>
  Object.fromEntries(values.map((value, k) => [`skill${k + 1}`, value]));

const THREE_SKILLS = parametersOf({
  prior: bySkill(prior),
  learn: bySkill(learn),
  guess: bySkill(guess),
  slip: bySkill(slip),
});

function oneStep(model: string, correct: number) {
  const {
    correct: [forecast],
    finalMastery,
  } = predict({
    model,
    data: datasetOf(numberedQ([[1, 2, 3]]), [[[0, correct]]]),
    parameters: THREE_SKILLS,
  });
  return { forecast, mastery: [...finalMastery] };
}

const chance = (k: number) => prior[k] * (1 - slip[k]) + (1 - prior[k]) * guess[k];
const learned = (m: number, k: number) => m + (1 - m) * learn[k];
const alone = (k: number, correct: number) =>
  learned(
    correct ? (prior[k] * (1 - slip[k])) / chance(k) : (prior[k] * slip[k]) / (1 - chance(k)),
    k,
  );
const close = (values: number[]) => values.map((value) => expect.closeTo(value, 12));

test.each([0, 1])(
  'CKT gives the marginals of enumerating all states, after answer %i',
  (correct) => {
    const joint = Array.from({ length: 8 }, (_, state) => {
      const product = (ifKnown: (k: number) => number, ifUnknown: (k: number) => number) =>
        [0, 1, 2].reduce((all, k) => all * ((state >> k) & 1 ? ifKnown(k) : ifUnknown(k)), 1);
      const right = product(
        (k) => 1 - slip[k],
        (k) => guess[k],
      );
      return (
        product(
          (k) => prior[k],
          (k) => 1 - prior[k],
        ) * (correct ? right : 1 - right)
      );
    });
    const evidence = joint.reduce((x, y) => x + y);
    const marginal = (k: number) =>
      joint.reduce((sum, p, state) => sum + p * ((state >> k) & 1), 0) / evidence;
    const { forecast, mastery } = oneStep('ckt', correct);
    expect(correct ? forecast : 1 - forecast).toBeCloseTo(evidence, 12);
    expect(mastery).toEqual(close([0, 1, 2].map((k) => learned(marginal(k), k))));
  },
);

test('after one failure, each rule blames the skills that Table 2 says', () => {
  expect(oneStep('product-kt', 0).mastery).toEqual(close([alone(0, 0), alone(1, 0), alone(2, 0)]));
  expect(oneStep('weakest-kt', 0).mastery).toEqual(close([prior[0], alone(1, 0), prior[2]]));
  expect(oneStep('weakest-kt-blame', 0).mastery).toEqual(
    close([alone(0, 1), alone(1, 0), alone(2, 1)]),
  );
  expect(oneStep('weakest-kt', 0).forecast).toBeCloseTo(chance(1), 12);
});

test.each(['weakest-kt', 'weakest-kt-blame'])(
  '%s can take the least known skill as the weakest',
  (model) => {
    // The first skill is the less known, but so easy to guess that it is the likelier to go right.
    const parameters = parametersOf({
      prior: bySkill([0.3, 0.5]),
      learn: bySkill([0, 0]),
      guess: bySkill([0.6, 0.1]),
      slip: bySkill([0.1, 0.1]),
    });
    const data = datasetOf(numberedQ([[1, 2]]), [[[0, 0]]]);
    const [likely, known] = ['least-likely', 'least-known'].map((weakest) =>
      predict({ model, switches: { weakest }, data, parameters }),
    );
    expect([likely.correct[0], known.correct[0]]).toEqual(close([0.5, 0.69]));
    expect([likely.finalMastery[1], known.finalMastery[0]]).toEqual(
      close([0.05 / 0.5, 0.03 / 0.31]),
    );
    expect(known.finalMastery[1]).toBeGreaterThanOrEqual(0.5);
  },
);

test.each(['weakest-kt', 'weakest-kt-blame'])(
  '%s’s beliefs are the true chances in its own simulated class',
  (model) => {
    const q = numberedQ([
      [1, 2],
      [1, 3],
      [1, 2, 3],
    ]);
    const design = { q, students: ['s'] };
    const { switches, model: entry } = resolveModel({ model });
    const [learnerFor, tracerFor] = [
      entry.learner(design, THREE_SKILLS, switches),
      entry.tracer(design, THREE_SKILLS, switches),
    ];
    const random = createRandom(1);
    // By the belief's third of the unit interval: the sum of truth − belief, and its variance.
    const bins = [0, 1, 2].map(() => ({ error: 0, variance: 0 }));
    for (let n = 0; n < 6000; n++) {
      const [learner, tracer] = [learnerFor(0, random), tracerFor(0)];
      for (const item of [2, 0, 1]) tracer.update(item, learner.answer(item));
      for (const k of [0, 1, 2]) {
        const belief = tracer.mastery(k);
        const bin = bins[Math.min(Math.floor(3 * belief), 2)];
        bin.error += Number(learner.knows(k)) - belief;
        bin.variance += belief * (1 - belief);
      }
    }
    for (const { error, variance } of bins)
      expect(Math.abs(error)).toBeLessThan(3.5 * Math.sqrt(variance));
  },
);

test('by default CKT’s intervals hold the true prior and slip of conjunctive answers', async () => {
  const data = await readDataset(new URL('../fixtures/inputs/conjunctive.csv', import.meta.url));
  const truth = { prior: 0.4, slip: 0.08 };
  const estimates = fitPoint({ model: 'ckt', data }).estimates.filter(({ name }) => name in truth);
  expect(estimates).toHaveLength(6);
  for (const { name, low, high, undetermined } of estimates) {
    expect([low < truth[name], truth[name] < high, !undetermined]).toEqual([true, true, true]);
  }
});

test.each(MODELS)('%s is KT when each step needs one skill', (model) => {
  const { data } = simulate({
    model: 'kt',
    q: identityQ(['a', 'b']),
    students: 30,
    steps: 10,
    seed: 1,
  });
  const { estimates, logLikelihood } = fitPoint({ model: 'kt', data });
  expect(fitPoint({ model, data }).estimates).toEqual(estimates);
  expect(predict({ model, data, parameters: toParameters(estimates) }).logLikelihood).toBeCloseTo(
    logLikelihood,
    9,
  );
});

const RULES = (['product', 'minimum'] as const).flatMap((predict) =>
  (['each', 'bayes', 'weakest', 'blame-weakest'] as const).flatMap((update) =>
    ['least-likely', 'least-known'].map((weakest) => ({ predict, update, weakest })),
  ),
);

function jointAt(rules, { data, parameters }, choice: Choice) {
  const problem = {
    blocks: perName((name) => ({
      spec: { ...QUANTITIES[name], ...perSkill },
      keys: name === 'forget' ? [] : data.q.skills,
    })),
    cost: 0,
    logLikelihood: jointLikelihood(data, rules, choice),
  };
  return checkProblem(problem as Problem, parameters);
}

function checkJointLikelihood(rules, { data, parameters }) {
  const { weakest } = traceAnswers(data, tablesOf(perSkill, data, parameters, {}), rules);
  const { logLikelihood, gradientError } = jointAt(rules, { data, parameters }, weakest);
  const traced = predict({ model: 'ckt', switches: rules, data, parameters }).logLikelihood;
  expect(logLikelihood).toBeCloseTo(traced, 9);
  expect(jointAt(rules, { data, parameters }, 1e9).logLikelihood).toBeCloseTo(traced, 9);
  return gradientError;
}

test.each(RULES)('the joint likelihood of %j is the filter’s, with an exact gradient', (rules) => {
  const example = randomCase({ model: 'ckt', switches: rules }, PAPER_Q, 2);
  expect(checkJointLikelihood(rules, example)).toBeLessThan(1e-6);
  expect(jointAt(rules, example, 15).gradientError).toBeLessThan(1e-6);
});

test('the joint likelihood follows a belief that passes the range of a double and comes back', () => {
  const answers = Array.from({ length: 1500 }, (_, t) => [0, Number(t < 700)] as const);
  const data = datasetOf(numberedQ([[1, 2, 3]]), [answers]);
  // The slopes here are in the thousands.
  expect(checkJointLikelihood(RULES[0], { data, parameters: THREE_SKILLS })).toBeLessThan(0.01);
});

test.each(MODELS)(
  '%s predicts multi-skill steps better when its skills are trained together',
  (model) => {
    const { data } = simulate({ model, q: PAPER_Q, students: 60, steps: 20, seed: 3 });
    const fit = (train: string) =>
      fitPoint({ model, switches: { train }, data, intervals: false }).logLikelihood;
    expect(fit('together')).toBeGreaterThan(fit('separately') + 5);
  },
);

test('the softmin finds the least known of skills whose odds pass the range of a double', () => {
  const answers = Array.from({ length: 600 }, () => [0, 1] as const);
  const data = datasetOf(numberedQ([[1, 2, 3]]), [answers]);
  const rules = { predict: 'minimum', update: 'blame-weakest', weakest: 'least-known' };
  expect(checkJointLikelihood(rules, { data, parameters: THREE_SKILLS })).toBeLessThan(1e-4);
});

test.each(['weakest-kt', 'weakest-kt-blame'])(
  '%s fits its own classes as well as the truth does, and its intervals hold the truth',
  (model) => {
    const classes = [1, 2, 3, 4].map((seed) => {
      const { data, truth } = simulate({ model, q: PAPER_Q, students: 100, steps: 20, seed });
      const { estimates, logLikelihood } = fitPoint({ model, data });
      const at = (parameters) => predict({ model, data, parameters }).logLikelihood;
      expect(logLikelihood).toBeCloseTo(at(toParameters(estimates)), 6);
      const covered = mean(matchTruth(estimates, truth).map((value) => Number(value.covered)));
      return { gain: logLikelihood - at(truth), covered };
    });
    expect(mean(classes.map(({ gain }) => gain))).toBeGreaterThan(0);
    expect(mean(classes.map(({ covered }) => covered))).toBeGreaterThan(0.9);
  },
);
