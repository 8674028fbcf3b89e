import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { learningCurve } from '../../src/core/analysis/coetzee/family.ts';
import { fitReplicates } from '../../src/core/analysis/coetzee/replicates.ts';
import { assessTutors } from '../../src/core/analysis/tutor/error-cost.ts';
import { assessRule, type RuleOutcome } from '../../src/core/analysis/tutor/exact.ts';
import { whoPays } from '../../src/core/analysis/tutor/fairness.ts';
import {
  attrition,
  fitAttrition,
  simulateRule,
  tradeOff,
  watchClass,
} from '../../src/core/analysis/tutor/scenario.ts';
import { playStudents, SIMULATED_STUDENTS } from '../../src/core/analysis/tutor/students.ts';
import { toVector } from '../../src/core/hmm/values.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { byKind, readRule } from '../../src/core/models/stopping.ts';

const rule = readRule('threshold:0.95');
const scenario = { students: BASELINE, rule, most: 30, seed: 1 };

/** Within 4 standard errors. A count from 0 to `most` with mean m has a variance of at most m (most − m). */
function expectWithinNoise(found: RuleOutcome, exact: RuleOutcome, most: number): void {
  const ranges = { problems: most, overPractice: most, tooEarly: 1, unfinished: 1 };
  for (const name of ['problems', 'overPractice', 'tooEarly', 'unfinished'] as const) {
    const variance = Math.max(exact[name] * (ranges[name] - exact[name]), 1e-3);
    expect(Math.abs(found[name] - exact[name]), name).toBeLessThan(
      4 * Math.sqrt(variance / SIMULATED_STUDENTS),
    );
  }
}

test.each(['threshold:0.95', 'average:0.9:0.1'])(
  '%s over 200 problems agrees with simulation',
  (given) => {
    const truth = { prior: 0.1, learn: 0.02, guess: 0.4, slip: 0.25, forget: 0.004 };
    const request = { tutor: { ...truth, learn: 0.05, forget: 0 }, rule: given, most: 200 };
    expectWithinNoise(
      simulateRule({ ...request, students: truth }),
      assessRule({ ...request, truth }),
      200,
    );
  },
);

test.each(['kt', 'product-kt', 'kt-dina', 'kt-nida'])(
  'on one skill, students of %s fare as KT’s do',
  (model) => {
    const values = Object.entries(BASELINE).map(([name, estimate]) => ({
      name,
      of: 'skill1',
      estimate,
    }));
    const students = { model, parameters: toParameters(values) };
    const request = { tutor: BASELINE, rule, most: 12 };
    expectWithinNoise(
      simulateRule({ ...request, students }),
      assessRule({ ...request, truth: BASELINE }),
      12,
    );
  },
);

test('a student knows a problem of two skills once both are learned', () => {
  const played = playStudents({ model: 'kt-dina', skills: 2 }, 20_000, 4, 1);
  const share = played.filter(({ known }) => known[4]).length / 20_000;
  expect(Math.abs(share - (1 - 0.6 * 0.8 ** 4) * (1 - 0.75 * 0.7 ** 4))).toBeLessThan(0.01);
});

test.for(catalogue.map(({ id }) => id))('students can come from %s', (model) => {
  const [student] = playStudents({ model, skills: 2 }, 3, 6, 1);
  expect([student.answers.length, student.known.length]).toEqual([6, 7]);
});

test('without hidden mastery, knowing is a true chance of a right answer', () => {
  const answers = playStudents({ model: 'dir', competent: 0.9 }, 300, 20, 1).flatMap((student) =>
    student.answers.filter((_, t) => student.known[t]),
  );
  expect(answers.filter(Boolean).length / answers.length).toBeGreaterThan(0.9);
});

test('the class that is shown stops where the rule says', () => {
  const { members } = watchClass({ ...scenario, rule: readRule('streak:2'), most: 5, size: 40 });
  for (const { answers, stopped } of members) {
    expect(answers.join('')).toMatch(stopped ? /^(1?0)*11$/ : /^(?!.*11)\d{5}$/);
  }
  expect(new Set(members.map(({ stopped }) => stopped)).size).toBe(2);
});

test('the points of the trade-off are the exact ones, to within a plot’s pixel', () => {
  const { curves } = tradeOff({
    ...scenario,
    rules: byKind((kind) => ({
      kind,
      level: kind === 'threshold' || kind === 'average' ? 0.9 : 3,
    })),
  });
  for (const kind of ['threshold', 'streak', 'fixed'] as const) {
    for (const { level, tooEarly, overPractice } of curves[kind].points.slice(2, 5)) {
      const exact = assessRule({ truth: BASELINE, rule: { kind, level }, most: 30 });
      expect(tooEarly).toBeCloseTo(exact.tooEarly, 3);
      expect(overPractice).toBeCloseTo(exact.overPractice, 2);
    }
  }
});

test('a shared model stops slow learners early, and their own does not', () => {
  const groups = { slow: { ...BASELINE, learn: 0.05 }, fast: { ...BASELINE, learn: 0.4 } };
  const request = { groups, slowShare: 0.3, rule, threshold: 0.95, most: 30 };
  const { shared, individual } = whoPays(request);
  expect(shared.slow.tooEarly).toBeGreaterThan(0.05);
  expect(individual.slow.tooEarly).toBeLessThan(0.05);
  const alike = whoPays({ ...request, groups: { slow: BASELINE, fast: BASELINE } });
  expect(alike.tutor.learn).toBeCloseTo(BASELINE.learn, 3);
  expect(alike.shared.slow.tooEarly).toBeCloseTo(0.032, 3);
});

test('attrition flattens the curve, and a fit to the sequences still finds the truth', () => {
  const { stay, leave } = attrition(scenario);
  learningCurve(BASELINE, 30).forEach((share, t) => expect(stay.right[t]).toBeCloseTo(share, 10));
  expect(leave.right[9] / leave.practising[9]).toBeLessThan(stay.right[9] - 0.25);
  const fits = fitAttrition({ ...scenario, size: 4000, mle: false });
  expect(fits.leave.answers / 4000).toBeCloseTo(4.835, 0.7);
  toVector(fits.leave.values).forEach((value, j) =>
    expect(value).toBeCloseTo(toVector(BASELINE)[j], 1.3),
  );
});

test('a tutor’s errors fall towards those of the true values as its sample grows', () => {
  const population = { truth: BASELINE, steps: 5, seed: 1 };
  const assess = (estimates: Float64Array) =>
    assessTutors({ ...population, estimates, threshold: 0.95, most: 30 });
  const [small, large] = [10, 10_000].map((students) =>
    assess(fitReplicates({ ...population, students, replicates: 300, stream: 0, first: 0 })),
  );
  const ideal = assess(toVector(BASELINE).slice(0, 4));
  expect(ideal.predictionGap).toBe(0);
  expect(ideal.tooEarly).toBeCloseTo(0.032, 3);
  expect(ideal.overPractice).toBeCloseTo(1.998, 1);
  expect(small.tooEarly).toBeGreaterThan(2 * ideal.tooEarly);
  expect(large.tooEarly).toBeCloseTo(ideal.tooEarly, 2);
  expect(large.predictionGap).toBeLessThan(small.predictionGap / 20);
});
