/** Students of any model, who practise one kind of problem. */
import { numberedQ, type QMatrix } from '../../data/qmatrix.ts';
import { InputError } from '../../text/errors.ts';
import type { Parameters } from '../../inference/parameters.ts';
import type { Sequences } from '../../hmm/prefix-tree.ts';
import type { KtValues } from '../../hmm/values.ts';
import { playStudent, type PlayedStudent } from '../../hmm/worked-steps.ts';
import { findModel, type ModelChoice } from '../../models/catalogue.ts';
import { learnersOf, simulatedDesign } from '../../models/simulate.ts';
import { stopTime, type Criterion } from '../../models/stopping.ts';
import { trackedSkills } from '../../models/base/tracing.ts';
import { exactCourse, type Course } from './exact.ts';

export interface ModelStudents extends ModelChoice {
  /** For `problemQ(skills)`. A parameter that is left out takes its typical values. */
  readonly parameters?: Parameters;
  /** How many skills the problem needs. Knowing it takes them all, or one under the maximum. */
  readonly skills?: number;
  /** Where a model has no hidden mastery, the true chance of a right answer that counts as knowing. */
  readonly competent?: number;
}

export type Students = KtValues | ModelStudents;

export const COMPETENT = 0.8;
export const SIMULATED_STUDENTS = 4000;

export const problemQ = (skills: number): QMatrix =>
  numberedQ([Array.from({ length: skills }, (_, k) => k + 1)]);

/**
 * A class that never stops. A rule changes nothing before it stops a student, so every rule can be
 * tried on these same answers.
 */
export function playStudents(
  students: Students,
  count: number,
  steps: number,
  seed: number,
): PlayedStudent[] {
  if (!('model' in students)) {
    const values = { ...students, forget: students.forget ?? 0 };
    return Array.from({ length: count }, (_, n) => playStudent(values, steps, seed, n + 1));
  }
  const { skills = 1, competent = COMPETENT } = students;
  const design = simulatedDesign(problemQ(skills), count);
  const model = findModel(students.model);
  const tracked = [...trackedSkills(model, design.q).keys()];
  const enough = model.dimensions.credit === 'maximum' ? 1 : tracked.length;
  const { learnerFor } = learnersOf({ ...students, seed }, design);
  return design.students.map((_, n) => {
    const learner = learnerFor(n);
    const knows = (): boolean => {
      if (learner.knows) return tracked.filter((k) => learner.knows?.(k)).length >= enough;
      if (learner.chance) return learner.chance(0) >= competent;
      throw new InputError(`${model.name} does not say what a student knows.`);
    };
    const [answers, known]: [number[], boolean[]] = [[], [knows()]];
    for (let t = 0; t < steps; t++) {
      answers.push(learner.answer(0));
      known.push(knows());
    }
    return { answers, known };
  });
}

export interface TutoredStudent extends PlayedStudent {
  /** Whether the rule ended the answers, and not the cap. */
  readonly stopped: boolean;
}

export function underRule(criterion: Criterion, { answers, known }: PlayedStudent): TutoredStudent {
  const time = stopTime(criterion, answers);
  if (time < 0) return { answers, known, stopped: false };
  return { answers: answers.slice(0, time), known: known.slice(0, time + 1), stopped: true };
}

export function sequencesOf(played: readonly PlayedStudent[]): Sequences {
  const start = new Int32Array(played.length + 1);
  played.forEach(({ answers }, n) => (start[n + 1] = start[n] + answers.length));
  const correct = new Uint8Array(start[played.length]);
  played.forEach(({ answers }, n) => correct.set(answers, start[n]));
  return { start, correct };
}

export function simulatedCourse(played: readonly PlayedStudent[], criterion: Criterion): Course {
  const [practising, right]: number[][] = [[], []];
  let [problems, tooEarly, overPractice, unfinished] = [0, 0, 0, 0];
  for (const { answers, known } of played) {
    const time = stopTime(criterion, answers);
    const given = time < 0 ? answers.length : time;
    if (time < 0) unfinished++;
    else if (!known[time]) tooEarly++;
    problems += given;
    for (let t = 0; t < given; t++) {
      practising[t] = (practising[t] ?? 0) + 1;
      right[t] = (right[t] ?? 0) + answers[t];
      if (known[t]) overPractice++;
    }
  }
  const each = (total: number): number => total / played.length;
  return {
    problems: each(problems),
    tooEarly: each(tooEarly),
    overPractice: each(overPractice),
    unfinished: each(unfinished),
    practising: practising.map(each),
    right: right.map(each),
  };
}

/** Enough scores for shares to be right to about 0.0001. */
const SCORES = 400;

/** Tries rules on some students: exactly for KT's, and else on one simulated class. */
export function coursesOf(
  students: Students,
  most: number,
  seed: number,
): (criterion: Criterion, scores?: number) => Course {
  if (!('model' in students)) {
    return (criterion, scores = SCORES) => exactCourse(students, criterion, most, scores);
  }
  const played = playStudents(students, SIMULATED_STUDENTS, most, seed);
  return (criterion) => simulatedCourse(played, criterion);
}
