import { scratch } from '../../../math/scratch.ts';
import { gapScore, logGap } from './gap-prior.ts';
import { derivativeOnFree, fromFree, isFixed, logFreePrior, toFree } from './priors.ts';
import type { Variable } from './problem.ts';
import type { Chain } from './state.ts';

/** One value of a variable. */
interface Coordinate extends Variable {
  readonly at: number;
  /** Its index in the `score` that `differentiate` takes. */
  readonly scoreAt: number;
}

/**
 * The values that one skill's HMC moves together: its value of each of the `own` variables, such as learn,
 * and then the guess and slip of each of the `owners`, which are items under DINA and skills under NIDA.
 * A *point* holds those that are not fixed, on the free scale.
 */
export class Block {
  /** The length of a point. */
  readonly size: number;
  private readonly chain: Chain;
  private readonly coordinates: readonly Coordinate[];
  private readonly owners: readonly number[];
  private readonly firstGuess: number;
  private readonly saved: Float64Array;

  constructor(chain: Chain, skill: number, own: readonly Variable[], owners: readonly number[]) {
    const { guess, slip } = chain.variables;
    this.chain = chain;
    this.coordinates = own
      .map((variable) => ({ variable, at: skill }))
      .concat(owners.flatMap((at) => [guess, slip].map((variable) => ({ variable, at }))))
      .map(({ variable: { prior, values }, at }, scoreAt) => ({ prior, values, at, scoreAt }))
      .filter(({ prior }) => !isFixed(prior));
    this.size = this.coordinates.length;
    this.owners = owners;
    this.firstGuess = own.length;
    this.saved = scratch(this.size);
  }

  /** Writes the present `point`, and saves it for `restore`. */
  read(point: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, values, at } = this.coordinates[i];
      point[i] = toFree(prior, (this.saved[i] = values[at]));
    }
  }

  moveTo(point: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, values, at } = this.coordinates[i];
      values[at] = fromFree(prior, point[i]);
    }
  }

  restore(): void {
    this.coordinates.forEach(({ values, at }, i) => (values[at] = this.saved[i]));
  }

  /** The log prior density of the present point, up to a constant. */
  logPrior(): number {
    let sum = 0;
    for (const { prior, values, at } of this.coordinates) sum += logFreePrior(prior, values[at]);
    for (const owner of this.owners) sum += logGap(this.chain, owner);
    return sum;
  }

  /** The log posterior's `gradient` at the present point, from the log-likelihood's `score` for every value. */
  differentiate(score: Float64Array, gradient: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, values, at, scoreAt } = this.coordinates[i];
      const ofGap = scoreAt < this.firstGuess ? 0 : gapScore(this.chain, at);
      gradient[i] = derivativeOnFree(prior, values[at], score[scoreAt] + ofGap);
    }
  }
}
