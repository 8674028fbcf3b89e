/**
 * The log-posterior that a fit maximises, as a function of angles: value = low + (high − low)·sin²(angle). Any angle
 * is within bounds, and an optimum on a bound is an ordinary smooth maximum, so Newton's method
 * reaches it as fast as any other.
 */
import { GAP_POWER, logGapPrior } from '../inference/policy.ts';
import { createDerivatives, GUESS, SIZE, SLIP, type Likelihood } from './values.ts';

export const RIGHT_ANGLE = Math.PI / 2;
/** How near a free value may come to 0 or 1. Nearer, rounding spoils the derivatives. */
const MARGIN = 1e-10;
/** A start keeps 1 − slip − guess above ROOM, by shrinking their angles in steps of SHRINKAGE. */
const ROOM = 1e-5;
const SHRINKAGE = 0.9;
const MOST_SHRINKS = 80;

/** Each parameter's lowest and highest value. They are equal where it is fixed. */
export type Ranges = readonly (readonly [number, number])[];

/** A place on the objective. The derivatives cover the free parameters only, in their order. */
export class Point {
  // Plain arrays of doubles, which cost far less to create than typed ones.
  readonly angles = zeros(SIZE);
  readonly gradient = zeros(SIZE);
  /** Minus the Hessian, SIZE × SIZE. */
  readonly curvature = zeros(SIZE * SIZE);
  /** Up to a constant. Without priors it is the log-likelihood. */
  logPosterior = -Infinity;
  logLikelihood = -Infinity;
}

export function zeros(length: number): number[] {
  const array: number[] = [];
  for (let i = 0; i < length; i++) array.push(-0);
  return array;
}

const values = new Float64Array(SIZE);
const derivatives = createDerivatives();
/** The derivative of each value's logit with respect to its angle. */
const logitSlope = new Float64Array(SIZE);
const sines = new Float64Array(SIZE);
const cosines = new Float64Array(SIZE);

export class Objective {
  /** The parameters that are not fixed. */
  readonly free: number[] = [];
  private readonly low = zeros(SIZE);
  private readonly span = zeros(SIZE);
  private readonly likelihood: Likelihood;
  readonly priors: boolean;
  private readonly gap: boolean;

  /**
   * With `priors`, each value is uniform over its range. As a density of the angle that is
   * sin·cos, which adds a pseudo-count of one half at each end and keeps the optimum off both. With `gap`,
   * guess and slip are free, and their prior has the policy's factor in 1 − slip − guess.
   */
  constructor(likelihood: Likelihood, ranges: Ranges, priors: boolean, gap = false) {
    this.likelihood = likelihood;
    this.priors = priors;
    this.gap = gap;
    ranges.forEach(([low, high], j) => {
      const span = Math.min(high, 1 - MARGIN) - Math.max(low, MARGIN);
      if (span > 0) this.free.push(j);
      this.low[j] = span > 0 ? Math.max(low, MARGIN) : low;
      this.span[j] = Math.max(span, 0);
    });
  }

  valueAt(j: number, angle: number): number {
    return this.low[j] + this.span[j] * Math.sin(angle) ** 2;
  }

  /** Lowers guess and slip, but not parameter `held`, until the prior allows them with room to spare. */
  confine(angles: number[], held?: number): void {
    for (let count = 0; this.gap && count < MOST_SHRINKS; count++) {
      if (this.valueAt(GUESS, angles[GUESS]) + this.valueAt(SLIP, angles[SLIP]) < 1 - ROOM) return;
      if (held !== GUESS) angles[GUESS] *= SHRINKAGE;
      if (held !== SLIP) angles[SLIP] *= SHRINKAGE;
    }
  }

  /**
   * Fills in `point` from its angles, which it first reflects into [0, π/2]. The likelihood's
   * derivatives are by each value's logit η. For a value p at angle θ, the chain rule gives
   *
   *     gradient = score × η′,                 η′ = span × sin 2θ / p(1 − p)
   *     curvature = information × η′ⱼ η′ₖ,     less score × η″ on the diagonal,
   *
   * where η″ = 2 span × cos 2θ / p(1 − p) − (1 − 2p) η′². The prior adds ln(sin θ cos θ).
   */
  evaluate(point: Point): void {
    const { free, low, span } = this;
    const { angles, gradient, curvature } = point;
    for (let j = 0; j < SIZE; j++) {
      angles[j] = Math.abs(angles[j] - Math.PI * Math.round(angles[j] / Math.PI));
      sines[j] = Math.sin(angles[j]);
      cosines[j] = Math.sqrt(1 - sines[j] * sines[j]);
      values[j] = low[j] + span[j] * sines[j] * sines[j];
    }
    point.logLikelihood = this.likelihood(values, derivatives);
    const { score, information } = derivatives;
    let density = 1;
    for (let a = 0; a < free.length; a++) {
      const j = free[a];
      const sinCos = sines[j] * cosines[j];
      const cosTwice = 1 - 2 * sines[j] * sines[j];
      const factor = (2 * span[j]) / (values[j] * (1 - values[j]));
      logitSlope[j] = factor * sinCos;
      gradient[a] = score[j] * logitSlope[j];
      for (let b = 0; b <= a; b++) {
        const entry = information[SIZE * j + free[b]] * logitSlope[j] * logitSlope[free[b]];
        curvature[SIZE * a + b] = curvature[SIZE * b + a] = entry;
      }
      const logitCurvature =
        factor * cosTwice - logitSlope[j] * logitSlope[j] * (1 - 2 * values[j]);
      curvature[SIZE * a + a] -= score[j] * logitCurvature;
      if (this.priors) {
        density *= sinCos;
        gradient[a] += cosTwice / sinCos;
        curvature[SIZE * a + a] += 1 / (sinCos * sinCos);
      }
    }
    point.logPosterior = point.logLikelihood + Math.log(density);
    if (this.gap) this.addGap(point);
  }

  /** Adds GAP_POWER × ln(1 − guess − slip), and its derivatives by the two angles. */
  private addGap(point: Point): void {
    const { gradient, curvature } = point;
    const gap = 1 - values[GUESS] - values[SLIP];
    const first = this.free.indexOf(GUESS);
    point.logPosterior += logGapPrior(values[GUESS], values[SLIP]);
    for (let j = GUESS, a = first; j <= SLIP; j++, a++) {
      const slope = (2 * this.span[j] * sines[j] * cosines[j]) / gap;
      gradient[a] -= GAP_POWER * slope;
      curvature[SIZE * a + a] += (GAP_POWER * 2 * this.span[j] * (1 - 2 * sines[j] ** 2)) / gap;
      for (let k = GUESS, b = first; k <= SLIP; k++, b++) {
        curvature[SIZE * a + b] +=
          (GAP_POWER * slope * 2 * this.span[k] * sines[k] * cosines[k]) / gap;
      }
    }
  }
}

/** The angle that lies a given share of the way through a range. */
export function angleAt(share: number): number {
  return Math.asin(Math.sqrt(share));
}
