import type { Slot } from './problem.ts';

/**
 * The emission, DINA's or NIDA's, as one skill's update sees it: with the other skills' mastery
 * times given. It begins with every skill counted as known. Between `open` and `close` the skill
 * must be counted as known throughout, and only then may the values in its slots change.
 */
export interface Noise {
  /** By opportunity. Answers of one kind have the same likelihood under each state of the skill. */
  readonly kind: Int32Array;
  /** By kind: P(answer | skill unknown) / P(answer | skill known). */
  readonly ratio: Float64Array;
  /** By kind: the expected number of answers given with the skill unknown. The caller adds to it. */
  readonly expected: Float64Array;
  /** The guesses and slips that move with the skill's own parameters. */
  slotsOf(skill: number): Slot[];
  /** Takes in the other skills' present mastery times. */
  open(skill: number): void;
  /** With the skill known throughout, up to a constant. It also fills `ratio` and resets `expected`. */
  logLikelihoodIfKnown(skill: number): number;
  /** Writes the log-likelihood's derivative by each slot, from `at` on, once `expected` is complete. */
  differentiate(skill: number, score: Float64Array, at: number): void;
  close(skill: number): void;
  /**
   * Multiplies each joint state's weight by P(answer | state) / P(answer | all of `cluster` known).
   * A state has a bit for each unknown skill of the cluster, and `needs` for each that is needed.
   */
  multiplyStates(
    answer: number,
    cluster: readonly number[],
    needs: number,
    weight: Float64Array,
  ): void;
  /** Counts the skill as unknown (1), or no longer so (−1), before each of its mastery times. */
  count(skill: number, change: 1 | -1): void;
  /** Updates guess and slip, given all mastery times. */
  update(): void;
}
