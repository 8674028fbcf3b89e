/** What a model hands to `estimate`: named blocks of parameters and a log-likelihood. */
import type { Design } from '../data/dataset.ts';
import { valuesOf, type Parameters, type ParameterSpec } from './parameters.ts';

/**
 * A light prior whose logarithm is added to the log-likelihood: pseudo-counts for a
 * probability, or a normal on the working scale (the logit of a probability, the logarithm of a
 * positive value, and otherwise the value itself).
 */
export type Penalty =
  | { readonly successes: number; readonly failures: number }
  | {
      readonly mean: number;
      readonly sd: number;
      /** Set where this is the model's own distribution of students, and so counts as evidence. */
      readonly population?: boolean;
    };

/** All the values of one parameter. */
export interface Block {
  readonly spec: ParameterSpec;
  /** The `of` of each value. */
  readonly keys: readonly string[];
  /** One number for all the values, or one each. Defaults to the mean of the spec's typical values. */
  readonly start?: number | ArrayLike<number>;
  /** A second start, for a value that often has two explanations. */
  readonly otherStart?: number;
  /** In place of the policy's prior. Off under `mle`. */
  readonly penalty?: Penalty;
  /** Besides the prior: for each value, a number of pseudo-observations that follow `from`. */
  readonly borrowed?: { readonly from: number; readonly answers: readonly number[] };
  /** Set where the values, such as students', are linked to each other only through other blocks. */
  readonly unlinked?: boolean;
  /**
   * Numbers sets of values, across blocks, that trade off closely with each other and only loosely
   * with the rest. Where there are too many values to invert together, each set still is.
   */
  readonly clusters?: readonly (number | undefined)[];
  /**
   * For all blocks or none: the parts of the model, such as skills, that each value bears on. Basin
   * hopping starts some parts afresh, and keeps the rest.
   */
  readonly parts?: readonly (readonly number[])[];
}

/** A block at one point, on its natural scale. `gradient` and `curvature` arrive zeroed. */
export interface Column {
  readonly value: Float64Array;
  /** The log-likelihood's derivative by each value. */
  readonly gradient: Float64Array;
  /**
   * Optional, for all blocks or none: roughly minus the second derivative. With the information
   * that the complete data would hold, the first step is EM's and later ones accelerate it.
   */
  readonly curvature: Float64Array;
}

export function createColumn(length: number): Column {
  const [value, gradient, curvature] = [0, 1, 2].map(() => new Float64Array(length));
  return { value, gradient, curvature };
}

export type Columns<Name extends string> = Readonly<Record<Name, Column>>;

export interface Problem<Name extends string = string> {
  readonly blocks: Readonly<Record<Name, Block>>;
  /** Returns the log-likelihood at the columns' values, and fills in their derivatives. */
  logLikelihood(this: void, columns: Columns<Name>): number;
  /**
   * Optional: minus the second derivatives at the last evaluation, size × size.
   * A free block's values begin at its offset, and a fixed one has none.
   */
  information?(this: void, offsets: ReadonlyMap<string, number>, size: number): Float64Array;
  /** Roughly the multiplications in one `logLikelihood`. It limits restarts, and the work on intervals. */
  readonly cost: number;
  /** The gain below which a search ends, where `logLikelihood` is itself found by iteration. */
  readonly tolerance?: number;
  /** Set for a concave log-likelihood with correlated values, so that the search begins with Newton's step. */
  readonly newton?: boolean;
  /** Set where there may be several local maxima, so that seeded random starts are tried as well. */
  readonly multimodal?: boolean;
}

/** The log-likelihood at named values, for a model that wants what an evaluation leaves behind. */
export function logLikelihoodAt(problem: Problem, design: Design, parameters: Parameters): number {
  const columns = Object.entries(problem.blocks).map(([name, { spec, keys }]) => {
    const value = valuesOf({ ...spec, keys: () => keys }, design, parameters);
    return [name, { ...createColumn(keys.length), value }] as const;
  });
  return problem.logLikelihood(Object.fromEntries(columns));
}

/** Fills in the derivatives of a probability from an E-step's expected counts. */
export function addCounts(column: Column, at: number, successes: number, failures: number): void {
  const p = column.value[at];
  column.gradient[at] += successes / p - failures / (1 - p);
  column.curvature[at] += (successes + failures) / (p * (1 - p));
}
