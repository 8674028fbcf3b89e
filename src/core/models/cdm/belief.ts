/**
 * What one student may know of one group of skills, at each proficiency node. Queries write one
 * probability for each node into `out`.
 */
export interface Belief {
  /** The chance of a right answer. */
  predict(item: number, out: Float64Array): void;
  /** The chance that all of `skills` are known. */
  known(skills: readonly number[], out: Float64Array): void;
  observe(item: number, correct: number): void;
  /** Lets an unknown skill stay unknown with probability exp(`logStay`). */
  learn(skill: number, logStay: number): void;
}
