/** Normal factors, exp(pull × x − precision × x² / 2), and what they do to a normal belief about x. */

export class Factors {
  readonly precision: Float64Array;
  readonly pull: Float64Array;

  constructor(length: number) {
    this.precision = new Float64Array(length);
    this.pull = new Float64Array(length);
  }

  /** Multiplies by another factor, or divides by it where `sign` is −1. */
  add(at: number, other: Factors, from: number, sign: number): void {
    this.precision[at] += sign * other.precision[from];
    this.pull[at] += sign * other.pull[from];
  }

  /** Sets the factor whose `logMass` has this slope, and minus this second derivative, by the mean. */
  match(at: number, mean: number, variance: number, slope: number, bend: number): void {
    const gain = 1 / (1 - bend * variance);
    this.precision[at] = bend * gain;
    this.pull[at] = (slope + bend * mean) * gain;
  }

  move(distance: number): void {
    for (let i = 0; i < this.pull.length; i++) this.pull[i] += distance * this.precision[i];
  }
}

/** The logarithm of a factor's mean under N(mean, variance). */
export function logMass(mean: number, variance: number, precision: number, pull: number): number {
  const gain = 1 + precision * variance;
  const exponent = (pull * (pull * variance + 2 * mean) - precision * mean * mean) / gain;
  return (exponent - Math.log(gain)) / 2;
}

/** Sums of `logMass`, and of its derivatives by the prior, over students or over items. */
export class Scores {
  logMass = 0;
  byMean = 0;
  byVariance = 0;
  /** Minus the second derivative by the mean, and the sum of its squares. */
  precision = 0;
  squares = 0;
  /** The same two derivatives, by a value that moves each mean in proportion to its `lever`. */
  byLever = 0;
  leverPrecision = 0;

  add(mean: number, variance: number, precision: number, pull: number, lever: number): void {
    const kept = 1 / (1 + precision * variance);
    const slope = (pull - precision * mean) * kept;
    const bend = precision * kept;
    this.logMass += logMass(mean, variance, precision, pull);
    this.byMean += slope;
    this.byVariance += (slope * slope - bend) / 2;
    this.precision += bend;
    this.squares += bend * bend;
    this.byLever += slope * lever;
    this.leverPrecision += bend * lever * lever;
  }
}
