import type { Grid, Moments } from '../../math/quadrature.ts';

/** The posterior of θ that some students share. */
export interface Posterior extends Grid {
  readonly students: readonly number[];
}

/** A likelihood with θ integrated out, over columns that it reads and fills in. */
export interface TraitLikelihood {
  readonly cost: number;
  readonly evaluate: () => number;
  /** Each student's posterior of θ, as of the last evaluation. */
  readonly proficiencies: () => readonly Moments[];
  /** The same in full, where θ stays still. It takes about as long as an evaluation. */
  readonly posteriors?: () => Posterior[];
}
