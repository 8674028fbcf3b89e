/**
 * Gaussian sites in natural parameters, exp(ν x − τ x² / 2), with precision τ and precision-weighted
 * mean ν (Rasmussen & Williams 2006, section 3.6).
 */

export class Factors {
  readonly precision: Float64Array;
  readonly weightedMean: Float64Array;

  constructor(length: number) {
    this.precision = new Float64Array(length);
    this.weightedMean = new Float64Array(length);
  }

  /** Multiplies by another factor, or divides by it where `sign` is −1. */
  add(at: number, other: Factors, from: number, sign: number): void {
    this.precision[at] += sign * other.precision[from];
    this.weightedMean[at] += sign * other.weightedMean[from];
  }

  /**
   * Moment matching, from the cavity N(m, v) and the derivatives g = ∂ ln Z / ∂m and h = −∂² ln Z / ∂m² of
   * the tilted distribution's normaliser: τ = h / (1 − h v) and ν = (g + h m) / (1 − h v).
   */
  match(at: number, mean: number, variance: number, slope: number, curvature: number): void {
    const gain = 1 / (1 - curvature * variance);
    this.precision[at] = curvature * gain;
    this.weightedMean[at] = (slope + curvature * mean) * gain;
  }

  move(distance: number): void {
    for (let i = 0; i < this.weightedMean.length; i++)
      this.weightedMean[i] += distance * this.precision[i];
  }
}

/** ln ∫ N(x; mean, variance) exp(ν x − τ x² / 2) dx. */
export function logNormaliser(
  mean: number,
  variance: number,
  precision: number,
  weightedMean: number,
): number {
  const gain = 1 + precision * variance;
  const exponent =
    (weightedMean * (weightedMean * variance + 2 * mean) - precision * mean * mean) / gain;
  return (exponent - Math.log(gain)) / 2;
}

/** Sums of `logNormaliser`, and of its derivatives by the prior, over students or over items. */
export class Scores {
  logNormaliser = 0;
  byMean = 0;
  byVariance = 0;
  /** Minus the second derivative by the mean, and the sum of its squares. */
  precision = 0;
  squares = 0;
  /** The same two derivatives, by a value that moves each mean in proportion to a covariate. */
  byCoefficient = 0;
  coefficientPrecision = 0;

  add(
    mean: number,
    variance: number,
    precision: number,
    weightedMean: number,
    covariate: number,
  ): void {
    const kept = 1 / (1 + precision * variance);
    const slope = (weightedMean - precision * mean) * kept;
    const curvature = precision * kept;
    this.logNormaliser += logNormaliser(mean, variance, precision, weightedMean);
    this.byMean += slope;
    this.byVariance += (slope * slope - curvature) / 2;
    this.precision += curvature;
    this.squares += curvature * curvature;
    this.byCoefficient += slope * covariate;
    this.coefficientPrecision += curvature * covariate * covariate;
  }
}
