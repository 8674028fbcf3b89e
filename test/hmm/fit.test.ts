import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitSkill } from '../../src/core/hmm/fit-skill.ts';
import { KT_NAMES, type KtValues } from '../../src/core/hmm/values.ts';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { allSequences } from '../../src/core/analysis/coetzee/family.ts';
import { enumerate, sequencesOf, simulateStudents } from './support.ts';

/** Every pattern of five answers, weighted by its exact probability. */
function population(values: KtValues, students: number) {
  const patterns = allSequences(5);
  const weight = Float64Array.from(patterns, (answers) => students * enumerate(values, answers));
  return { ...sequencesOf(patterns), weight };
}

test.each<KtValues>([
  BASELINE,
  { prior: 0.1, learn: 0.6, guess: 0.7, slip: 0.02 },
  { prior: 0, learn: 0.3, guess: 0.2, slip: 0 },
  { ...BASELINE, forget: 0.1 },
])('maximum likelihood on exact proportions gives back %j', (truth) => {
  const { values } = fitSkill(population(truth, 1e4), { mle: true, forgets: 'forget' in truth });
  for (const [name, value] of Object.entries(truth)) {
    expect(values[name as keyof KtValues]).toBeCloseTo(value, 4);
  }
});

test('of two labellings that fit equally, the one where knowing helps is chosen', () => {
  const swapped = { prior: 0.6, learn: 0.1, guess: 0.95, slip: 0.86, forget: 0.2 };
  const { values } = fitSkill(population(swapped, 1e4), { mle: true, forgets: true });
  expect(values.guess).toBeCloseTo(0.14, 4);
  expect(values.learn).toBeCloseTo(0.2, 4);
});

test('fixed values and bounds hold, and a bound that binds is flagged', () => {
  const fit = fitSkill(population(BASELINE, 1e4), {
    mle: true,
    fixed: { slip: 0.1 },
    bounds: { guess: [0.3, 0.4] },
  });
  expect(fit.estimates[3]).toMatchObject({ estimate: 0.1, low: 0.1, high: 0.1, atBound: false });
  expect(fit.values.guess).toBeCloseTo(0.3, 7);
  expect(fit.estimates[2].atBound).toBe(true);
  expect(fit.freeParameters).toBe(3);
});

test('holding a value at the end of its interval costs 1.92 in log-likelihood', () => {
  const sequences = sequencesOf(simulateStudents(BASELINE, 150, 6, 3));
  const best = fitSkill(sequences, { mle: true });
  for (const { name, low, high } of best.estimates) {
    for (const end of [low, high]) {
      const held = fitSkill(sequences, { mle: true, fixed: { [name]: end } });
      expect(Math.abs(best.logLikelihood - held.logLikelihood - 1.92)).toBeLessThan(0.1);
    }
  }
});

function coverage(truth: KtValues, students: number, steps: number, samples: number) {
  const fits = Array.from({ length: samples }, (_, seed) =>
    fitSkill(sequencesOf(simulateStudents(truth, students, steps, seed))),
  );
  return KT_NAMES.map(
    (name, j) =>
      fits.filter(
        ({ estimates }) => estimates[j].low <= truth[name] && truth[name] <= estimates[j].high,
      ).length / samples,
  );
}

test('default intervals cover the truth 93% to 97% of the time at 1,000 students', () => {
  const shares = coverage(BASELINE, 1000, 5, 1200);
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.93);
  expect(Math.max(...shares)).toBeLessThanOrEqual(0.97);
});

test.each([
  [BASELINE, 5],
  [BASELINE, 15],
  [{ prior: 0.1, learn: 0.05, guess: 0.3, slip: 0.02 }, 5],
  [{ prior: 0.8, learn: 0.5, guess: 0.4, slip: 0.2 }, 5],
])('at 30 students they cover %j with %i answers at least 9 times in 10', (truth, steps) => {
  expect(Math.min(...coverage(truth, 30, steps, 600))).toBeGreaterThanOrEqual(0.9);
});

test('one answer each leaves learn undetermined, however many students give it', () => {
  const { estimates } = fitSkill(sequencesOf(simulateStudents(BASELINE, 5000, 1, 1)));
  expect(estimates[1]).toMatchObject({ low: 0, high: 1, undetermined: true });
});

test('any answers give ordered intervals, and defaults keep estimates off their bounds', () => {
  const lists = fc.array(fc.array(fc.constantFrom(0, 1), { maxLength: 12 }), { maxLength: 8 });
  fc.assert(
    fc.property(lists, fc.boolean(), fc.boolean(), (answers, mle, forgets) => {
      const { estimates, logLikelihood, values } = fitSkill(sequencesOf(answers), { mle, forgets });
      expect(logLikelihood).toBeLessThanOrEqual(0);
      for (const { low, estimate, high } of estimates) {
        expect([0, low, estimate, high, 1].every((x, i, all) => i === 0 || x >= all[i - 1])).toBe(
          true,
        );
      }
      const inside = Object.values(values).every((value) => value > 1e-3 && value < 1 - 1e-3);
      expect(mle || (inside && values.guess + values.slip < 1 && values.slip < 0.5)).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});
