/**
 * The likelihood with crossed random effects, θ and b, both integrated out by expectation propagation
 * (Minka 2001). Each answer is replaced by one Gaussian site on its student and one on its item, which
 * match its first two moments. It works in units of a × θ, where the sites hardly depend on the parameters.
 */
import type { Dataset } from '../../data/dataset.ts';
import { clamp } from '../../math/clamp.ts';
import { OGIVE_SCALE } from '../../math/logistic.ts';
import { endsTest } from '../base/time-points.ts';
import { Factors, logNormaliser, Scores } from './factors.ts';
import type { ItemOrder } from './item-order.ts';
import { MovingBelief } from './moving-belief.ts';

/**
 * In units of a × θ: the students' sd, and their motion at each step. An item's difficulty, less the
 * drift from the average item's usual step to its own, is N(centre + trend × its lateness, spread²).
 * With the trend free, a test that gets easier cannot pass for drift.
 */
export type Population = Record<'a' | 'centre' | 'trend' | 'spread' | 'drift' | 'wander', number>;

export interface Sweep {
  readonly logLikelihood: number;
  readonly gradient: Population;
  /** Roughly minus the second derivatives. */
  readonly curvature: Population;
}

/** One answer measures θ − b with at least this variance. */
const LEAST_NOISE = 4 / OGIVE_SCALE ** 2;

export class CrossedEffects {
  private readonly data: Dataset;
  private readonly belief = new MovingBelief();
  /** By answer. */
  private readonly onStudent: Factors;
  private readonly onItem: Factors;
  /** What a student's later answers say about θ at each answer. */
  private readonly later: Factors;
  /** The product of each item's sites. */
  private readonly items: Factors;
  private readonly order: ItemOrder;

  constructor(data: Dataset, order: ItemOrder) {
    const { item, q } = data;
    this.data = data;
    [this.onStudent, this.onItem, this.later] = [0, 1, 2].map(() => new Factors(item.length));
    this.items = new Factors(q.items.length);
    this.order = order;
  }

  /** Updates every site once, in O(answers). The result is right once it stops changing. */
  sweep(at: Population): Sweep {
    this.recentre(at);
    const gradient = { a: 0, centre: 0, trend: 0, spread: 0, drift: 0, wander: 0 };
    const curvature = { ...gradient };
    const students = new Scores();
    let logLikelihood = 0;
    for (let n = 0; n < this.data.students.length; n++) {
      logLikelihood += this.forward(n, at, gradient, curvature);
      this.backward(n, at.wander, students, at.a);
    }
    const items = this.itemScores(at);
    gradient.a = 2 * at.a * students.byVariance;
    gradient.centre = items.byMean;
    gradient.spread = 2 * at.spread * items.byVariance;
    gradient.trend = items.byCoefficient;
    curvature.a = 2 * at.a ** 2 * students.squares;
    curvature.centre = 1 / (1 / items.precision + 1 / students.precision);
    curvature.spread = 2 * at.spread ** 2 * items.squares;
    curvature.trend = items.coefficientPrecision;
    curvature.wander = at.wander > 0 ? (students.squares * at.a ** 4) / at.wander ** 2 : 0;
    return { logLikelihood: logLikelihood + items.logNormaliser, gradient, curvature };
  }

  /** Each item's mean step, with its answers weighted by what they say about it. */
  tellingSteps(): Float64Array {
    const { data, onItem, items } = this;
    const steps = new Float64Array(items.precision.length);
    data.item.forEach((j, i) => (steps[j] += this.order.steps[i] * onItem.precision[i]));
    return steps.map((sum, j) => (items.precision[j] > 0 ? sum / items.precision[j] : 0));
  }

  private itemScores({ centre, trend, spread }: Population): Scores {
    const scores = new Scores();
    const { precision, weightedMean } = this.items;
    this.order.lateness.forEach((late, j) =>
      scores.add(centre + trend * late, spread * spread, precision[j], weightedMean[j], late),
    );
    return scores;
  }

