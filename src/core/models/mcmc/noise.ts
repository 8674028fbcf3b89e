import type { Slot } from './problem.ts';

/**
 * How answers follow from knowledge. It begins with every skill known. Between `open` and `close` a
 * skill must be held as known throughout, and only then may the values in its slots change.
 */
export interface Noise {
  /** By kind of answer: P(answer | skill unknown) / P(answer | skill known), given the other skills. */
  readonly ratio: Float64Array;
  /** By kind. The caller adds each answer's chance of meeting the skill unknown. */
  readonly expected: Float64Array;
  /** The guesses and slips that move with the skill's own parameters. */
  slotsOf(skill: number): Slot[];
  /** Writes the `kind` of each opportunity that `read` lists from `from` to `to`. */
  open(skill: number, read: Int32Array, kind: Int32Array, from: number, to: number): void;
  /** Fills `ratio` and resets `expected`. Returns the log-likelihood with the skill known, up to a constant. */
  weigh(skill: number): number;
  /** Writes the log-likelihood's slope for each slot, from `at` on, once `expected` is complete. */
  differentiate(skill: number, slope: Float64Array, at: number): void;
  close(skill: number): void;
  /**
   * Multiplies each joint state's weight by P(answer | state) / P(answer | all of `cluster` known).
   * A state has a bit for each unknown skill of the cluster, and `needs` for each that is needed.
   */
  weighStates(
    answer: number,
    cluster: readonly number[],
    needs: number,
    weight: Float64Array,
  ): void;
  /** Takes note that the skill is unknown (1), or no longer so (−1), before each of its mastery times. */
  count(skill: number, change: 1 | -1): void;
  /** Moves guess and slip, given all mastery times. */
  update(): void;
}
