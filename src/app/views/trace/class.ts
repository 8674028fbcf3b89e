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

/**
 * From when a student who knows the skill has known it, to when mastery was called or, failing
 * that, to now. It is undefined for one who does not know it then.
 */
export function lagOf(
  { beliefs, known }: Member,
  threshold: number,
  shown: number,
): { from: number; to: number; called: boolean } | undefined {
  const call = masteryTime(beliefs.slice(0, shown + 1), threshold);
  const to = call < 0 ? shown : call;
  return known[to] ? { from: known.lastIndexOf(false, to) + 1, to, called: call >= 0 } : undefined;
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
