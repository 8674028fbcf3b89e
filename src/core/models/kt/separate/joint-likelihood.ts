/**
 * The log-likelihood of a rule's own step-by-step predictions, with its exact gradient by
 * reverse-mode differentiation of the filter. Beliefs are kept as odds, so that a step takes no
 * logarithm or exponential.
 */
import type { Dataset } from '../../../data/dataset.ts';
import type { Columns } from '../../../inference/problem.ts';
import { HUGE, LEAST_PROBABILITY, LEAST_WEIGHT, LogProduct } from '../../../math/underflow.ts';
import { perName, type HmmName, type Tables } from '../../../hmm/values.ts';
import {
  answerFor,
  multiplyOthers,
  createReading,
  predictStep,
  restSucceeds,
  type Reading,
  type Rules,
} from './step.ts';

/** The state of one pass. The arrays from `tables` on are indexed by skill. */
interface Pass {
  readonly data: Dataset;
  readonly rules: Rules;
  readonly weakest: Int32Array;
  readonly reading: Reading;
  /** The odds that one student's answers overwrote, in order. */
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

/** Holding each answer's `weakest` skill still makes the function smooth. */
export function jointLikelihood(
  data: Dataset,
  rules: Rules,
  weakest: Int32Array,
): (columns: Columns<HmmName>) => number {
  const { q, students, start } = data;
  const skills = q.skills.length;
  const usesBy = (n: number): number =>
    data.item.subarray(start[n], start[n + 1]).reduce((sum, j) => sum + q.skillsOf[j].length, 0);
  const tape = new Float64Array(students.reduce((most, _, n) => Math.max(most, usesBy(n)), 0));
  const [odds, adjoint, unknown] = [0, 1, 2].map(() => new Float64Array(skills));
  const exponent = new Int32Array(skills);
  const state = { reading: createReading(q), tape, odds, exponent, adjoint, unknown };
  return (columns) => {
    const tables = perName((name) => columns[name].value);
    const gradients = perName((name) => columns[name].gradient);
    const trials = perName((name) => columns[name].curvature);
    const pass = { data, rules, weakest, tables, gradients, trials, ...state };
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
  const { data, odds, tape } = pass;
  const [first, end] = [data.start[student], data.start[student + 1]];
  const likelihood = new LogProduct();
  let at = 0;
  for (let i = first; i < end; i++) {
    const skills = data.q.skillsOf[data.item[i]];
    const prediction = read(pass, skills, i);
    for (let s = 0; s < skills.length; s++) {
      tape[at++] = odds[skills[s]];
      update(pass, skills[s], s, data.correct[i]);
    }
    likelihood.times(chanceOf(data.correct[i], prediction, 1));
  }
  for (let i = end - 1; i >= first; i--) {
    const skills = data.q.skillsOf[data.item[i]];
    for (let s = skills.length - 1; s >= 0; s--) odds[skills[s]] = tape[--at];
    reverseStep(pass, skills, data.correct[i], read(pass, skills, i));
  }
  return likelihood.log();
}

/** Fills in the reading for answer i, and returns its chance of being right. */
function read(pass: Pass, skills: readonly number[], i: number): number {
  const { reading, odds, unknown } = pass;
  const { guess, slip } = pass.tables;
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    unknown[k] = 1 / (1 + odds[k]);
    reading.chances[s] = guess[k] + (1 - slip[k] - guess[k]) * (1 - unknown[k]);
  }
  multiplyOthers(reading, skills.length);
  reading.weakest = pass.weakest[i];
  return predictStep(pass.rules.predict, reading);
}

/** The chance of `answer` from a skill that works with `chance`, where the others do with `rest`. */
function chanceOf(answer: number, chance: number, rest: number): number {
  return 1 - answer + (2 * answer - 1) * chance * rest + LEAST_PROBABILITY;
}

/** Bayes' rule and then learning: odds ← (odds × P(y | known) / P(y | unknown) + learn) / (1 − learn). */
function update(pass: Pass, k: number, place: number, correct: number): void {
  const { rules, tables, reading, odds, exponent } = pass;
  const answer = answerFor(rules.update, place === reading.weakest, correct);
  if (answer === undefined) return;
  const rest = restSucceeds(rules.update, reading.others[place], correct);
  const ifUnknown = chanceOf(answer, tables.guess[k], rest);
  const known = odds[k] * chanceOf(answer, 1 - tables.slip[k], rest);
  odds[k] =
    (known + (tables.learn[k] + LEAST_WEIGHT) * ifUnknown) /
    ((1 - tables.learn[k] + LEAST_PROBABILITY) * ifUnknown);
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
 * enters the prediction and the other skills' `rest`. Each `byX` is the log-likelihood's derivative by X.
 */
function reverseStep(
  pass: Pass,
  skills: readonly number[],
  correct: number,
  prediction: number,
): void {
  const { rules, tables, gradients, trials, adjoint, unknown, reading } = pass;
  const byLogPrediction = correct ? 1 : -prediction / (1 - prediction + LEAST_PROBABILITY);
  // Each skill's `others` is overwritten, once used, with the derivative by its logarithm.
  const byLogRest = reading.others;
  let byAllRests = 0;
  for (let s = 0; s < skills.length; s++) {
    byAllRests += byLogRest[s] = reverseUpdate(pass, skills[s], s, correct);
  }
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    const predicts = Number(rules.predict === 'product' || s === reading.weakest);
    const byLogChance = predicts * byLogPrediction + byAllRests - byLogRest[s];
    const byChance = byLogChance / (reading.chances[s] + LEAST_PROBABILITY);
    const mastery = 1 - unknown[k];
    gradients.guess[k] += byChance * unknown[k];
    gradients.slip[k] -= byChance * mastery;
    adjoint[k] += byChance * (1 - tables.slip[k] - tables.guess[k]) * mastery * unknown[k];
    trials.learn[k] += predicts * unknown[k];
    trials.guess[k] += predicts * unknown[k];
    trials.slip[k] += predicts * mastery;
  }
}

/** Takes skill k's adjoint back through its update. Returns the derivative by ln `restSucceeds`. */
function reverseUpdate(pass: Pass, k: number, place: number, correct: number): number {
  const { rules, tables, gradients, odds, adjoint, reading } = pass;
  const answer = answerFor(rules.update, place === reading.weakest, correct);
  if (answer === undefined) return 0;
  const rest = restSucceeds(rules.update, reading.others[place], correct);
  const learn = tables.learn[k];
  const ifKnown = chanceOf(answer, 1 - tables.slip[k], rest);
  const ifUnknown = chanceOf(answer, tables.guess[k], rest);

  // The new log-odds are ln((seen + learn) / (1 − learn)), with the odds seen just after the answer.
  const seen = (odds[k] * ifKnown) / ifUnknown;
  const bySeen = adjoint[k] / (seen + learn + LEAST_WEIGHT);
  gradients.learn[k] += bySeen + adjoint[k] / (1 - learn);
  adjoint[k] = bySeen * seen;
  const slope = (2 * answer - 1) * rest * adjoint[k];
  const byKnown = slope / ifKnown;
  const byUnknown = slope / ifUnknown;
  gradients.slip[k] -= byKnown;
  gradients.guess[k] -= byUnknown;
  const restMatters = rules.update === 'bayes' && !correct;
  return restMatters ? (1 - tables.slip[k]) * byKnown - tables.guess[k] * byUnknown : 0;
}
