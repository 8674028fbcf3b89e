import { scratch } from '../../math/scratch.ts';
import { Gap } from './gap.ts';
import type { Noise } from './noise.ts';
import {
  fromFree,
  isFixed,
  logFreePrior,
  slopeOnFree,
  toFree,
  type BoundedPrior,
} from './priors.ts';
import { columnOf } from './problem.ts';
import type { Chain } from './state.ts';

/** Roughly, the variance of a skill's share of knowers on the probit scale, times its tracks. */
const SHARE_VARIANCE = 20;
/** Near its mean, a normal prior's sd is a quarter on the free scale. */
const FREE_SD = 0.25;

/**
 * The values that move together in each skill's update, as a point on the free scale: those for its
 * start, learn, and those that the noise adds. `select` comes before the other methods.
 *
 * The answers fix the share of students who start with a skill, about Φ(−ab / √(1 + a²)), far better
 * than they fix `a` or `b`. So `b` is stretched to follow that share, which straightens the ridge.
 */
export class Blocks {
  /** By skill: how many of its values are not fixed. */
  readonly sizes: readonly number[];
  /** The most values that a skill has, with the fixed ones. */
  readonly widest: number = 0;
  /** The place of learn in a point, or −1 if it is fixed. */
  readonly learnAt: number;
  private readonly chain: Chain;
  /** For the values of each skill from first[k] on: the prior, the place in the vector, and that among the slopes. */
  private readonly first: number[] = [];
  private readonly priors: BoundedPrior[] = [];
  private readonly places: number[] = [];
  private readonly slopes: number[] = [];
  /** Likewise: the item or skill of a guess or slip, or else −1. */
  private readonly owners: number[] = [];
  /** By skill: the distinct owners. */
  private readonly paired: number[][] = [];
  private readonly gap: Gap;
  private readonly saved: Float64Array;
  private readonly stretched: boolean;
  private skill = 0;
  private from = 0;
  private size = 0;
  /** Where the prior of `b` takes over from the answers. */
  private floor = 0;

  constructor(chain: Chain, noise: Noise) {
    const { problem } = chain;
    const own = [...(problem.trait ? ['a', 'b'] : ['prior']), 'learn'].map((name) =>
      columnOf(problem, name),
    );
    this.chain = chain;
    this.gap = new Gap(problem, chain.state.vector);
    this.learnAt = own
      .filter(({ prior }) => !isFixed(prior))
      .findIndex(({ name }) => name === 'learn');
    this.stretched = problem.trait && !isFixed(own[0].prior) && !isFixed(own[1].prior);
    for (let skill = 0; skill < problem.skills; skill++) {
      const slots = [...own.map((column) => ({ column, at: skill })), ...noise.slotsOf(skill)];
      this.first.push(this.places.length);
      this.widest = Math.max(this.widest, slots.length);
      slots.forEach(({ column, at }, slope) => {
        if (isFixed(column.prior)) return;
        this.priors.push(column.prior);
        this.places.push(column.offset + at);
        this.slopes.push(slope);
        this.owners.push(slope < own.length ? -1 : at);
      });
      this.paired.push([...new Set(slots.slice(own.length).map(({ at }) => at))]);
    }
    this.sizes = this.first.map((from, k) => (this.first[k + 1] ?? this.places.length) - from);
    this.saved = scratch(this.widest);
  }

  /** Turns to a skill, and reads its present `point`. */
  select(skill: number, point: Float64Array): void {
    const { firstTrack } = this.chain.layout;
    this.skill = skill;
    this.from = this.first[skill];
    this.size = this.sizes[skill];
    this.floor = SHARE_VARIANCE / (firstTrack[skill + 1] - firstTrack[skill] + 1);
    for (let i = 0; i < this.size; i++) {
      this.saved[i] = this.value(i);
      point[i] = toFree(this.priors[this.from + i], this.saved[i]);
    }
    if (this.stretched) point[1] *= this.stretch();
  }

  moveTo(point: Float64Array): void {
    const { priors, places, from } = this;
    const { vector } = this.chain.state;
    for (let i = 0; i < this.size; i++) {
      const free = i === 1 && this.stretched ? point[i] / this.stretch() : point[i];
      vector[places[from + i]] = fromFree(priors[from + i], free);
    }
  }

  /** Puts back the values that `select` found. */
  restore(): void {
    const { vector } = this.chain.state;
    for (let i = 0; i < this.size; i++) vector[this.places[this.from + i]] = this.saved[i];
  }

  /** The log prior density of the present point, up to a constant. */
  logPrior(): number {
    let sum = this.stretched ? -Math.log(this.stretch()) : 0;
    for (let i = 0; i < this.size; i++)
      sum += logFreePrior(this.priors[this.from + i], this.value(i));
    for (const at of this.paired[this.skill]) sum += this.gap.log(at);
    return sum;
  }

  /** The log posterior's `gradient` at the present point, from the log-likelihood's `slope` for each value. */
  differentiate(point: Float64Array, slope: Float64Array, gradient: Float64Array): void {
    const { priors, slopes, owners, from } = this;
    for (let i = 0; i < this.size; i++) {
      const ofGap = owners[from + i] < 0 ? 0 : this.gap.slope(owners[from + i]);
      gradient[i] = slopeOnFree(priors[from + i], this.value(i), slope[slopes[from + i]] + ofGap);
    }
    if (!this.stretched) return;
    const { low, high } = priors[from];
    const a = this.value(0);
    const ofLogStretch = a / ((1 + a * a) * (a * a + this.floor * (1 + a * a)));
    gradient[1] /= this.stretch();
    gradient[0] -=
      ((1 + gradient[1] * point[1]) * ofLogStretch * (a - low) * (high - a)) / (high - low);
  }

  private value(i: number): number {
    return this.chain.state.vector[this.places[this.from + i]];
  }

  private stretch(): number {
    const a = this.value(0);
    return Math.sqrt(((a * a) / (1 + a * a) + this.floor) / (1 + this.floor)) / FREE_SD;
  }
}
