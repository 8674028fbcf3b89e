/**
 * The log-likelihood of a rule's own step-by-step predictions, with its exact gradient by
 * reverse-mode differentiation of the filter. Beliefs are kept as odds, so that an update takes no
 * logarithm or exponential.
 *
 * The likelihood jumps wherever an answer's weakest skill changes, since every later belief changes
 * with it. So here each skill is the weakest by a share, the softmin w ∝ exp(−sharpness × strength),
 * which tends to the rule itself as the sharpness grows.
 */
import type { Dataset } from '../../../data/dataset.ts';
import type { Columns } from '../../../inference/problem.ts';
import {
  HUGE,
  LEAST_PROBABILITY,
  LEAST_WEIGHT,
  LOG_HUGE,
  LogProduct,
} from '../../../math/underflow.ts';
import { perName, type HmmName, type Tables } from '../../../hmm/values.ts';
import {
  answerFor,
  multiplyOthers,
  createReading,
  restSucceeds,
  type Reading,
  type Rules,
} from './step.ts';

/** How the weakest skills are chosen: by a softmin of this sharpness, or held at each answer's given place. */
export type Choice = number | Int32Array;

/** The state of one pass. The arrays from `tables` on are indexed by skill. */
interface Pass {
  readonly data: Dataset;
  readonly rules: Rules;
  readonly choice: Choice;
  readonly reading: Reading;
  /** By place in the step: each skill's share in being the weakest, and the derivative by it. */
  readonly shares: Float64Array;
  readonly byShare: Float64Array;
  /** The odds and exponents that one student's answers overwrote, in order. */
  readonly tape: Float64Array;
  readonly tables: Tables;
  readonly gradients: Tables;
  /** Roughly the direct trials of each probability, from which its curvature hint follows. */
  readonly trials: Tables;
  readonly odds: Float64Array;
  /** Scaling exponents: the true odds are odds × HUGE^exponent. */
  readonly exponent: Int32Array;
  /** The log-likelihood's derivative by the current log-odds. */
  readonly adjoint: Float64Array;
  /** P(the skill is unknown), before the current answer. */
  readonly unknown: Float64Array;
}

/** The strength of a unit of log-odds, under `least-known`. It is about the slope of a skill's chance. */
const PER_LOG_ODDS = 0.1;
/** A share below e^−NEGLIGIBLE is taken as none. */
const NEGLIGIBLE = 30;
/** Leans a tie towards the first skill, as the rule does. Without it, twin skills would never part. */
const TIE_BREAK = 0.1;

export function jointLikelihood(
  data: Dataset,
  rules: Rules,
  choice: Choice,
): (columns: Columns<HmmName>) => number {
  const { q, students, start } = data;
  const skills = q.skills.length;
  const usesBy = (n: number): number =>
    data.item.subarray(start[n], start[n + 1]).reduce((sum, j) => sum + q.skillsOf[j].length, 0);
  const tape = new Float64Array(2 * students.reduce((most, _, n) => Math.max(most, usesBy(n)), 0));
  const [odds, adjoint, unknown, shares, byShare] = [0, 1, 2, 3, 4].map(
    () => new Float64Array(skills),
  );
  const exponent = new Int32Array(skills);
  const state = {
    reading: createReading(q),
    tape,
    odds,
    exponent,
    adjoint,
    unknown,
    shares,
    byShare,
  };
  return (columns) => {
    const tables = perName((name) => columns[name].value);
    const gradients = perName((name) => columns[name].gradient);
    const trials = perName((name) => columns[name].curvature);
    const pass = { data, rules, choice, tables, gradients, trials, ...state };
    const priorOdds = tables.prior.map(
      (p) => (p + LEAST_PROBABILITY) / (1 - p + LEAST_PROBABILITY),
    );
    let logLikelihood = 0;
    for (let student = 0; student < students.length; student++) {
      odds.set(priorOdds);
      exponent.fill(0);
      adjoint.fill(0);
      logLikelihood += followStudent(pass, student);
      for (let k = 0; k < skills; k++) {
        gradients.prior[k] += adjoint[k];
        trials.prior[k] += Number(adjoint[k] !== 0);
      }
    }
    tables.prior.forEach((p, k) => (gradients.prior[k] /= p * (1 - p)));
    perName((name) => tables[name].forEach((p, k) => (trials[name][k] /= p * (1 - p))));
    return logLikelihood;
  };
}

