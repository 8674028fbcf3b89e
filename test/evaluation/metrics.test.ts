import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accuracyByStep, calibration } from '../../src/core/analysis/evaluation/curves.ts';
import { scoreInterval } from '../../src/core/analysis/evaluation/bootstrap.ts';
import { scoreHeldOut } from '../../src/core/analysis/evaluation/score.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { oneSkill } from '../support/datasets.ts';

const heldOut = (students: string[], predictions: number[], folds = predictions.map(() => 0)) => ({
  data: oneSkill(...students),
  predictions: Float64Array.from(predictions),
  foldOf: Int8Array.from(folds),
});

test('the scores of a small case equal those worked out from their definitions', () => {
  const { metrics } = scoreHeldOut(heldOut(['10', '110'], [0.9, 0.6, 0.4, 0.7, 0.2]));
  expect(metrics.accuracy).toBe(3 / 5);
  expect(metrics.accuracyOnCorrect).toBe(2 / 3);
  expect(metrics.accuracyOnIncorrect).toBe(1 / 2);
  expect(metrics.auc).toBe(5 / 6);
  expect(metrics.rmse).toBeCloseTo(Math.sqrt((0.01 + 0.36 + 0.36 + 0.09 + 0.04) / 5), 12);
  expect(metrics.logLikelihood).toBeCloseTo(Math.log(0.9 * 0.4 * 0.4 * 0.7 * 0.8), 12);
});

test('AUC equals the count over all pairs within a fold, and is the area under the ROC curve', () => {
  const answer = fc.record({ y: fc.nat(1), p: fc.nat(8), fold: fc.integer({ min: -1, max: 2 }) });
  fc.assert(
    fc.property(fc.array(answer, { minLength: 1, maxLength: 60 }), (answers) => {
      const pairs = answers.flatMap((right) =>
        answers
          .filter((wrong) => right.y > wrong.y && right.fold === wrong.fold && right.fold >= 0)
          .map((wrong) => (Math.sign(right.p - wrong.p) + 1) / 2),
      );
      const { metrics, roc } = scoreHeldOut(
        heldOut(
          [answers.map(({ y }) => y).join('')],
          answers.map(({ p }) => p / 8),
          answers.map(({ fold }) => fold),
        ),
      );
      const ordered = pairs.reduce((sum, pair) => sum + pair, 0);
      expect(metrics.auc).toBe(pairs.length ? ordered / pairs.length : null);
      const area = roc.truePositive
        .slice(1)
        .reduce((sum, y, i) => sum + (y + roc.truePositive[i]) / 200, 0);
      expect(Math.abs(area - (metrics.auc ?? 0))).toBeLessThanOrEqual(0.005 + 1e-12);
    }),
    { seed: 1 },
  );
});

test('accuracy by step counts every tested answer once, in bins that meet', () => {
  const students = ['1'.repeat(500), '0'.repeat(37)];
  const steps = accuracyByStep(
    heldOut(
      students,
      Array.from({ length: 537 }, () => 0.8),
    ),
  );
  expect(steps[0]).toMatchObject({ first: 1, last: 1, count: 2, share: 0.5 });
  expect(steps.at(-1)).toMatchObject({ last: 500, share: 1 });
  expect(steps.reduce((sum, { count }) => sum + count, 0)).toBe(537);
  expect(steps.slice(1).map(({ first }) => first)).toEqual(
    steps.slice(0, -1).map(({ last }) => last + 1),
  );
});

test("repeating one student's answer adds no certainty to an interval", () => {
  const once = ['1', '0', '1', '1', '0', '1'];
  const [single] = calibration(
    heldOut(
      once,
      once.map(() => 0.65),
    ),
  );
  const [repeated] = calibration(
    heldOut(
      once.map((y) => y.repeat(50)),
      Array.from({ length: 300 }, () => 0.65),
    ),
  );
  expect(repeated.count).toBe(300);
  expect(repeated.low).toBeCloseTo(single.low, 9);
  expect(repeated.forecast).toBeCloseTo(0.65, 12);
});

test('resampled intervals match the normal theory, and a model does not differ from itself', () => {
  const random = createRandom(3);
  const students = Array.from({ length: 900 }, () => (random() < 0.7 ? '1' : '0'));
  const scores = scoreHeldOut({
    ...heldOut(
      students,
      students.map(() => 0.6),
    ),
    resampleSeed: 1,
  });
  const { estimate, low, high } = scoreInterval('accuracy', scores)!;
  expect((high - low) / (2 * 1.96 * Math.sqrt((estimate * (1 - estimate)) / 900))).toBeCloseTo(
    1,
    0.5,
  );
  expect(scoreInterval('rmse', scores, scores)).toEqual({ estimate: 0, low: 0, high: 0 });
});

const accuracyOf = (students: string[], forecast: number) =>
  scoreHeldOut({
    ...heldOut(
      students,
      Array.from(students.join(''), () => forecast),
    ),
    resampleSeed: 1,
  });

test('an interval from six students holds the true accuracy about 95% of the time', () => {
  const random = createRandom(4);
  const covered = Array.from({ length: 400 }, () => {
    const students = Array.from({ length: 6 }, () => {
      const chance = 0.4 + 0.4 * random();
      return Array.from({ length: 20 }, () => Number(random() < chance)).join('');
    });
    const { low, high } = scoreInterval('accuracy', accuracyOf(students, 0.9))!;
    return low <= 0.6 && 0.6 <= high;
  });
  // Three binomial standard errors. Plain percentiles cover about 85%.
  expect(Math.abs(covered.filter(Boolean).length / 400 - 0.95)).toBeLessThan(0.033);
});

test('five students who all favour one model cannot show that it is better, and six can', () => {
  const lowEnd = (count: number) => {
    const students = Array.from({ length: count }, () => '1');
    return scoreInterval('accuracy', accuracyOf(students, 0.9), accuracyOf(students, 0.1))?.low;
  };
  expect([lowEnd(5), lowEnd(6)]).toEqual([0, 1]);
});
