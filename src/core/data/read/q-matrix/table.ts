import type { QMatrix } from '../../qmatrix.ts';

/** A Q-matrix as a file or pasted cells give it. Unlike a Dataset's, its rows may be empty. */
export interface QTable extends QMatrix {
  /** False where the items were numbered here: step1, step2 and so on. */
  readonly namedItems: boolean;
  readonly namedSkills: boolean;
  /** The heading over the items' names, which may be that of a column in the data. */
  readonly itemHeading?: string;
  /** A grid's columns that are filled, but not with ticks. */
  readonly ignored?: readonly string[];
  readonly notices: readonly string[];
}