/** Runs the filter forwards, noting the odds that it overwrites, and then reverses it. */
function followStudent(pass: Pass, student: number): number {
  const { data, odds, exponent, tape } = pass;
  const [first, end] = [data.start[student], data.start[student + 1]];
  const likelihood = new LogProduct();
  let at = 0;
  for (let i = first; i < end; i++) {
    const skills = data.q.skillsOf[data.item[i]];
    const prediction = read(pass, skills, i);
    for (let s = 0; s < skills.length; s++) {
      tape[at++] = odds[skills[s]];
      tape[at++] = exponent[skills[s]];
      update(pass, skills[s], s, data.correct[i]);
    }
    likelihood.times(chanceOf(data.correct[i], prediction, 1));
  }
  for (let i = end - 1; i >= first; i--) {
    const skills = data.q.skillsOf[data.item[i]];
    for (let s = skills.length - 1; s >= 0; s--) {
      exponent[skills[s]] = tape[--at];
      odds[skills[s]] = tape[--at];
    }
    reverseStep(pass, skills, data.correct[i], read(pass, skills, i));
  }
  return likelihood.log();
}

/** Fills in the reading for answer i, and returns its chance of being right. */
function read(pass: Pass, skills: readonly number[], i: number): number {
  const { rules, choice, reading, odds, unknown, shares } = pass;
  const { guess, slip } = pass.tables;
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    unknown[k] = 1 / (1 + odds[k]);
    reading.chances[s] = guess[k] + (1 - slip[k] - guess[k]) * (1 - unknown[k]);
  }
  multiplyOthers(reading, skills.length);
  if (typeof choice === 'number') softmin(pass, skills, choice);
  else for (let s = 0; s < skills.length; s++) shares[s] = Number(s === choice[i]);
  if (rules.predict === 'product') return reading.chances[0] * reading.others[0];
  let prediction = 0;
  for (let s = 0; s < skills.length; s++) prediction += shares[s] * reading.chances[s];
  return prediction;
}

function softmin(pass: Pass, skills: readonly number[], sharpness: number): void {
  const { rules, reading, odds, exponent, shares } = pass;
  let least = Infinity;
  for (let s = 0; s < skills.length; s++) {
    const strength =
      rules.weakest === 'least-known'
        ? PER_LOG_ODDS * (Math.log(odds[skills[s]]) + LOG_HUGE * exponent[skills[s]])
        : reading.chances[s];
    shares[s] = sharpness * strength + TIE_BREAK * s;
    least = Math.min(least, shares[s]);
  }
  let total = 0;
  for (let s = 0; s < skills.length; s++) {
    const gap = shares[s] - least;
    total += shares[s] = gap === 0 ? 1 : gap > NEGLIGIBLE ? 0 : Math.exp(-gap);
  }
  for (let s = 0; s < skills.length; s++) shares[s] /= total;
}

/** The chance of `answer` from a skill that works with `chance`, where the others do with `rest`. */
function chanceOf(answer: number, chance: number, rest: number): number {
  return 1 - answer + (2 * answer - 1) * chance * rest + LEAST_PROBABILITY;
}

/** An answer that is half right is as likely from a known skill as from an unknown one. */
const NO_EVIDENCE = 0.5;
const blend = (from: number, to: number, share: number): number => from + share * (to - from);

/**
 * Bayes' rule and then learning: odds ← (odds × P(y | known) / P(y | unknown) + learn) / (1 − learn).
 * y and learn lie, by the skill's share, between those of a spared skill and those of the weakest.
 */
function update(pass: Pass, k: number, place: number, correct: number): void {
  const { rules, tables, reading, odds, exponent } = pass;
  const spared = answerFor(rules.update, false, correct);
  const answer = blend(spared ?? NO_EVIDENCE, correct, pass.shares[place]);
  const learn = tables.learn[k] * (spared === undefined ? pass.shares[place] : 1);
  const rest = restSucceeds(rules.update, reading.others[place], correct);
  const ifUnknown = chanceOf(answer, tables.guess[k], rest);
  const known = odds[k] * chanceOf(answer, 1 - tables.slip[k], rest);
  odds[k] =
    (known + (learn + LEAST_WEIGHT) * ifUnknown) / ((1 - learn + LEAST_PROBABILITY) * ifUnknown);
  if (odds[k] > HUGE * HUGE) {
    odds[k] /= HUGE;
    exponent[k]++;
  } else if (exponent[k] > 0 && odds[k] < HUGE) {
    odds[k] *= HUGE;
    exponent[k]--;
  }
}

