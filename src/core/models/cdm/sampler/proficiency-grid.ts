import { oddsAgainst, OGIVE_SCALE } from '../../../math/logistic.ts';
import { LogProduct } from '../../../math/underflow.ts';
import type { Initial } from './initial.ts';
import type { Variable } from './problem.ts';
import type { Proficiency } from './proficiency.ts';
import type { Chain } from './state.ts';

/** With more skills than this to a student, θ is known well enough to be conditioned on, as a single node. */
const FEW_SKILLS = 16;
/** So it is where `a` may pass this, since odds at the nodes could then span more than their bounds. */
const STEEPEST = 5;
/** The distance between nodes is in posterior sds of a typical student. */
const SINGLE = { nodes: 1, distance: 1 };
const COARSE = { nodes: 4, distance: 1.35 };
const FINE = { nodes: 7, distance: 1 };
/** From this many students, what the coarse nodes reveal of each θ adds up to slow `a`. */
const LARGE_CLASS = 500;

/**
 * Sums proficiency out while the skills are updated. With few skills to a student, θ is mostly
 * noise that was drawn to suit the present `a`, so `a` could hardly move given θ.
 *
 * Each student has a few evenly spaced nodes, one of which is the present θ. Every node would give
 * the same set, so summing over it and then drawing from it is an exact Gibbs step, however coarse.
 */
export class ProficiencyGrid implements Initial {
  readonly variables: readonly Variable[];
  readonly nodes: number;
  private readonly chain: Chain;
  private readonly proficiency: Proficiency;
  private readonly theta: Float64Array;
  private readonly distance: number;
  private spacing = 1;
  /** By student: the lowest node. */
  private readonly lowest: Float64Array;
  /** By student and node: the prior, times the factors of the sequences that are included. */
  private readonly weight: Float64Array;
  /** By sequence and node. */
  private readonly factor: Float64Array;

  constructor(chain: Chain, proficiency: Proficiency) {
    this.chain = chain;
    this.proficiency = proficiency;
    this.variables = [proficiency.a, proficiency.b];
    this.theta = proficiency.theta;
    const few = chain.state.masteredAt.length <= FEW_SKILLS * this.theta.length;
    const summed = this.theta.length < LARGE_CLASS ? COARSE : FINE;
    const { nodes, distance } = few && proficiency.a.prior.high <= STEEPEST ? summed : SINGLE;
    this.nodes = nodes;
    this.distance = distance;
    this.lowest = new Float64Array(this.theta.length);
    this.weight = new Float64Array(nodes * this.theta.length);
    this.factor = new Float64Array(nodes * chain.state.masteredAt.length);
  }

  /** Lays the nodes through each θ, around the student's mean in burn-in, with no skill included. */
  place(): void {
    const { theta, lowest, weight, proficiency, nodes } = this;
    const spacing = (this.spacing = this.distance * proficiency.typicalSd());
    // From one node to the next, the normal density's ratio itself falls by this factor.
    const decay = Math.exp(-spacing * spacing);
    for (let n = 0; n < theta.length; n++) {
      const cell = Math.floor((theta[n] - proficiency.burnInMean[n]) / spacing + nodes / 2);
      lowest[n] = theta[n] - spacing * (cell - nodes * Math.floor(cell / nodes));
      let ratio = Math.exp(-spacing * (lowest[n] + spacing / 2));
      for (let j = 0, density = 1; j < nodes; j++, density *= ratio, ratio *= decay) {
        weight[nodes * n + j] = density;
      }
    }
  }

  /** Multiplies each node's weight by the skill's factor in p(θ), as `Proficiency` gives it. */
  include(skill: number, bayesFactor: Float64Array): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, factor, lowest, nodes } = this;
    const a = this.proficiency.a.values[skill];
    const b = this.proficiency.b.values[skill];
    const fall = Math.exp(-OGIVE_SCALE * a * this.spacing);
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const at = nodes * studentOf[p];
      let odds = oddsAgainst(lowest[studentOf[p]], a, b);
      const unit = 1 / (1 + bayesFactor[p]);
      let total = 0;
      for (let j = 0; j < nodes; j++, odds *= fall) {
        factor[nodes * p + j] = (unit * (1 + odds * bayesFactor[p])) / (1 + odds);
        total += weight[at + j] *= factor[nodes * p + j];
      }
      total = 1 / total;
      for (let j = 0; j < nodes; j++) weight[at + j] *= total;
    }
  }

  exclude(skill: number): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, factor, nodes } = this;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      for (let j = 0; j < nodes; j++) weight[nodes * studentOf[p] + j] /= factor[nodes * p + j];
    }
  }

  fillOdds(skill: number, odds: Float64Array): void {
    this.proficiency.fillOdds(skill, odds);
  }

  /** P(known) and P(unknown) are means over the nodes, given the other skills. This one must be excluded. */
  sum(skill: number, bayesFactor: Float64Array, odds: Float64Array, score: Float64Array): number {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, lowest, spacing, nodes } = this;
    const a = this.proficiency.a.values[skill];
    const b = this.proficiency.b.values[skill];
    const fall = Math.exp(-OGIVE_SCALE * a * spacing);
    const likelihood = new LogProduct();
    let ofA = 0;
    let ofB = 0;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const n = studentOf[p];
      let gap = b - lowest[n];
      let atNode = oddsAgainst(lowest[n], a, b);
      let known = 0;
      let unknown = 0;
      // With σ = P(known | θ): d unknown / db = 1.7 a Σ w σ (1 − σ), and / da = 1.7 Σ w σ (1 − σ) (b − θ).
      let byB = 0;
      let byA = 0;
      for (let j = nodes * n, end = j + nodes; j < end; j++, atNode *= fall, gap -= spacing) {
        const chance = 1 / (1 + atNode);
        const share = weight[j] * chance;
        known += share;
        unknown += share * atNode;
        byB += share * atNode * chance;
        byA += share * atNode * chance * gap;
      }
      const total = known + unknown * bayesFactor[p];
      const byUnknown = (bayesFactor[p] - 1) / total;
      odds[p] = unknown / known;
      ofA += byUnknown * byA;
      ofB += byUnknown * byB;
      likelihood.times(total);
    }
    score[0] = OGIVE_SCALE * ofA;
    score[1] = OGIVE_SCALE * a * ofB;
    return likelihood.log();
  }

  /** Draws each θ from its nodes. Every skill must be included. */
  draw(): void {
    const { theta, lowest, weight, spacing, chain, nodes } = this;
    for (let n = 0; n < theta.length; n++) {
      let total = 0;
      for (let j = 0; j < nodes; j++) total += weight[nodes * n + j];
      let rest = total * chain.random();
      let j = 0;
      while (j < nodes - 1 && (rest -= weight[nodes * n + j]) > 0) j++;
      theta[n] = lowest[n] + j * spacing;
    }
  }
}
