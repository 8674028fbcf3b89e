/** Summaries of what the replicates found: the shape of a histogram, and a fitted power law. */
import { linearRegression, mean, sampleCorrelation } from 'simple-statistics';
import { byName } from '../../hmm/values.ts';
import type { ByParameter } from './design.ts';
import { columnsOf, spreadOf, type Spread } from './spread.ts';

export interface Shape {
  /** Absent where the estimates do not vary. */
  readonly skew?: number;
  /** The p-value of a test of normality. Absent where there are too few estimates for one. */
  readonly normality?: number;
}

/** All that is shown of one experiment. */
export interface Distribution extends Spread {
  readonly estimates: ByParameter<number[]>;
  readonly shape: ByParameter<Shape>;
}

export function distributionOf(replicates: Float64Array): Distribution {
  const estimates = columnsOf(replicates);
  return { ...spreadOf(replicates), estimates, shape: byName((name) => shapeOf(estimates[name])) };
}

const LEAST_FOR_TEST = 20;

/** The test is D'Agostino and Pearson's K², which the paper runs as SciPy's `normaltest`. */
export function shapeOf(estimates: readonly number[]): Shape {
  const n = estimates.length;
  const centre = mean(estimates);
  const moment = (power: number): number =>
    mean(estimates.map((value) => (value - centre) ** power));
  const variance = moment(2);
  if (variance < 1e-20) return {};
  const skew = moment(3) / variance ** 1.5;
  const statistic = skewScore(skew, n) ** 2 + kurtosisScore(moment(4) / variance ** 2, n) ** 2;
  const normality = n >= LEAST_FOR_TEST ? Math.exp(-statistic / 2) : undefined;
  return { skew, normality };
}

/** D'Agostino's transformation of the sample skew to a standard normal score. */
function skewScore(skew: number, n: number): number {
  const standardised = skew * Math.sqrt(((n + 1) * (n + 3)) / (6 * (n - 2)));
  const kurtosis =
    (3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3)) / ((n - 2) * (n + 5) * (n + 7) * (n + 9));
  const w2 = Math.sqrt(2 * (kurtosis - 1)) - 1;
  return Math.asinh(standardised * Math.sqrt((w2 - 1) / 2)) / Math.sqrt(Math.log(w2) / 2);
}

/** Anscombe and Glynn's transformation of the sample kurtosis to a standard normal score. */
function kurtosisScore(kurtosis: number, n: number): number {
  const variance = (24 * n * (n - 2) * (n - 3)) / ((n + 1) ** 2 * (n + 3) * (n + 5));
  const standardised = (kurtosis - (3 * (n - 1)) / (n + 1)) / Math.sqrt(variance);
  const skew =
    ((6 * (n * n - 5 * n + 2)) / ((n + 7) * (n + 9))) *
    Math.sqrt((6 * (n + 3) * (n + 5)) / (n * (n - 2) * (n - 3)));
  const a = 6 + (8 / skew) * (2 / skew + Math.sqrt(1 + 4 / skew ** 2));
  const root = Math.cbrt((1 - 2 / a) / (1 + standardised * Math.sqrt(2 / (a - 4))));
  return (1 - 2 / (9 * a) - root) / Math.sqrt(2 / (9 * a));
}

/** The share of the values in each of `bins` equal parts of [low, high], which must hold them all. */
export function binShares(
  values: readonly number[],
  low: number,
  high: number,
  bins: number,
): number[] {
  const counts = Array.from({ length: bins }, () => 0);
  for (const value of values)
    counts[Math.min(Math.floor((bins * (value - low)) / (high - low)), bins - 1)]++;
  return counts.map((count) => count / values.length);
}

export function normalDensity(x: number, centre: number, sd: number): number {
  return sd > 0 ? Math.exp(-0.5 * ((x - centre) / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI)) : 0;
}

/** sd = scale × n^exponent. */
export interface PowerLaw {
  readonly scale: number;
  readonly exponent: number;
  readonly rSquared: number;
}

/** Least squares on logarithms, as in Coetzee 2014, Figure 4. It needs three points above 0. */
export function fitPowerLaw(points: readonly (readonly [number, number])[]): PowerLaw | undefined {
  const logs = points.filter(([, sd]) => sd > 1e-9).map(([n, sd]) => [Math.log(n), Math.log(sd)]);
  if (logs.length < 3) return undefined;
  const { m, b } = linearRegression(logs);
  const correlation = sampleCorrelation(
    logs.map(([x]) => x),
    logs.map(([, y]) => y),
  );
  return { scale: Math.exp(b), exponent: m, rSquared: correlation ** 2 };
}
