import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { condition, predictCorrect, transition } from '../../src/core/hmm/filter.ts';
import { fitSkill } from '../../src/core/hmm/fit-skill.ts';
import { forgettingLikelihood } from '../../src/core/hmm/tree-forward-backward.ts';
import { masteryTimeLikelihood } from '../../src/core/hmm/mastery-time.ts';
import { buildPrefixTree } from '../../src/core/hmm/prefix-tree.ts';
import {
  createDerivatives,
  SIZE,
  toVector,
  type KtValues,
  type Likelihood,
} from '../../src/core/hmm/values.ts';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { enumerate, sequencesOf, simulateStudents } from './support.ts';

const chance = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
const anyValues = fc.record({
  prior: chance,
  learn: chance,
  guess: chance,
  slip: chance,
  forget: fc.oneof(fc.constant(0), chance),
});
const anyAnswers = fc.array(fc.constantFrom(0, 1), { maxLength: 7 });

const logLikelihood = (lists: number[][], values: KtValues, weight?: Float64Array) =>
  fitSkill({ ...sequencesOf(lists), weight }, { forgets: true, fixed: { forget: 0, ...values } })
    .logLikelihood;

function filter({ prior, learn, guess, slip, forget }: KtValues, answers: number[]) {
  let belief = logit(prior);
  let total = 0;
  for (const correct of answers) {
    const right = predictCorrect(belief, guess, slip);
    total += Math.log(correct ? right : 1 - right);
    belief = transition(condition(belief, correct, guess, slip), learn, forget);
  }
  return total;
}

test('the likelihood of weighted sequences equals enumeration of the hidden paths', () => {
  const students = fc.array(fc.tuple(anyAnswers, fc.constantFrom(0, 1, 2.5)), { maxLength: 12 });
  fc.assert(
    fc.property(anyValues, students, (values, pairs) => {
      const exact = pairs.reduce(
        (sum, [answers, w]) => sum + w * Math.log(enumerate(values, answers)),
        0,
      );
      const weight = Float64Array.from(pairs, ([, w]) => w);
      expect(
        logLikelihood(
          pairs.map(([answers]) => answers),
          values,
          weight,
        ),
      ).toBeCloseTo(exact, 9);
    }),
    { seed: 1 },
  );
});

test('the filter equals enumeration of the hidden paths', () => {
  fc.assert(
    fc.property(anyValues, anyAnswers, (values, answers) => {
      expect(filter(values, answers)).toBeCloseTo(Math.log(enumerate(values, answers)), 9);
    }),
    { seed: 1 },
  );
});

test('values of exactly 0 and 1 give a belief and a likelihood, never NaN', () => {
  const edge = fc.constantFrom(0, 0.3, 1);
  const values = fc.record({ prior: edge, learn: edge, guess: edge, slip: edge, forget: edge });
  fc.assert(
    fc.property(values, anyAnswers, (at, answers) => {
      const exact = enumerate(at, answers);
      expect(Math.exp(filter(at, answers))).toBeCloseTo(exact, 9);
      expect(Math.exp(logLikelihood([answers], at))).toBeCloseTo(exact, 9);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([0, 0.01])('long streaks either way keep their likelihood (forget %d)', (forget) => {
  const run = (answer: number, length: number) => Array.from({ length }, () => answer);
  const lists = [
    [...run(1, 3600), ...run(0, 3000)],
    [...run(0, 2000), ...run(1, 5000), ...run(0, 10)],
    [...run(1, 3600), ...run(0, 50), ...run(1, 9)],
  ];
  const values = { ...BASELINE, forget };
  expect(logLikelihood(lists, values)).toBeCloseTo(
    lists.reduce((sum, answers) => sum + filter(values, answers), 0),
    6,
  );
});

test.each([false, true])(
  'score and information equal finite differences (forgets: %s)',
  (forgets) => {
    const values = { prior: 0.3, learn: 0.25, guess: 0.2, slip: 0.15, forget: forgets ? 0.1 : 0 };
    const lists = simulateStudents(BASELINE, 40, 9, 1).map((answers, n) => answers.slice(n % 9));
    const tree = buildPrefixTree(sequencesOf(lists));
    const likelihood: Likelihood = forgets
      ? forgettingLikelihood(tree)
      : (at, into) => masteryTimeLikelihood(tree, at, into);
    const h = 1e-3;
    const moved = (j: number, dj: number, k = 0, dk = 0) => {
      const at = toVector(values);
      at[j] = logistic(logit(at[j]) + dj * h);
      at[k] = logistic(logit(at[k]) + dk * h);
      return likelihood(at, createDerivatives());
    };
    const exact = createDerivatives();
    likelihood(toVector(values), exact);
    for (let j = 0; j < (forgets ? 5 : 4); j++) {
      expect(exact.score[j]).toBeCloseTo((moved(j, 1) - moved(j, -1)) / (2 * h), 4);
      for (let k = 0; k <= j; k++) {
        const secondDifference =
          moved(j, 1, k, 1) - moved(j, 1, k, -1) - moved(j, -1, k, 1) + moved(j, -1, k, -1);
        expect(exact.information[SIZE * j + k]).toBeCloseTo(-secondDifference / (4 * h * h), 3);
      }
    }
  },
);

test('students who answer alike share their nodes', () => {
  expect(buildPrefixTree(sequencesOf(simulateStudents(BASELINE, 20_000, 4, 1))).size).toBe(30);
});
