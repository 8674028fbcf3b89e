/** What can be read from one student's answers and the beliefs that follow them. */
import type { WorkedStep } from '../../../core/hmm/worked-steps.ts';

/** Answers as a link holds them, such as `00101`. */
export const answersIn = (text: string): number[] => Array.from(text, Number);

/** The belief after each number of answers, from none to all. */
export function beliefsOf(prior: number, steps: readonly WorkedStep[]): number[] {
  return [prior, ...steps.map((step) => step.after)];
}

/** Log-odds and back moves a belief by a rounding error, which must not decide a tie. */
export const ROUNDING = 1e-12;

export const isMastered = (belief: number, threshold: number): boolean =>
  belief >= threshold - ROUNDING;

/** How many answers it took to reach mastery first, or −1 if it never was. */
export function masteryTime(beliefs: readonly number[], threshold: number): number {
  return beliefs.findIndex((belief) => isMastered(belief, threshold));
}

/** The luck in an answer, if it went against what the student truly knew. */
export function luckOf(correct: number, known: boolean): 'guess' | 'slip' | undefined {
  if (known === Boolean(correct)) return undefined;
  return known ? 'slip' : 'guess';
}