  /** The answers ignore a shift of all students and items together, which sweeps are slow to make. */
  private recentre(at: Population): void {
    const items = this.itemScores(at);
    const students = new Scores();
    for (let n = 0; n < this.data.students.length; n++) this.backward(n, at.wander, students, at.a);
    const shift = -(students.byMean + items.byMean) / (students.precision + items.precision) || 0;
    for (const factors of [this.onStudent, this.onItem, this.later, this.items])
      factors.move(shift);
  }

  /** The backward information filter: fills in `later`, and adds what a student's answers say about their first θ. */
  private backward(n: number, wander: number, scores: Scores, sd: number): void {
    const { data, later, onStudent } = this;
    let precision = 0;
    let weightedMean = 0;
    for (let i = data.start[n + 1] - 1; i >= data.start[n]; i--) {
      const moves = endsTest(i - data.start[n], this.order.testLength);
      const kept = moves ? 1 / (1 + precision * wander * wander) : 1;
      precision = (later.precision[i] = precision * kept) + onStudent.precision[i];
      weightedMean = (later.weightedMean[i] = weightedMean * kept) + onStudent.weightedMean[i];
    }
    scores.add(0, sd * sd, precision, weightedMean, 0);
  }

  /** Updates one student's sites in order, and returns their part of the log-likelihood. */
  private forward(n: number, at: Population, gradient: Population, curvature: Population): number {
    const { data, belief, later, onStudent, onItem, items } = this;
    const { steps, usualStep, lateness, testLength } = this.order;
    const { centre, trend, drift, wander } = at;
    const itemPrecision = at.spread ** -2;
    let mean = 0;
    let variance = at.a * at.a;
    let total = 0;
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      const j = data.item[i];
      // The cavity distributions of θ and b: from everything but this answer.
      const thetaVariance = variance / (1 + variance * later.precision[i]);
      const theta = thetaVariance * (mean / variance + later.weightedMean[i]);
      items.add(j, onItem, i, -1);
      const bVariance = 1 / (itemPrecision + items.precision[j]);
      const b =
        bVariance * (itemPrecision * (centre + trend * lateness[j]) + items.weightedMean[j]);

      const covariate = steps[i] - (usualStep[j] - this.order.mean);
      belief.mean = theta + drift * covariate;
      belief.variance = thetaVariance + bVariance;
      total += Math.log(belief.weigh(1, b, data.correct[i]));
      const slope = belief.shift / Math.sqrt(belief.variance);
      const most = 1 / (belief.variance + LEAST_NOISE);
      const information = clamp((1 - belief.kept) / belief.variance, 0, most);
      onStudent.match(i, theta, thetaVariance, slope, information);
      onItem.match(i, b, bVariance, -slope, information);
      items.add(j, onItem, i, 1);

      const precision = onStudent.precision[i];
      const weightedMean = onStudent.weightedMean[i];
      total += logNormaliser(mean, variance, precision, weightedMean);
      total -= logNormaliser(theta, thetaVariance, precision, weightedMean);
      total -= logNormaliser(b, bVariance, onItem.precision[i], onItem.weightedMean[i]);
      gradient.drift += slope * covariate;
      curvature.drift +=
        (information * covariate * covariate) / (1 + information * (wander * covariate) ** 2);
      if (i > data.start[n] && endsTest(i - 1 - data.start[n], testLength)) {
        const ahead = later.precision[i] + precision;
        const kept = 1 / (1 + ahead * variance);
        const byMean = (later.weightedMean[i] + weightedMean - ahead * mean) * kept;
        gradient.wander += wander * (byMean * byMean - ahead * kept);
      }
      const kept = 1 / (1 + precision * variance);
      mean = (mean + variance * weightedMean) * kept;
      variance = variance * kept + (endsTest(i - data.start[n], testLength) ? wander * wander : 0);
    }
    return total;
  }
}
