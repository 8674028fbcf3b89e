import { LEAST_PRODUCT } from '../../../math/underflow.ts';
import { mergeSequences, type MergedSequence } from './clusters.ts';
import type { Noise } from './noise.ts';
import { variableOf } from './problem.ts';
import type { Chain } from './state.ts';

const TABLED_TICKS = 32;

/**
 * The mastery times of a few skills together, given those of the others, by the recursion of
 * mastery-times.ts on their joint states. A state has a bit for each skill that is *unknown*. `noise` must have all
 * the cluster's skills as known during `sum` and `draw`.
 */
export class JointTimes {
  readonly merged: readonly MergedSequence[];
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly cluster: readonly number[];
  private readonly states: number;
  private readonly learn: Float64Array;
  /** By member and ticks: the chance of not learning. */
  private readonly stays: Float64Array;
  /** By state: the likelihood of the remaining answers, relative to that with every skill known. */
  private readonly beta: Float64Array;

  constructor(chain: Chain, noise: Noise, cluster: readonly number[]) {
    this.merged = mergeSequences(chain.layout, cluster);
    this.chain = chain;
    this.noise = noise;
    this.cluster = cluster;
    this.states = 1 << cluster.length;
    this.learn = variableOf(chain.problem, chain.state.vector, 'learn').values;
    this.stays = new Float64Array(cluster.length * TABLED_TICKS);
    this.beta = new Float64Array(this.states);
  }

  /** The log-likelihood with the mastery times summed out, or NaN near overflow, which rejects the move. */
  sum(odds: Float64Array): number {
    const { stays, cluster, learn } = this;
    cluster.forEach((skill, member) => {
      stays[member * TABLED_TICKS] = 1;
      for (let i = member * TABLED_TICKS + 1; i < (member + 1) * TABLED_TICKS; i++) {
        stays[i] = stays[i - 1] * (1 - learn[skill]);
      }
    });
    let sum = 0;
    for (const sequence of this.merged) {
      this.pass(sequence);
      let total = 0;
      for (let state = 0; state < this.states; state++) {
        total += this.chanceAtStart(sequence, state, odds) * this.beta[state];
      }
      sum += total < 1 / LEAST_PRODUCT ? Math.log(total) : NaN;
    }
    return sum;
  }

  /** Draws the mastery times into the chain's state. It follows a `sum` at the same parameters. */
  draw(odds: Float64Array): void {
    const { states, beta, cluster } = this;
    const { first } = this.chain.layout;
    const { masteredAt } = this.chain.state;
    for (const sequence of this.merged) {
      const { sequences, needs } = sequence;
      const saved = new Float64Array(needs.length * states);
      this.pass(sequence, saved);
      let now = this.choose((state) => this.chanceAtStart(sequence, state, odds) * beta[state]);
      for (const p of sequences) if (p >= 0) masteredAt[p] = first[p];
      for (let t = 0; t < needs.length && now !== 0; t++) {
        const before = now;
        now = this.choose((state) => {
          let weight = state & ~before ? 0 : saved[t * states + state];
          for (let member = 0; member < cluster.length; member++) {
            const stay = this.stay(sequence, t, member);
            if ((before >> member) & 1) weight *= (state >> member) & 1 ? stay : 1 - stay;
          }
          return weight;
        });
        sequences.forEach((p, member) => {
          if (((now & needs[t]) >> member) & 1) masteredAt[p]++;
        });
      }
    }
  }

  /** Fills `beta` for the start of the sequence, and `saved` for each of its answers. */
  private pass(sequence: MergedSequence, saved?: Float64Array): void {
    const { states, beta, cluster, noise } = this;
    const { answers, needs } = sequence;
    beta.fill(1);
    for (let t = answers.length - 1; t >= 0; t--) {
      noise.multiplyStates(answers[t], cluster, needs[t], beta);
      saved?.set(beta, t * states);
      for (let member = 0, bit = 1; bit < states; member++, bit *= 2) {
        const stay = this.stay(sequence, t, member);
        if (stay === 1) continue;
        for (let state = bit; state < states; state = (state + 1) | bit) {
          beta[state] = stay * beta[state] + (1 - stay) * beta[state - bit];
        }
      }
    }
  }

  /** The chance that an unknown skill is still unknown at answer `t`, from the answer before. */
  private stay({ answers, needs, sequences }: MergedSequence, t: number, member: number): number {
    const { problem, layout } = this.chain;
    let ticks = t > 0 ? (needs[t - 1] >> member) & 1 : 0;
    if (problem.clock === 'step') {
      const from = t > 0 ? answers[t - 1] : problem.start[layout.studentOf[Math.max(...sequences)]];
      ticks = answers[t] - from;
    }
    return ticks < TABLED_TICKS
      ? this.stays[member * TABLED_TICKS + ticks]
      : (1 - this.learn[this.cluster[member]]) ** ticks;
  }

  private chanceAtStart({ sequences }: MergedSequence, state: number, odds: Float64Array): number {
    let chance = 1;
    for (let member = 0; member < sequences.length; member++) {
      const against = sequences[member] < 0 ? 0 : odds[sequences[member]];
      chance *= ((state >> member) & 1 ? against : 1) / (1 + against);
    }
    return chance;
  }

  private choose(weightOf: (state: number) => number): number {
    let chosen = 0;
    for (let state = 0, total = 0; state < this.states; state++) {
      const weight = weightOf(state);
      total += weight;
      if (this.chain.random() * total < weight) chosen = state;
    }
    return chosen;
  }
}
