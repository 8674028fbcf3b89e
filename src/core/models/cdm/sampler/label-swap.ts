import { randomIndex } from '../../../math/random.ts';
import { findClusters } from './clusters.ts';
import { logGap } from './gap-prior.ts';
import type { Initial } from './initial.ts';
import { JointTimes } from './joint-times.ts';
import { opportunitiesOf } from './layout.ts';
import type { Noise } from './noise.ts';
import { fromFree, isFixed, logFreePrior, toFree } from './priors.ts';
import type { Variable } from './problem.ts';
import { accepts, type Chain } from './state.ts';
import { Transitions } from './transitions.ts';

/** Swaps are costly. A sweep may visit this many joint states on average, and more for each opportunity. */
const ALLOWANCE = 10_000;
const ALLOWANCE_EACH = 0.2;
/** The chance that each further satellite moves with the one that swaps. */
const FOLLOWING = 0.75;

/**
 * A label-switching Metropolis move, for skills that mostly occur together (clusters.ts). A hub swaps
 * its parameters with its satellites, with all their mastery times summed out (joint-times.ts).
 * One skill at a time could not cross between these modes, because every student's failures would
 * have to pass from one skill to another at once.
 */
export class LabelSwap {
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly initial: Initial;
  private readonly swapped: readonly Variable[];
  private readonly transitions: Transitions;
  private readonly clusters: readonly (readonly number[])[];
  private readonly times: (JointTimes | undefined)[] = [];
  /** The chance that a sweep tries each cluster. */
  private readonly rate: number;

  constructor(chain: Chain, noise: Noise, initial: Initial) {
    const { problem, layout } = chain;
    const { learn, guess } = chain.variables;
    this.chain = chain;
    this.noise = noise;
    this.initial = initial;
    this.swapped = [
      ...initial.variables,
      learn,
      ...(problem.noise === 'nida' ? [guess] : []),
    ].filter(({ prior }) => !isFixed(prior));
    this.transitions = new Transitions(chain);
    this.clusters = findClusters(problem);
    const cost = this.clusters.reduce(
      (sum, [hub, ...rest]) => sum + opportunitiesOf(layout, hub) * (2 << rest.length),
      0,
    );
    this.rate = (ALLOWANCE + ALLOWANCE_EACH * layout.answer.length) / cost;
  }

  update(odds: Float64Array): void {
    this.clusters.forEach((cluster, c) => {
      if (this.chain.random() > this.rate) return;
      this.times[c] ??= new JointTimes(this.chain, this.noise, this.transitions, cluster);
      this.attempt(cluster, this.times[c], odds);
    });
  }

  private attempt(cluster: readonly number[], times: JointTimes, odds: Float64Array): void {
    const { chain, swapped, noise } = this;
    const saved = swapped.map(({ values }) => cluster.map((skill) => values[skill]));
    for (const skill of cluster) noise.remove(skill);
    const before = this.logPosterior(cluster, times, odds);
    this.swap(cluster);
    const after = this.logPosterior(cluster, times, odds);
    if (accepts(chain, after - before)) times.draw(odds);
    else {
      swapped.forEach(({ values }, v) =>
        cluster.forEach((skill, i) => (values[skill] = saved[v][i])),
      );
    }
    for (const skill of cluster) noise.add(skill);
  }

  /**
   * The hub takes one satellite's values, and the satellites shift by as much the other way. On the
   * free scale this keeps volume and is its own inverse, so it needs no Hastings ratio.
   */
  private swap([hub, ...satellites]: readonly number[]): void {
    const { random } = this.chain;
    const lead = satellites[randomIndex(random, satellites.length)];
    const moved = satellites.filter((skill) => skill === lead || random() < FOLLOWING);
    for (const { prior, values } of this.swapped) {
      const shift = toFree(prior, values[hub]) - toFree(prior, values[lead]);
      values[hub] = values[lead];
      for (const skill of moved)
        values[skill] = fromFree(prior, toFree(prior, values[skill]) + shift);
    }
  }

  private logPosterior(cluster: readonly number[], times: JointTimes, odds: Float64Array): number {
    let sum = 0;
    for (const skill of cluster) {
      this.initial.fillOdds(skill, odds);
      if (this.chain.problem.noise === 'nida') sum += logGap(this.chain, skill);
      for (const { prior, values } of this.swapped) sum += logFreePrior(prior, values[skill]);
    }
    return sum + times.sum(odds);
  }
}
