/** What an error in the parameters costs a tutor that uses them: Coetzee 2014, Section 7. */
import { logistic, logit } from '../../math/logistic.ts';
import { bernoulli, createRandom, type Random } from '../../math/random.ts';
import { condition, predictCorrect, transition } from '../../hmm/filter.ts';
import { byName } from '../../hmm/values.ts';
import type { ByParameter, Population } from './design.ts';

export interface TutorRequest extends Population {
  /** Prior, learn, guess and slip for each tutor in turn. */
  readonly estimates: Float64Array;
  /** The tutor sets problems until its belief reaches this, or until MOST_PROBLEMS. */
  readonly threshold: number;
  readonly seed: number;
}

/** Averages over tutors and their students. */
export interface TutorOutcome {
  /** The root mean square gap between a tutor's predictions and those of the true values. */
  readonly predictionGap: number;
  /** The share of students declared to have mastered a skill that they do not know. */
  readonly tooEarly: number;
  /** Problems set to a student who already knew the skill. */
  readonly overPractice: number;
}

export const MOST_PROBLEMS = 30;
const STUDENTS = 12_000;

/**
 * Shares STUDENTS new students among the tutors. The same students meet every set of tutors, so
 * that differences are not luck. Each is scored by the exact chance, given the answers, that the
 * skill is known, which is less noisy than drawing the hidden state.
 */
export function assessTutors(request: TutorRequest): TutorOutcome {
  const { estimates, steps, seed } = request;
  const tutors = estimates.length / 4;
  const students = tutors * Math.ceil(STUDENTS / tutors);
  const totals = { squaredGap: 0, tooEarly: 0, overPractice: 0 };
  for (let student = 0; student < students; student++) {
    const tutor = byName((_, j) => estimates[4 * (student % tutors) + j]);
    teach(request, tutor, createRandom(seed, student), totals);
  }
  return {
    predictionGap: Math.sqrt(totals.squaredGap / (students * steps)),
    tooEarly: totals.tooEarly / students,
    overPractice: totals.overPractice / students,
  };
}

function teach(
  { truth, steps, threshold }: TutorRequest,
  tutor: ByParameter,
  random: Random,
  totals: { squaredGap: number; tooEarly: number; overPractice: number },
): void {
  const enough = logit(threshold);
  let exact = logit(truth.prior);
  let believed = logit(tutor.prior);
  let practising = true;
  for (let t = 0; practising || t < steps; t++) {
    if (practising && believed >= enough) totals.tooEarly += logistic(-exact);
    practising &&= believed < enough && t < MOST_PROBLEMS;
    if (practising) totals.overPractice += logistic(exact);
    const chance = predictCorrect(exact, truth.guess, truth.slip);
    if (t < steps) {
      totals.squaredGap += (predictCorrect(believed, tutor.guess, tutor.slip) - chance) ** 2;
    }
    const correct = bernoulli(random, chance);
    exact = transition(condition(exact, correct, truth.guess, truth.slip), truth.learn);
    believed = transition(condition(believed, correct, tutor.guess, tutor.slip), tutor.learn);
  }
}
