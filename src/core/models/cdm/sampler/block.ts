import { scratch } from '../../../math/scratch.ts';
import { GapPrior } from './gap-prior.ts';
import { derivativeOnFree, fromFree, isFixed, logFreePrior, toFree } from './priors.ts';
import type { BoundedPrior } from '../../../inference/chain-report.ts';
import { columnOf, type Slot } from './problem.ts';
import type { Chain } from './state.ts';

/** A value of a block that is not fixed. */
interface Coordinate {
  readonly prior: BoundedPrior;
  /** Its index in the chain's vector, and in the `score` that `differentiate` takes. */
  readonly place: number;
  readonly slot: number;
  /** For a guess or a slip: its item or skill. Otherwise −1. */
  readonly owner: number;
}

/**
 * The values that one skill's HMC moves together: `a` and `b` or else `prior`, then `learn`, then the
 * guesses and slips in `noiseSlots`. A *point* holds those that are not fixed, on the free scale.
 */
export class Block {
  /** The length of a point, and that of a score, which has the fixed values too. */
  readonly size: number;
  readonly slots: number;
  /** The index of learn in a point, or −1 if it is fixed. */
  readonly learnAt: number;
  private readonly vector: Float64Array;
  private readonly coordinates: readonly Coordinate[];
  private readonly owners: readonly number[];
  private readonly gap: GapPrior;
  private readonly saved: Float64Array;

  constructor({ problem, state }: Chain, skill: number, noiseSlots: readonly Slot[]) {
    const names = [...(problem.trait ? ['a', 'b'] : ['prior']), 'learn'];
    const own = names.map((name) => ({ column: columnOf(problem, name), at: skill }));
    this.coordinates = [...own, ...noiseSlots]
      .map(({ column: { prior, offset }, at }, slot) => {
        return { prior, place: offset + at, slot, owner: slot < own.length ? -1 : at };
      })
      .filter(({ prior }) => !isFixed(prior));
    this.size = this.coordinates.length;
    this.slots = own.length + noiseSlots.length;
    this.learnAt = this.coordinates.findIndex(({ slot }) => slot === own.length - 1);
    this.vector = state.vector;
    this.owners = [...new Set(noiseSlots.map(({ at }) => at))];
    this.gap = new GapPrior(problem, state.vector);
    this.saved = scratch(this.size);
  }

  /** Writes the present `point`, and saves it for `restore`. */
  read(point: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, place } = this.coordinates[i];
      point[i] = toFree(prior, (this.saved[i] = this.vector[place]));
    }
  }

  moveTo(point: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, place } = this.coordinates[i];
      this.vector[place] = fromFree(prior, point[i]);
    }
  }

  restore(): void {
    for (let i = 0; i < this.size; i++) this.vector[this.coordinates[i].place] = this.saved[i];
  }

  /** The log prior density of the present point, up to a constant. */
  logPrior(): number {
    let sum = 0;
    for (const { prior, place } of this.coordinates) sum += logFreePrior(prior, this.vector[place]);
    for (const owner of this.owners) sum += this.gap.log(owner);
    return sum;
  }

  /** The log posterior's `gradient` at the present point, from the log-likelihood's `score`. */
  differentiate(score: Float64Array, gradient: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const { prior, place, slot, owner } = this.coordinates[i];
      const ofGap = owner < 0 ? 0 : this.gap.derivative(owner);
      gradient[i] = derivativeOnFree(prior, this.vector[place], score[slot] + ofGap);
    }
  }
}