/**
 * The chain rule back through one answer. A skill's chance, guess + (1 − slip − guess) × mastery,
 * enters the prediction, the other skills' `rest` and the shares, where ∂wᵢ/∂strengthₛ is
 * sharpness × wₛ (wᵢ − δᵢₛ). Each `byX` is the log-likelihood's derivative by X.
 */
function reverseStep(
  pass: Pass,
  skills: readonly number[],
  correct: number,
  prediction: number,
): void {
  const { rules, tables, gradients, trials, adjoint, unknown, reading, shares, byShare } = pass;
  const byLogPrediction = correct ? 1 : -prediction / (1 - prediction + LEAST_PROBABILITY);
  // Each skill's `others` is overwritten, once used, with the derivative by its logarithm.
  const byLogRest = reading.others;
  const byMixed =
    rules.predict === 'product' ? 0 : byLogPrediction / (prediction + LEAST_PROBABILITY);
  const sharpness = typeof pass.choice === 'number' ? pass.choice : 0;
  let byAllRests = 0;
  let byAllShares = 0;
  for (let s = 0; s < skills.length; s++) {
    byAllRests += byLogRest[s] = reverseUpdate(pass, skills[s], s, correct);
    byShare[s] += byMixed * reading.chances[s];
    byAllShares += shares[s] * byShare[s];
  }
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    const predicts = rules.predict === 'product' ? 1 : shares[s];
    const byLogChance =
      (rules.predict === 'product' ? byLogPrediction : 0) + byAllRests - byLogRest[s];
    let byChance = byLogChance / (reading.chances[s] + LEAST_PROBABILITY) + byMixed * shares[s];
    const byStrength = sharpness * shares[s] * (byAllShares - byShare[s]);
    if (rules.weakest === 'least-known') adjoint[k] += PER_LOG_ODDS * byStrength;
    else byChance += byStrength;
    const mastery = 1 - unknown[k];
    gradients.guess[k] += byChance * unknown[k];
    gradients.slip[k] -= byChance * mastery;
    adjoint[k] += byChance * (1 - tables.slip[k] - tables.guess[k]) * mastery * unknown[k];
    trials.learn[k] += predicts * unknown[k];
    trials.guess[k] += predicts * unknown[k];
    trials.slip[k] += predicts * mastery;
  }
}

/** Takes skill k's adjoint back through its update, and sets `byShare`. Returns the derivative by ln `restSucceeds`. */
function reverseUpdate(pass: Pass, k: number, place: number, correct: number): number {
  const { rules, tables, gradients, odds, adjoint, reading } = pass;
  const spared = answerFor(rules.update, false, correct);
  const answer = blend(spared ?? NO_EVIDENCE, correct, pass.shares[place]);
  const practice = spared === undefined ? pass.shares[place] : 1;
  const rest = restSucceeds(rules.update, reading.others[place], correct);
  const learn = tables.learn[k] * practice;
  const ifKnown = chanceOf(answer, 1 - tables.slip[k], rest);
  const ifUnknown = chanceOf(answer, tables.guess[k], rest);

  // The new log-odds are ln((seen + learn) / (1 − learn)), with the odds seen just after the answer.
  const seen = (odds[k] * ifKnown) / ifUnknown;
  const bySeen = adjoint[k] / (seen + learn + LEAST_WEIGHT);
  const byLearn = bySeen + adjoint[k] / (1 - learn + LEAST_PROBABILITY);
  gradients.learn[k] += byLearn * practice;
  adjoint[k] = bySeen * seen;
  const byAnswer =
    adjoint[k] * ((1 - 2 * tables.slip[k]) / ifKnown + (1 - 2 * tables.guess[k]) / ifUnknown);
  pass.byShare[place] =
    byAnswer * (correct - (spared ?? NO_EVIDENCE)) +
    (spared === undefined ? byLearn * tables.learn[k] : 0);
  const slope = (2 * answer - 1) * rest * adjoint[k];
  const byKnown = slope / ifKnown;
  const byUnknown = slope / ifUnknown;
  gradients.slip[k] -= byKnown;
  gradients.guess[k] -= byUnknown;
  const restMatters = rules.update === 'bayes' && !correct;
  return restMatters ? (1 - tables.slip[k]) * byKnown - tables.guess[k] * byUnknown : 0;
}
