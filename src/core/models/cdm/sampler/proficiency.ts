import { oddsAgainst, OGIVE_SCALE } from '../../../math/logistic.ts';
import { scratch } from '../../../math/scratch.ts';
import { LogProduct } from '../../../math/underflow.ts';
import type { Initial } from './initial.ts';
import type { Variable } from './problem.ts';
import { tuningOf, type Chain } from './state.ts';

const NODES = 5;
/** The distance between a student's nodes, in posterior sds of their θ, and the sd of its logarithm. */
const SPACING = { sds: 1.3, jitter: 0.2 };
/** Past this `a`, the odds at the lowest node could meet the bound in `oddsAgainst` while others do not. */
const STEEPEST = 5;

/**
 * Proficiency, summed over a grid while the skills are updated, and then drawn from it. With few skills
 * to a student, θ is mostly noise that was drawn to suit the present `a`, so `a` could hardly move given θ.
 *
 * Given each sequence's Bayes factor B (mastery-times.ts), students are independent, and
 *
 *   p(θ) ∝ N(θ; 0, 1) Π_skills (1 + odds(θ) B) / (1 + odds(θ)),
 *
 * where odds(θ) = exp(−1.7 a (θ − b)) are those of starting unknown (Xu & Mostow 2014, Equation 3).
 *
 * A student's grid is a few evenly spaced nodes, one of which is the present θ. Any of them would give
 * the same grid, so this is an exact Gibbs step and no approximation, however coarse the grid. Each
 * sweep draws a new spacing, so that θ can reach any value.
 */
export class Proficiency implements Initial {
  readonly variables: readonly Variable[];
  private readonly chain: Chain;
  private readonly theta: Float64Array;
  /** By student: the mean and the variance of θ during burn-in. */
  private readonly mean: Float64Array;
  private readonly variance: Float64Array;
  /** By student: the lowest node, and the distance from one to the next. */
  private readonly lowest: Float64Array;
  private readonly spacing: Float64Array;
  /** By student and node: p(θ), with only the factors of the skills that are included. */
  private readonly weight: Float64Array;
  /** By sequence and node: its factor in p(θ). */
  private readonly factor: Float64Array;
  private readonly nodeOdds = scratch(NODES);

  constructor(chain: Chain) {
    const { a, b, theta } = chain.variables;
    const students = theta.values.length;
    this.chain = chain;
    this.variables = [a, b];
    this.theta = theta.values;
    this.mean = tuningOf(chain, 'theta mean', students, 0);
    this.variance = tuningOf(chain, 'theta variance', students, 1);
    this.lowest = new Float64Array(students);
    this.spacing = new Float64Array(students);
    this.weight = new Float64Array(NODES * students);
    this.factor = new Float64Array(NODES * chain.state.masteredAt.length);
  }

  /**
   * Lays each student's nodes, with no skill included. The line is cut into windows that are `NODES`
   * spacings wide, one of them centred on the student's mean, and the grid fills the window that holds θ.
   */
  placeGrid(): void {
    const { theta, lowest, spacing, weight } = this;
    const sds = SPACING.sds * Math.exp(SPACING.jitter * this.chain.normal());
    for (let n = 0; n < theta.length; n++) {
      spacing[n] = sds * Math.sqrt(this.variance[n]);
      const cell = Math.floor((theta[n] - this.mean[n]) / spacing[n] + NODES / 2);
      const nodesBelow = cell - NODES * Math.floor(cell / NODES);
      lowest[n] = theta[n] - nodesBelow * spacing[n];
      for (let j = 0; j < NODES; j++) {
        const node = lowest[n] + j * spacing[n];
        weight[NODES * n + j] = Math.exp(-(node * node) / 2);
      }
    }
  }

  /** Multiplies the weights by the skill's factors, and makes each student's sum to 1. */
  include(skill: number, bayesFactor: Float64Array): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, factor } = this;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const at = NODES * studentOf[p];
      const odds = this.oddsAtNodes(skill, studentOf[p]);
      const unit = 1 / (1 + bayesFactor[p]); // keeps the factors at most 1
      let total = 0;
      for (let j = 0; j < NODES; j++) {
        factor[NODES * p + j] = (unit * (1 + odds[j] * bayesFactor[p])) / (1 + odds[j]);
        total += weight[at + j] *= factor[NODES * p + j];
      }
      total = 1 / total;
      for (let j = 0; j < NODES; j++) weight[at + j] *= total;
    }
  }

  /** Divides the skill's factors out again. */
  exclude(skill: number): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, factor } = this;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      for (let j = 0; j < NODES; j++) weight[NODES * studentOf[p] + j] /= factor[NODES * p + j];
    }
  }

  fillOdds(skill: number, odds: Float64Array): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const [a, b] = this.variables;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      odds[p] = oddsAgainst(this.theta[studentOf[p]], a.values[skill], b.values[skill]);
    }
  }

  /** P(known) and P(unknown) are weighted sums over the nodes. The skill must be excluded. */
  sum(skill: number, bayesFactor: Float64Array, odds: Float64Array, score: Float64Array): number {
    const { firstSequence, studentOf } = this.chain.layout;
    const { weight, lowest, spacing } = this;
    const a = this.variables[0].values[skill];
    const b = this.variables[1].values[skill];
    const likelihood = new LogProduct();
    let ofA = 0;
    let ofB = 0;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const n = studentOf[p];
      const atNodes = this.oddsAtNodes(skill, n);
      let known = 0;
      let unknown = 0;
      // With σ = P(known | θ): d unknown / db = 1.7 a Σ w σ (1 − σ), and / da = 1.7 Σ w σ (1 − σ) (b − θ).
      let byB = 0;
      let byA = 0;
      for (let j = 0, above = b - lowest[n]; j < NODES; j++, above -= spacing[n]) {
        const chance = 1 / (1 + atNodes[j]);
        const ifKnown = weight[NODES * n + j] * chance;
        const ifUnknown = ifKnown * atNodes[j];
        known += ifKnown;
        unknown += ifUnknown;
        byB += ifUnknown * chance;
        byA += ifUnknown * chance * above;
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

  /** Draws each θ from its nodes. Every skill must be included. Burn-in also tracks its mean and variance. */
  draw(): void {
    const { theta, weight, mean, variance } = this;
    const { random, adaptation } = this.chain;
    for (let n = 0; n < theta.length; n++) {
      let total = 0;
      for (let j = 0; j < NODES; j++) total += weight[NODES * n + j];
      let rest = total * random();
      let j = 0;
      while (j < NODES - 1 && (rest -= weight[NODES * n + j]) > 0) j++;
      theta[n] = this.lowest[n] + j * this.spacing[n];
      const deviation = theta[n] - mean[n];
      mean[n] += adaptation * deviation;
      variance[n] += adaptation * (deviation * deviation - variance[n]);
    }
  }

  /** The odds of starting unknown at each of student n's nodes, which fall by one ratio from node to node. */
  private oddsAtNodes(skill: number, n: number): Float64Array {
    const { nodeOdds: odds, lowest, spacing } = this;
    const a = this.variables[0].values[skill];
    const b = this.variables[1].values[skill];
    const ratio = Math.exp(-OGIVE_SCALE * a * spacing[n]);
    odds[0] = oddsAgainst(lowest[n], a, b);
    for (let j = 1; j < NODES; j++) {
      odds[j] = a <= STEEPEST ? odds[j - 1] * ratio : oddsAgainst(lowest[n] + j * spacing[n], a, b);
    }
    return odds;
  }
}
