/**
 * Plain signs that a skill is badly modelled. Each needs evidence beyond chance, so that a small
 * class gets few flags and not false ones. scripts/flag-rates.ts measures them.
 */
import { mean, sampleVariance } from 'simple-statistics';
import { wilsonInterval, Z_95 } from '../../math/proportion.ts';
import type { SavedEstimate } from '../../models/saved.ts';
import { count } from '../../text/wording.ts';
import type { CurvePoint } from './learning-curves.ts';
import type { Run } from './practice.ts';
import { surprise, surpriseLimit } from './residuals.ts';

export const FLAGS = [
  'a spike',
  'no learning',
  'implausible parameters',
  'already known',
  'too little data',
] as const;

export interface Flag {
  readonly kind: (typeof FLAGS)[number];
  /** A sentence with the evidence. */
  readonly reason: string;
}

export interface Evidence {
  readonly correct: Uint8Array;
  readonly runs: readonly Run[];
  readonly curve: readonly CurvePoint[];
  /** Those that bear on the skill. */
  readonly estimates: readonly SavedEstimate[];
  readonly oneTest: boolean;
}

const [LEAST_STUDENTS, LEAST_OPPORTUNITIES] = [10, 3];
/** A known skill's error rate: as observed at first, and the most that its interval may allow. */
const KNOWN = { observed: 0.15, high: 0.2 };
/** Learning that removes less than this share of the errors counts as none. */
const LEAST_LEARNING = 0.3;
const SPIKE = { rise: 0.1, chance: 0.01 };
const PLAUSIBLE = { guess: 0.5, slip: 0.3 };
/** One-sided, at 95%. */
const Z_90 = 1.645;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function wrongIn(correct: Uint8Array, answers: readonly number[]): number {
  return answers.reduce((sum, i) => sum + 1 - correct[i], 0);
}

function tooLittle({ runs, oneTest }: Evidence): string | false {
  const enough = runs.filter(
    ({ answers }) => oneTest || answers.length >= LEAST_OPPORTUNITIES,
  ).length;
  const tried = oneTest ? 'it' : `it ${LEAST_OPPORTUNITIES} times or more`;
  return (
    enough < LEAST_STUDENTS &&
    `${count(enough, 'student')} tried ${tried}, and ${LEAST_STUDENTS} are needed.`
  );
}

function known({ correct, runs, curve, oneTest }: Evidence): string | false {
  const early = runs.flatMap(({ answers }) => (oneTest ? answers : answers.slice(0, 2)));
  const wrong = wrongIn(correct, early);
  const first = oneTest ? wrong / early.length : curve[0]?.observed;
  return (
    first <= KNOWN.observed &&
    wilsonInterval(wrong, early.length).high < KNOWN.high &&
    `Only ${percent(first)} of ${oneTest ? 'answers' : 'first tries'} are wrong.`
  );
}

/**
 * Each student is compared with themselves, since a curve also looks flat when those who learn drop
 * out. Slow learning shows between the halves of a run, and quick learning after its first try.
 * The curve must not fall either, since runs look flat when students give up on an error.
 */
function noLearning({ correct, runs, curve }: Evidence): string | false {
  const long = runs.map(({ answers }) => answers).filter(({ length }) => length > 1);
  const rate = (answers: readonly number[]): number => wrongIn(correct, answers) / answers.length;
  const [halves, start] = [(length: number) => length >> 1, () => 1].map((cut) => {
    const before = long.map((answers) => rate(answers.slice(0, cut(answers.length))));
    const drops = long.map((answers, n) => before[n] - rate(answers.slice(cut(answers.length))));
    return {
      before: mean(before),
      drop: mean(drops),
      error: Math.sqrt(sampleVariance(drops) / long.length),
    };
  });
  const later = long.flatMap((answers) => answers.slice(curve.length >> 1));
  const falls = surprise(runs.length, curve[0].observed, rate(later)) > Z_90;
  return (
    !falls &&
    [halves, start].every(({ drop, error }) => drop <= Z_90 * error) &&
    halves.drop + Z_95 * halves.error < LEAST_LEARNING * halves.before &&
    `Students get ${percent(halves.before)} wrong in the first half of their practice, and ${percent(halves.before - halves.drop)} in the second.`
  );
}

/** A point must be above the model, and above the same students' two tries before it. */
function spike({ correct, runs, curve }: Evidence): string | false {
  const limit = surpriseLimit(curve.length - 1, SPIKE.chance);
  const at = curve.findIndex(({ answers, observed, fitted }, t) => {
    if (t === 0 || answers < LEAST_STUDENTS || surprise(answers, observed, fitted) < limit)
      return false;
    const rises = runs.flatMap(({ answers: own }) => {
      const before = own.slice(Math.max(0, t - 2), t);
      return t < own.length ? 1 - correct[own[t]] - wrongIn(correct, before) / before.length : [];
    });
    return mean(rises) > Math.max(SPIKE.rise, 2.5 * Math.sqrt(sampleVariance(rises) / answers));
  });
  return (
    at > 0 &&
    `Errors jump to ${percent(curve[at].observed)} at opportunity ${at + 1}, where ${percent(curve[at].fitted)} were predicted. Another skill may come in there.`
  );
}

/** The whole interval must be past the limit: on average, where the skill has several values. */
function implausible({ estimates }: Evidence): string | false {
  const meanOf = (name: string, end: 'low' | 'high' | 'estimate'): number => {
    const own = estimates.filter((value) => value.name === name);
    return own.length > 0 ? mean(own.map((value) => value[end] ?? value.estimate)) : NaN;
  };
  if (meanOf('guess', 'low') > PLAUSIBLE.guess)
    return `The fit has students right ${percent(meanOf('guess', 'estimate'))} of the time without the skill.`;
  if (meanOf('slip', 'low') > PLAUSIBLE.slip)
    return `The fit has students wrong ${percent(meanOf('slip', 'estimate'))} of the time despite knowing it.`;
  return meanOf('gamma', 'high') < 0 && 'The fit has students getting worse with practice.';
}

/** In the order of `FLAGS`. A skill with too little data gets no other, a known one only a spike, and a spike hides learning. */
export function flagsOf(evidence: Evidence): Flag[] {
  const few = tooLittle(evidence);
  if (few) return [{ kind: 'too little data', reason: few }];
  const [easy, practice] = [known(evidence), !evidence.oneTest];
  const jump = practice && spike(evidence);
  const reasons = [
    jump,
    practice && !easy && !jump && noLearning(evidence),
    !easy && implausible(evidence),
    easy,
  ];
  return reasons.flatMap((reason, at) => (reason ? { kind: FLAGS[at], reason } : []));
}
