import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule, exactCourse, type RuleOutcome } from '../../src/core/analysis/tutor/exact.ts';
import type { PerName } from '../../src/core/hmm/values.ts';
import { criterionOf, readRule, type Rule } from '../../src/core/models/stopping.ts';

const MEASURES = ['problems', 'tooEarly', 'overPractice', 'unfinished'] as const;
type Values = PerName<number>;

/** Each rule from its definition, on the whole history and in probabilities. */
function stops({ kind, level, weight = 0.3 }: Rule, tutor: Values, answers: number[]): boolean {
  if (kind === 'fixed') return answers.length >= level;
  if (kind === 'streak') return answers.length - 1 - answers.lastIndexOf(0) >= level;
  if (kind === 'average') {
    const terms = answers.toReversed().map((y, age) => y * weight * (1 - weight) ** age);
    return terms.reduce((sum, term) => sum + term, 0) >= level - 1e-12;
  }
  let [yes, no] = [tutor.prior, 1 - tutor.prior];
  for (const y of answers) {
    const seen = y
      ? [yes * (1 - tutor.slip), no * tutor.guess]
      : [yes * tutor.slip, no * (1 - tutor.guess)];
    if (seen[0] + seen[1] > 0) [yes, no] = seen;
    [yes, no] = [
      yes * (1 - tutor.forget) + no * tutor.learn,
      yes * tutor.forget + no * (1 - tutor.learn),
    ];
  }
  return yes * (1 - level) >= no * level * (1 - 1e-12);
}

function enumerate(truth: Values, tutor: Values, rule: Rule, most: number): RuleOutcome {
  const total = { problems: 0, tooEarly: 0, overPractice: 0, unfinished: 0 };
  const walk = (answers: number[], no: number, yes: number): void => {
    if (stops(rule, tutor, answers)) total.tooEarly += no;
    else if (answers.length === most) total.unfinished += no + yes;
    else {
      total.problems += no + yes;
      total.overPractice += yes;
      for (const y of [0, 1]) {
        const a = no * (y ? truth.guess : 1 - truth.guess);
        const b = yes * (y ? 1 - truth.slip : truth.slip);
        const moved = a * truth.learn - b * truth.forget;
        walk([...answers, y], a - moved, b + moved);
      }
    }
  };
  walk([], 1 - truth.prior, truth.prior);
  return total;
}

function expectClose(found: RuleOutcome, wanted: RuleOutcome, digits: number): void {
  for (const name of MEASURES) expect(found[name], name).toBeCloseTo(wanted[name], digits);
}

test.each([
  ['threshold:0.95', '4.835 0.0320 1.998 0.0007'],
  ['streak:3', '6.190 0.0037 3.212 0.0015'],
  ['fixed:10', '10.000 0.0644 7.322 0.0000'],
])('at Coetzee’s baseline, %s gives %s', (rule, row) => {
  const outcome = assessRule({ truth: BASELINE, rule, most: 30 });
  expect(MEASURES.map((name, i) => outcome[name].toFixed(3 + (i % 2))).join(' ')).toBe(row);
});

test('any rule, truth and tutor, degenerate or not, agree with enumeration', () => {
  const chance = fc.oneof(
    fc.constantFrom(0, 0.1, 0.5, 0.9, 1),
    fc.nat(100).map((n) => n / 100),
  );
  const forget = fc.oneof(fc.constant(0), chance);
  const values = fc.record({ prior: chance, learn: chance, guess: chance, slip: chance, forget });
  const rules = fc.oneof(
    { weight: 4, arbitrary: fc.record({ kind: fc.constant('threshold' as const), level: chance }) },
    fc.record({
      kind: fc.constant('average' as const),
      level: chance.filter((p) => p < 1),
      weight: chance,
    }),
    fc.record({ kind: fc.constantFrom('streak' as const, 'fixed' as const), level: fc.nat(9) }),
  );
  fc.assert(
    fc.property(values, fc.option(values), rules, fc.nat(8), (truth, other, rule, most) => {
      const tutor = other ?? truth;
      expectClose(
        assessRule({ truth, tutor, rule, most }),
        enumerate(truth, tutor, rule, most),
        10,
      );
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('joining 65,536 beliefs into 1,000 keeps the outcome', () => {
  const truth = { prior: 0.3, learn: 0.03, guess: 0.35, slip: 0.25, forget: 0 };
  const rule = readRule('threshold:0.95');
  const joined = exactCourse(truth, criterionOf(rule, truth), 16, 1000);
  expectClose(joined, enumerate(truth, truth, rule, 16), 3);
});

test('without learning, a threshold over hundreds of problems is the gambler’s ruin', () => {
  // Each answer multiplies or divides the odds by 1.5, and the goal is exactly 4 steps up.
  const truth = { prior: 0.5, learn: 0, guess: 0.4, slip: 0.4 };
  const outcome = assessRule({ truth, rule: { kind: 'threshold', level: 81 / 97 }, most: 900 });
  expect(outcome.tooEarly).toBeCloseTo(0.5 / 1.5 ** 4, 8);
  expect(outcome.unfinished).toBeCloseTo(0.5 - 0.5 / 1.5 ** 4, 8);
  expect(outcome.overPractice).toBeCloseTo((0.5 * 4) / 0.2, 6);
});

test.each([
  [{ rule: 'streak' }, 'A rule is written like'],
  [{ rule: 'best:3' }, 'not "best:3"'],
  [{ rule: 'fixed:3:1' }, 'A rule is written like'],
  [{ rule: 'threshold:95' }, 'from 0 to 1, not 95'],
  [{ rule: 'streak:2.5' }, 'whole number'],
  [{ rule: 'average:1' }, 'never reaches 1'],
  [{ most: 1e9 }, 'The most problems'],
  [{ tutor: { ...BASELINE, slip: 2 } }, "The tutor's slip"],
])('%j is refused', (change, message) => {
  expect(() => assessRule({ truth: BASELINE, rule: 'fixed:1', most: 5, ...change })).toThrow(
    message,
  );
});
