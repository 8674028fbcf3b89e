import type { Moments } from '../../math/quadrature.ts';

/** A likelihood with θ integrated out, over columns that it reads and fills in. */
export interface TraitLikelihood {
  readonly cost: number;
  readonly evaluate: () => number;
  /** Each student's posterior of θ, as of the last evaluation. */
  readonly proficiencies: () => readonly Moments[];
}
