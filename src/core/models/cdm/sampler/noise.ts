/**
 * How mastery becomes an answer, under DINA or NIDA, as one skill's update sees it: with the other
 * skills' mastery times given. A skill is *removed* while its own times are summed out. It then counts
 * as known throughout, and its guesses and slips may change. At first every skill is removed.
 */
export interface Noise {
  /** By opportunity. Answers of one kind have the same likelihood under each state of the skill. */
  readonly kind: Int32Array;
  /** By kind: P(answer | skill unknown) / P(answer | skill known). */
  readonly ratio: Float64Array;
  /** By kind: the expected number of answers given with the skill unknown. The caller adds to it. */
  readonly expected: Float64Array;
  /** The items or skills whose guess and slip move with this skill's own parameters. */
  ownersOf(skill: number): readonly number[];
  /** Stops conditioning on the skill's mastery times, and takes in those of the other skills. */
  remove(skill: number): void;
  /** Conditions on them again. */
  add(skill: number): void;
  /** With the skill known throughout, up to a constant. It also fills `ratio` and resets `expected`. */
  logLikelihoodIfKnown(skill: number): number;
  /** Writes the derivative by each owner's guess and slip, from `at` on, once `expected` is complete. */
  differentiate(skill: number, score: Float64Array, at: number): void;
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
  /** Updates guess and slip, given all mastery times. */
  update(): void;
}
