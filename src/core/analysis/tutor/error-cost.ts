/** What an error in the parameters costs a tutor that uses them: Coetzee 2014, Section 7. */
import { logistic } from '../../math/logistic.ts';
import { bernoulli, createRandom } from '../../math/random.ts';
import { predictCorrect } from '../../hmm/filter.ts';
import { byName } from '../../hmm/values.ts';
import { criterionOf } from '../../models/stopping.ts';
import type { Population } from '../coetzee/design.ts';
import type { RuleOutcome } from './exact.ts';

export interface TutorRequest extends Population {
  /** Prior, learn, guess and slip for each tutor in turn. */
  readonly estimates: Float64Array;
  /** The tutor sets problems until its belief reaches this, or until it has set `most`. */
  readonly threshold: number;
  readonly most: number;
  readonly seed: number;
}

/** Averages over tutors and their students. */
export interface TutorOutcome extends Pick<RuleOutcome, 'tooEarly' | 'overPractice'> {
  /** The root mean square gap between a tutor's predictions and those of the true values. */
  readonly predictionGap: number;
}

const STUDENTS = 12_000;

/**
 * Shares STUDENTS new students among the tutors. The same students meet every set of tutors, so
 * that differences are not luck. Each is scored by the exact chance, given the answers, that the
 * skill is known, which is less noisy than drawing the hidden state.
 */
export function assessTutors(request: TutorRequest): TutorOutcome {
  const { truth, estimates, steps, most, seed } = request;
  const rule = { kind: 'threshold', level: request.threshold } as const;
  const ideal = criterionOf(rule, truth);
  const tutors = estimates.length / 4;
  const students = tutors * Math.ceil(STUDENTS / tutors);
  let [squaredGap, tooEarly, overPractice] = [0, 0, 0];
  for (let student = 0; student < students; student++) {
    const tutor = byName((_, j) => estimates[4 * (student % tutors) + j]);
    const { start, goal, next } = criterionOf(rule, tutor);
    const random = createRandom(seed, student);
    let [exact, believed] = [ideal.start, start];
    for (let t = 0, practising = true; practising || t < steps; t++) {
      if (practising && believed >= goal) tooEarly += logistic(-exact);
      practising &&= believed < goal && t < most;
      if (practising) overPractice += logistic(exact);
      const chance = predictCorrect(exact, truth.guess, truth.slip);
      if (t < steps)
        squaredGap += (predictCorrect(believed, tutor.guess, tutor.slip) - chance) ** 2;
      const correct = bernoulli(random, chance);
      exact = ideal.next(exact, correct);
      believed = next(believed, correct);
    }
  }
  return {
    predictionGap: Math.sqrt(squaredGap / (students * steps)),
    tooEarly: tooEarly / students,
    overPractice: overPractice / students,
  };
}
