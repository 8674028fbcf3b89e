/** The sentences under the pictures. Each is computed from the numbers that its picture draws. */
import type { PlayedStudent, SkillValues, WorkedStep } from '../../../core/hmm/worked-steps.ts';
import { count, percent } from '../../ui/format.ts';
import { isMastered, luckOf, masteryTime, ROUNDING } from './beliefs.ts';
import type { TraceValues } from './settings.ts';

/** A belief as a percentage that never rounds to a certainty. */
export function chance(p: number): string {
  if (p > 0.995) return '>99%';
  return p > 0 && p < 0.005 ? '<1%' : percent(p);
}

/** `no slips`, `1 slip`, `2 slips`. */
export function some(number: number, noun: string, plural = `${noun}s`): string {
  return number === 0 ? `no ${plural}` : count(number, noun, plural);
}

export const answerWord = (correct: number): string => (correct ? 'right' : 'wrong');

/** Like `chance`, but a belief just short of mastery is not rounded up to the threshold. */
export function chanceAgainst(belief: number, threshold: number): string {
  const misleads = !isMastered(belief, threshold) && chance(belief) === percent(threshold);
  return misleads ? percent(Math.floor(1000 * belief) / 1000, 1) : chance(belief);
}

export function stepSentence(
  step: WorkedStep,
  number: number,
  { forget, threshold }: TraceValues,
): string {
  const written = (belief: number): string => chanceAgainst(belief, threshold);
  function moved(from: number, to: number): string {
    if (written(from) !== written(to))
      return `${to > from ? 'raised' : 'lowered'} it to ${written(to)}`;
    return Math.abs(to - from) < ROUNDING ? 'did not move it' : 'barely moved it';
  }
  const { correct, before, seen, after } = step;
  const practice = forget > 0 ? 'learning and forgetting' : 'the chance to learn';
  return `Before answer ${number} the belief was ${written(before)}. A ${answerWord(correct)} answer ${moved(before, seen)}, then ${practice} ${moved(seen, after)}.`;
}

export function masterySentence(beliefs: readonly number[], threshold: number): string {
  const reached = masteryTime(beliefs, threshold);
  if (reached < 0) return `Mastery, at ${percent(threshold)}, has not been reached.`;
  const when = reached === 0 ? 'before any answer' : `after ${count(reached, 'answer')}`;
  const lost = !isMastered(beliefs[beliefs.length - 1], threshold);
  return `Mastery was reached ${when}${lost ? ', but belief has since fallen back' : ''}.`;
}

export function truthSentence({ answers, known }: PlayedStudent): string {
  const first = known.indexOf(true);
  const lapses = known.filter((now, t) => !now && known[t - 1]).length;
  let story =
    first === 0 ? 'knew the skill from the start' : `learned the skill after answer ${first}`;
  if (first < 0) story = 'has not learned the skill';
  if (lapses > 0) story += ` and forgot it ${lapses === 1 ? 'once' : count(lapses, 'time')}`;
  const [guesses, slips] = ['guess', 'slip'].map(
    (kind) => answers.filter((correct, t) => luckOf(correct, known[t]) === kind).length,
  );
  return `In truth the student ${story}, with ${some(guesses, 'lucky guess', 'lucky guesses')} and ${some(slips, 'slip')}.`;
}

/** What goes wrong once guess + slip reaches 1, or nothing while it is below. */
export function noiseWarning({ guess, slip }: SkillValues): string | undefined {
  const excess = guess + slip - 1;
  if (excess < -ROUNDING) return undefined;
  if (excess <= ROUNDING) {
    return `Guess + slip = 1. A student is right ${percent(guess)} of the time whether or not they know the skill, so answers are no evidence at all, and belief follows the same path whatever is answered.`;
  }
  return `Guess + slip is above 1. A student who knows the skill is right less often (${percent(1 - slip)}) than one who does not (${percent(guess)}), so the model runs backwards: right answers lower the belief and wrong ones raise it.`;
}
