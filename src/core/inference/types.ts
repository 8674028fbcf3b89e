/** What every fitter takes and returns. */
import type { ParameterValue, Prior } from './parameters.ts';
import type { ChainReport } from './chain-report.ts';

/** The chosen value of each switch. Models receive it complete and checked. */
export type Switches = Readonly<Record<string, string>>;

export interface FitOptions {
  readonly switches: Switches;
  readonly seed: number;
  /** Turns the default priors and bounds off. */
  readonly mle: boolean;
  /** Values to hold still, by parameter name. */
  readonly fixed: Readonly<Record<string, number>>;
  /** Bounds to use in place of the defaults, by parameter name. They hold under `mle` too. */
  readonly bounds: Readonly<Record<string, readonly [number, number]>>;
  /** When false, as in cross-validation, `low` and `high` may simply repeat the estimate. */
  readonly intervals: boolean;
  readonly chains?: number;
  /** Kept draws for each chain. Without it, sampling runs until it converges or its budget ends. */
  readonly draws?: number;
  /** Sweeps to discard from each chain. */
  readonly burnIn?: number;
  /** Priors to use in place of the defaults, by parameter name. */
  readonly priors?: Readonly<Record<string, Prior>>;
}

export interface Estimate extends ParameterValue {
  /** The ends of a 95% interval. Always finite. */
  readonly low: number;
  readonly high: number;
  /** Set where the data say next to nothing about this value. */
  readonly undetermined?: boolean;
  /** Set where it lies against a bound, which then shapes its interval. */
  readonly atBound?: boolean;
  readonly sd?: number;
  readonly mcError?: number;
  readonly ess?: number;
  readonly rhat?: number;
}

/** What a model's own fitter returns. */
export interface Estimation {
  readonly estimates: readonly Estimate[];
  /** Of the answers at the estimates, each answer counted once, without any prior. */
  readonly logLikelihood: number;
  /** The count for AIC and BIC. Absent where the fit does not maximise `logLikelihood`. */
  readonly freeParameters?: number;
  readonly warnings: readonly string[];
  readonly chains?: ChainReport;
}
