/**
 * An assumed-density filter for a θ that moves: after each answer the posterior is replaced by the
 * normal with the same mean and variance. Its nodes follow the belief, so any length of sequence
 * costs the same for each answer.
 */
import { clamp } from '../../math/clamp.ts';
import { CERTAIN, MAX_LOGIT, OGIVE_SCALE } from '../../math/logistic.ts';
import { normalGrid } from '../../math/quadrature.ts';

const { nodes: rawNodes, weights: WEIGHTS } = normalGrid(17, 4.8);
// An error in the grid's own variance would compound from answer to answer.
const rawSd = Math.sqrt(rawNodes.reduce((sum, node, i) => sum + WEIGHTS[i] * node * node, 0));
const NODES = rawNodes.map((node) => node / rawSd);
const REACH = -NODES[0];

/** What one answer does to a normal belief. x is θ in standard units, and σ the answer's chance. */
export class MovingBelief {
  mean = 0;
  variance = 1;
  /** The posterior's E x and E x². */
  shift = 0;
  square = 0;
  /** E xᵏ σ′ / E σ for k from 0 to 3, which derivatives need. */
  readonly slopes = new Float64Array(4);

  /** Weighs an answer without taking it in, and returns its chance. */
  weigh(a: number, b: number, correct: number): number {
    const slope = (correct ? OGIVE_SCALE : -OGIVE_SCALE) * a;
    const distance = this.mean - b;
    const sd = Math.sqrt(this.variance);
    if (slope * distance - Math.abs(slope) * sd * REACH > CERTAIN) return this.weighCertain();
    // A steeper curve is flattened about its middle, so that the odds stay in range at every node.
    const steepest = MAX_LOGIT / (Math.abs(distance) + sd * REACH);
    const centre = clamp(slope, -steepest, steepest) * distance || 0;
    const spread = clamp(slope, -steepest, steepest) * sd || 0;
    const ratio = Math.exp(-spread * (NODES[1] - NODES[0]));
    let odds = Math.exp(-centre - spread * NODES[0]);
    let m0 = 0,
      m1 = 0,
      m2 = 0,
      d0 = 0,
      d1 = 0,
      d2 = 0,
      d3 = 0;
    for (let i = 0; i < NODES.length; i++, odds *= ratio) {
      const x = NODES[i];
      const chance = 1 / (1 + odds);
      const mass = WEIGHTS[i] * chance;
      const change = mass * (1 - chance);
      m0 += mass;
      m1 += mass * x;
      m2 += mass * x * x;
      d0 += change;
      d1 += change * x;
      d2 += change * x * x;
      d3 += change * x * x * x;
    }
    this.shift = m1 / m0;
    this.square = m2 / m0;
    this.slopes[0] = d0 / m0;
    this.slopes[1] = d1 / m0;
    this.slopes[2] = d2 / m0;
    this.slopes[3] = d3 / m0;
    return Math.min(m0, 1);
  }

  /** An answer that is certain at every node says nothing. */
  private weighCertain(): number {
    this.shift = 0;
    this.square = 1;
    for (let k = 0; k < 4; k++) this.slopes[k] = 0;
    return 1;
  }

  /** The share of the variance that the answer last weighed leaves. */
  get kept(): number {
    return Math.max(this.square - this.shift * this.shift, 1e-6);
  }

  /** Takes in the answer last weighed, and then the step θ ← θ + drift + N(0, wander²). */
  advance(drift: number, wander: number): void {
    this.mean += Math.sqrt(this.variance) * this.shift + drift;
    this.variance = this.variance * this.kept + wander * wander;
  }
}
