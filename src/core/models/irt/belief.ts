import { oddsAgainst } from '../../math/logistic.ts';
import { TINY } from '../../math/underflow.ts';
import { answerChance, type Curve } from './curves.ts';
import {
  curvatureOf,
  EDGE_WEIGHT,
  logPrior,
  MAX_CURVATURE,
  MAX_NODES,
  WIDEST_SPACING,
} from './lattice.ts';

/** A node is dropped well after it stops mattering, as bringing it back costs a pass of the history. */
const DROP_WEIGHT = EDGE_WEIGHT ** 3;

/** The posterior of one student's fixed θ, from a standard normal prior and the answers so far. */
export class ProficiencyBelief {
  private readonly history: { curve: Curve; correct: number }[] = [];
  private spacing = WIDEST_SPACING;
  private first = 0;
  /** The posterior density at first, first + spacing, and so on. */
  private weights = [Math.exp(logPrior(0))];
  private logEvidence = 0;
  private oddsFor: Curve | undefined;
  private readonly odds: number[] = [];

  constructor() {
    this.settle();
  }

  predict(curve: Curve): number {
    const { weights } = this;
    const odds = this.oddsOn(curve);
    let right = 0;
    let total = 0;
    for (let i = 0; i < weights.length; i++) {
      right += weights[i] * answerChance(odds[i], curve.c, 1);
      total += weights[i];
    }
    return right / total;
  }

  update(curve: Curve, correct: number): void {
    const { weights } = this;
    const odds = this.oddsOn(curve);
    let total = 0;
    for (let i = 0; i < weights.length; i++) {
      total += weights[i] *= answerChance(odds[i], curve.c, correct);
    }
    for (let i = 0; i < weights.length; i++) weights[i] /= total;
    this.logEvidence += Math.log(total);
    this.history.push({ curve, correct });
    this.oddsFor = undefined;
    this.settle();
  }

  private oddsOn(curve: Curve): number[] {
    const { odds, first, spacing, weights } = this;
    if (this.oddsFor === curve) return odds;
    for (let i = 0; i < weights.length; i++) {
      odds[i] = oddsAgainst(first + i * spacing, curve.a, curve.b);
    }
    this.oddsFor = curve;
    return odds;
  }

  private weightAt(node: number): number {
    const theta = this.first + node * this.spacing;
    let [log, product] = [logPrior(theta) - this.logEvidence, 1];
    for (const { curve, correct } of this.history) {
      product *= answerChance(oddsAgainst(theta, curve.a, curve.b), curve.c, correct);
      if (product > TINY) continue;
      log += Math.log(product);
      product = 1;
    }
    return Math.exp(log + Math.log(product));
  }

  /** Moves the lattice's ends to follow the posterior, and halves its spacing while it is coarse. */
  private settle(): void {
    const { weights } = this;
    let largest = 0;
    for (let i = 0; i < weights.length; i++) if (weights[i] > largest) largest = weights[i];
    while (weights[1] < DROP_WEIGHT * largest) {
      weights.shift();
      this.first += this.spacing;
    }
    while (weights[weights.length - 2] < DROP_WEIGHT * largest) weights.pop();
    while (weights[0] > EDGE_WEIGHT * largest) {
      weights.unshift(this.weightAt(-1));
      this.first -= this.spacing;
    }
    while (weights[weights.length - 1] > EDGE_WEIGHT * largest) {
      weights.push(this.weightAt(weights.length));
    }
    if (
      weights.length > MAX_NODES ||
      curvatureOf(weights, 0, weights.length, largest) <= MAX_CURVATURE
    )
      return;
    this.weights = weights.flatMap((weight, i) => (i ? [this.weightAt(i - 0.5), weight] : weight));
    this.spacing /= 2;
    this.settle();
  }
}
