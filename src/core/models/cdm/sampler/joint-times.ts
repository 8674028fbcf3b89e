import { drawIndex } from '../../../math/random.ts';
import { LEAST_PRODUCT } from '../../../math/underflow.ts';
import { sumOf } from '../../../math/vectors.ts';
import { mergeSequences, type MergedSequence } from './clusters.ts';
import type { Noise } from './noise.ts';
import type { Chain } from './state.ts';
import type { Transitions } from './transitions.ts';

/**
 * The mastery times of a cluster's skills together, given those of the others, by the recursion of
 * mastery-times.ts on their joint states. A state has a bit for each skill that is *unknown*.
 * All the cluster's skills must be removed from `noise`.
 */
export class JointTimes {
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly transitions: Transitions;
  private readonly cluster: readonly number[];
  private readonly merged: readonly MergedSequence[];
  /** By state: the likelihood of the remaining answers, relative to that with every skill known. */
  private readonly beta: Float64Array;

  constructor(chain: Chain, noise: Noise, transitions: Transitions, cluster: readonly number[]) {
    this.chain = chain;
    this.noise = noise;
    this.transitions = transitions;
    this.cluster = cluster;
    this.merged = mergeSequences(chain.layout, cluster);
    this.beta = new Float64Array(1 << cluster.length);
  }

  /** The log-likelihood with the mastery times summed out, or NaN near overflow, which rejects the move. */
  sum(odds: Float64Array): number {
    for (const skill of this.cluster) this.transitions.fill(skill);
    let sum = 0;
    for (const sequence of this.merged) {
      const total = this.backward(sequence, odds);
      sum += total < 1 / LEAST_PRODUCT ? Math.log(total) : NaN;
    }
    return sum;
  }

  /** Draws each student's first state, and then each moment of learning. It follows a `sum` at the present values. */
  draw(odds: Float64Array): void {
    const { beta } = this;
    const { layout, state, random } = this.chain;
    for (const sequence of this.merged) {
      const { sequences, members } = sequence;
      const hazard = new Float64Array(members.length * beta.length);
      const total = this.backward(sequence, odds, hazard);
      const chances = beta.map((weight) => weight / total);
      let unknown = drawIndex(random, chances);
      for (const p of sequences) if (p >= 0) state.masteredAt[p] = layout.first[p];
      members.forEach((member, t) => {
        if (!((unknown >> member) & 1)) return;
        if (random() < hazard[t * beta.length + unknown]) unknown -= 1 << member;
        else state.masteredAt[sequences[member]]++;
      });
    }
  }

  /**
   * Returns one student's likelihood, and leaves each first state's part of it in `beta`. By opportunity
   * and state, `hazard` receives the chance, given the answers, that the skill is learned just before it.
   */
  private backward(sequence: MergedSequence, odds: Float64Array, hazard?: Float64Array): number {
    const { beta, cluster, noise } = this;
    const { answer, gap } = this.chain.layout;
    const { sequences, opportunities, members, needs } = sequence;
    const states = beta.length;
    beta.fill(1);
    for (let t = opportunities.length - 1; t >= 0; t--) {
      const o = opportunities[t];
      if (needs[t] !== 0) noise.multiplyStates(answer[o], cluster, needs[t], beta);
      const learned = this.transitions.learned[gap[o]];
      const stayed = this.transitions.stayed[gap[o]];
      // Each state in which this skill is unknown.
      for (let bit = 1 << members[t], state = bit; state < states; state = (state + 1) | bit) {
        beta[state] = learned * beta[state - bit] + stayed * beta[state];
        if (hazard) hazard[t * states + state] = (learned * beta[state - bit]) / beta[state];
      }
    }
    for (let member = 0; member < cluster.length; member++) {
      const against = sequences[member] < 0 ? 0 : odds[sequences[member]];
      const known = 1 / (1 + against);
      for (let state = 0; state < states; state++) {
        beta[state] *= (state >> member) & 1 ? against * known : known;
      }
    }
    return sumOf(beta);
  }
}
