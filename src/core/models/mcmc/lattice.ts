import { OGIVE_SCALE } from '../../math/logistic.ts';
import type { Initial } from './initial.ts';
import type { Variable } from './problem.ts';
import { oddsAgainst, type Proficiency } from './proficiency.ts';
import type { Chain } from './state.ts';

/** With more skills than this to a student, θ is known well enough to be held, as a single node. */
const FEW_SKILLS = 16;
/** It is also held where `a` may pass this, since odds at the nodes could then span more than their bounds. */
const STEEPEST = 5;
/** The distance between nodes is in posterior sds of a typical student. */
const HELD = { nodes: 1, distance: 1 };
const COARSE = { nodes: 4, distance: 1.35 };
const FINE = { nodes: 7, distance: 1 };
/** From this many students, what the coarse nodes reveal of each θ adds up to slow `a`. */
const LARGE_CLASS = 500;

/**
 * Sums proficiency out while the skills are updated. With few skills to a student, θ is mostly
 * noise that was drawn to suit the present `a`, and holding it would hold `a` too.
 *
 * Each student has a few evenly spaced nodes, one of which is the present θ. Every node would give
 * the same set, so summing over it and then drawing from it is an exact Gibbs step, however coarse.
 */
export class Lattice implements Initial {
  readonly variables: readonly Variable[];
  readonly nodes: number;
  private readonly chain: Chain;
  private readonly proficiency: Proficiency;
  private readonly theta: Float64Array;
  private readonly distance: number;
  private spacing = 1;
  /** By student: the lowest node. */
  private readonly lowest: Float64Array;
  /** By student and node: the prior, times the factors of the tracks that are included. */
  private readonly weight: Float64Array;
  /** By track and node. */
  private readonly factor: Float64Array;

  constructor(chain: Chain, proficiency: Proficiency) {
    this.chain = chain;
    this.proficiency = proficiency;
    this.variables = [proficiency.a, proficiency.b];
    this.theta = proficiency.theta;
    const few = chain.state.onset.length <= FEW_SKILLS * this.theta.length;
    const summed = this.theta.length < LARGE_CLASS ? COARSE : FINE;
    const { nodes, distance } = few && proficiency.a.prior.high <= STEEPEST ? summed : HELD;
    this.nodes = nodes;
    this.distance = distance;
    this.lowest = new Float64Array(this.theta.length);
    this.weight = new Float64Array(nodes * this.theta.length);
    this.factor = new Float64Array(nodes * chain.state.onset.length);
  }

  /** Lays the nodes through each θ, around the student's usual value, with no skill included. */
  spread(): void {
    const { theta, lowest, weight, proficiency, nodes } = this;
    const spacing = (this.spacing = this.distance * proficiency.typicalSd());
    const bend = Math.exp(-spacing * spacing);
    for (let n = 0; n < theta.length; n++) {
      const cell = Math.floor((theta[n] - proficiency.usual[n]) / spacing + nodes / 2);
      lowest[n] = theta[n] - spacing * (cell - nodes * Math.floor(cell / nodes));
      let rise = Math.exp(-spacing * (lowest[n] + spacing / 2));
      for (let j = 0, density = 1; j < nodes; j++, density *= rise, rise *= bend) {
        weight[nodes * n + j] = density;
      }
    }
  }

  /** Weighs the nodes by the skill's tracks. `against` is their evidence against knowing it at the start. */
  include(skill: number, against: Float64Array): void {
    const { firstTrack, studentOf } = this.chain.layout;
    const { weight, factor, lowest, nodes } = this;
    const slope = OGIVE_SCALE * this.proficiency.a.values[skill];
    const difficulty = this.proficiency.b.values[skill];
    const fall = Math.exp(-slope * this.spacing);
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      const at = nodes * studentOf[p];
      let odds = oddsAgainst(slope, difficulty, lowest[studentOf[p]]);
      const unit = 1 / (1 + against[p]);
      let total = 0;
      for (let j = 0; j < nodes; j++, odds *= fall) {
        factor[nodes * p + j] = (unit * (1 + odds * against[p])) / (1 + odds);
        total += weight[at + j] *= factor[nodes * p + j];
      }
      total = 1 / total;
      for (let j = 0; j < nodes; j++) weight[at + j] *= total;
    }
  }

  exclude(skill: number): void {
    const { firstTrack, studentOf } = this.chain.layout;
    const { weight, factor, nodes } = this;
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      for (let j = 0; j < nodes; j++) weight[nodes * studentOf[p] + j] /= factor[nodes * p + j];
    }
  }

  fillOdds(skill: number, odds: Float64Array): void {
    this.proficiency.fillOdds(skill, odds);
  }

  /** Sums θ out too, given the student's other skills. This one must be excluded. */
  sum(skill: number, against: Float64Array, odds: Float64Array, slope: Float64Array): number {
    const { firstTrack, studentOf } = this.chain.layout;
    const { weight, lowest, spacing, nodes } = this;
    const scale = OGIVE_SCALE * this.proficiency.a.values[skill];
    const difficulty = this.proficiency.b.values[skill];
    const fall = Math.exp(-scale * spacing);
    let sum = 0;
    let product = 1;
    let ofA = 0;
    let ofB = 0;
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      const n = studentOf[p];
      let gap = difficulty - lowest[n];
      let atNode = oddsAgainst(scale, difficulty, lowest[n]);
      let known = 0;
      let unknown = 0;
      // The slope of `unknown` in the log odds, and the same weighted by each node's gap.
      let spread = 0;
      let moment = 0;
      for (let j = nodes * n, end = j + nodes; j < end; j++, atNode *= fall, gap -= spacing) {
        const chance = 1 / (1 + atNode);
        const share = weight[j] * chance;
        known += share;
        unknown += share * atNode;
        spread += share * atNode * chance;
        moment += share * atNode * chance * gap;
      }
      const total = known + unknown * against[p];
      const pull = (against[p] - 1) / total;
      odds[p] = unknown / known;
      ofA += pull * moment;
      ofB += pull * spread;
      product *= total;
      if (product > 1e100 || product < 1e-100) {
        sum += Math.log(product);
        product = 1;
      }
    }
    slope[0] = OGIVE_SCALE * ofA;
    slope[1] = scale * ofB;
    return sum + Math.log(product);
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
