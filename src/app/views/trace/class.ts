import { mean } from 'simple-statistics';
import { playStudent, workSteps, type PlayedStudent } from '../../../core/hmm/worked-steps.ts';
import { beliefsOf, masteryTime } from './beliefs.ts';
import { truthOf, type TraceValues } from './settings.ts';

export interface Member extends PlayedStudent {
  /** The student's number in the view of one simulated student. */
  readonly number: number;
  /** After each number of answers, from none to all. */
  readonly beliefs: readonly number[];
}

export interface ClassProps {
  readonly values: TraceValues;
  readonly members: readonly Member[];
  /** How many answers each student has given. */
  readonly shown: number;
}

/** A simulated class, with the first to reach mastery first. */
export function playClass(values: TraceValues): Member[] {
  const { students, steps, seed, prior, threshold } = values;
  const members = Array.from({ length: students }, (_, index): Member => {
    const played = playStudent(truthOf(values), steps, seed, index + 1);
    return {
      ...played,
      number: index + 1,
      beliefs: beliefsOf(prior, workSteps(values, played.answers)),
    };
  });
  const rank = ({ beliefs }: Member): number => {
    const reached = masteryTime(beliefs, threshold);
    return (reached < 0 ? beliefs.length : reached) - mean(beliefs);
  };
  return members.toSorted((x, y) => rank(x) - rank(y));
}
