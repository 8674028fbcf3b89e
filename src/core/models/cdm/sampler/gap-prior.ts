import { GAP_POWER, logGapPrior } from '../../../inference/policy.ts';
import { variableOf, type Problem } from './problem.ts';

/** The prior's factor (1 − slip − guess)^GAP_POWER, for each item or skill. It is 1 where a problem has none. */
export class GapPrior {
  private readonly applies: boolean;
  private readonly guess: Float64Array;
  private readonly slip: Float64Array;

  constructor(problem: Problem, vector: Float64Array) {
    this.applies = problem.gap;
    this.guess = variableOf(problem, vector, 'guess').values;
    this.slip = variableOf(problem, vector, 'slip').values;
  }

  /** Its logarithm, at the present values unless others are given. */
  log(at: number, guess = this.guess[at], slip = this.slip[at]): number {
    return this.applies ? logGapPrior(guess, slip) : 0;
  }

  /** That logarithm's derivative, by guess or by slip. */
  derivative(at: number): number {
    return this.applies ? -GAP_POWER / (1 - this.slip[at] - this.guess[at]) : 0;
  }
}
