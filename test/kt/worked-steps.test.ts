import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chanceAgainst } from '../../src/app/views/trace/wording.ts';
import { playStudent, workSteps } from '../../src/core/hmm/worked-steps.ts';
import { sumOverPaths } from './support.ts';

const BASELINE = { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05, forget: 0 };

test('the worked steps’ predictions multiply to the sum over all hidden paths', () => {
  const p = fc.double({ min: 0.01, max: 0.99, noNaN: true });
  const valuesOf = fc.record({ prior: p, learn: p, guess: p, slip: p, forget: p });
  const answersOf = fc.array(fc.integer({ min: 0, max: 1 }), { maxLength: 7 });
  fc.assert(
    fc.property(valuesOf, answersOf, (values, answers) => {
      const chance = workSteps(values, answers).reduce(
        (all, { correct, prediction }) => all * (correct ? prediction : 1 - prediction),
        1,
      );
      expect(chance).toBeCloseTo(
        sumOverPaths(
          values.prior,
          answers.map((correct) => ({ ...values, correct })),
        ),
        12,
      );
    }),
    { seed: 1 },
  );
});

test('an answer is impossible only where the values rule it out, not where belief rounds to 1', () => {
  const streak = [...Array.from({ length: 39 }, () => 1), 0];
  expect(workSteps({ ...BASELINE, slip: 0 }, streak)[39]).toMatchObject({
    impossible: false,
    seen: 0,
  });
  expect(workSteps({ ...BASELINE, slip: 0, prior: 1 }, streak)[39]).toMatchObject({
    impossible: true,
    seen: 1,
  });
});

test('over many played students, the mean belief is the share who truly know', () => {
  const values = { ...BASELINE, forget: 0.1 };
  const gaps = Array.from({ length: 4000 }, (_, student) => {
    const { answers, known } = playStudent(values, 5, 1, student);
    return workSteps(values, answers)[4].after - Number(known[5]);
  });
  expect(Math.abs(gaps.reduce((sum, gap) => sum + gap) / gaps.length)).toBeLessThan(0.02);
});

test('a belief just short of mastery is not written as the threshold', () => {
  expect([0.9499, 0.95, 0.94].map((belief) => chanceAgainst(belief, 0.95))).toEqual([
    '94.9%',
    '95%',
    '94%',
  ]);
});
