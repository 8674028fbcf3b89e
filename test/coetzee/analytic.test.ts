import { expect, test } from 'vitest';
import { KT_NAMES } from '../../src/core/hmm/values.ts';
import { precisionOf, sdAt } from '../../src/core/analysis/coetzee/analytic.ts';
import { BASELINE, HARD_CASE, type ByParameter } from '../../src/core/analysis/coetzee/design.ts';
import {
  allSequences,
  familyMember,
  followSequence,
  highestPrior,
  learningCurve,
} from '../../src/core/analysis/coetzee/family.ts';
import { fisherInformation } from '../../src/core/analysis/coetzee/information.ts';

/** Σ over all sequences of ∇P ∇Pᵀ / P, by central differences. */
function summedInformation(truth: ByParameter, steps: number) {
  const information = KT_NAMES.map(() => [0, 0, 0, 0]);
  for (const answers of allSequences(steps)) {
    const at = (change = {}) => followSequence({ ...truth, ...change }, answers).probability;
    const slope = KT_NAMES.map(
      (name) => (at({ [name]: truth[name] + 1e-6 }) - at({ [name]: truth[name] - 1e-6 })) / 2e-6,
    );
    const chance = at();
    for (let j = 0; j < 4; j++)
      for (let k = 0; k < 4; k++) information[j][k] += (slope[j] * slope[k]) / chance;
  }
  return information;
}

function largestError(information: number[], exact: number[][]) {
  return Math.max(
    ...exact.flatMap((row, j) =>
      row.map(
        (entry, k) =>
          Math.abs(information[4 * j + k] - entry) / Math.sqrt(exact[j][j] * exact[k][k]),
      ),
    ),
  );
}

test.each([
  [BASELINE, 1000, [0.01855, 0.01121, 0.01139, 0.005946]],
  [HARD_CASE, 2_097_152, [0.01639, 0.004921, 0.005496, 0.0002851]],
])('the analytic sd of %j at n = %i has the reference’s four digits', (truth, n, expected) => {
  const sd = sdAt({ truth, steps: 5, students: n }, precisionOf({ truth, steps: 5 }).unitSd);
  expect(KT_NAMES.map((name) => Number(sd[name].toPrecision(4)))).toEqual(expected);
});

test('with unequal lengths the information is the mean over the lengths', () => {
  const each = [3, 4, 5, 6].map((steps) => summedInformation(BASELINE, steps));
  const mean = each[0].map((row, j) =>
    row.map((_, k) => each.reduce((sum, one) => sum + one[j][k], 0) / 4),
  );
  expect(
    largestError(fisherInformation({ truth: BASELINE, steps: 6, fewestSteps: 3 }), mean),
  ).toBeLessThan(1e-7);
});

test.each([BASELINE, HARD_CASE, { prior: 0.2, learn: 0.02, guess: 0.35, slip: 0.3 }])(
  'merging beliefs changes the information on 13 answers by under 1 in 200 at %j',
  (truth) => {
    expect(
      largestError(fisherInformation({ truth, steps: 13 }), summedInformation(truth, 13)),
    ).toBeLessThan(0.005);
  },
);

test.each([
  ['two answers', { truth: BASELINE, steps: 2 }],
  ['guess + slip = 1', { truth: { ...BASELINE, slip: 0.86 }, steps: 20 }],
  ['a prior of 1', { truth: { ...BASELINE, prior: 1, slip: 0 }, steps: 50 }],
])('learn has an infinite error with %s', (_, population) => {
  expect(precisionOf(population).unitSd.learn).toBe(Infinity);
});

test('values of 0 and 1 never give NaN', () => {
  for (let cell = 0; cell < 81; cell++) {
    const [prior, learn, guess, slip] = [1, 3, 9, 27].map(
      (place) => [0, 0.3, 1][Math.floor(cell / place) % 3],
    );
    for (const steps of [5, 60]) {
      const { unitSd } = precisionOf({ truth: { prior, learn, guess, slip }, steps });
      expect(Object.values(unitSd).every((sd) => sd >= 0)).toBe(true);
    }
  }
});

test.each([BASELINE, HARD_CASE])(
  'the family of %j shares its average curve, not its sequences',
  (truth) => {
    for (const prior of [0, highestPrior(truth)]) {
      const member = familyMember(truth, prior);
      const patterns = allSequences(4).map((answers) => ({
        answers,
        ...followSequence(member, answers),
      }));
      learningCurve(truth, 4).forEach((share, t) => {
        expect(
          patterns.reduce((sum, one) => sum + one.answers[t] * one.probability, 0),
        ).toBeCloseTo(share, 12);
      });
      expect(patterns[0].probability).not.toBeCloseTo(
        followSequence(truth, [0, 0, 0, 0]).probability,
        4,
      );
    }
  },
);
