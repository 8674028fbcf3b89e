import type { Prior } from './parameters.ts';

/** A prior cut to the values that the sampler may visit. A fixed value has `low` = `high`. */
export interface BoundedPrior extends Prior {
  readonly low: number;
  readonly high: number;
}

/** Thinned draws of one value, for plotting: one array for each chain. */
export interface Trace {
  readonly name: string;
  readonly of: string;
  readonly draws: readonly Float32Array[];
}

/** How an MCMC run went. */
export interface ChainReport {
  readonly chains: number;
  /** Sweeps discarded from each chain. */
  readonly burnIn: number;
  /** Sweeps kept from each chain. While it is 0, estimates and traces are those of the burn-in. */
  readonly draws: number;
  /** The most that `draws` may reach. */
  readonly budget: number;
  /** What ended the run: the stopping rule, the budget (spent, or plainly too small), or the number of draws asked for. */
  readonly status: 'running' | 'converged' | 'budget' | 'requested';
  /** The largest R-hat, and the largest MC error as a share of its sd. */
  readonly rhat: number;
  readonly errorShare: number;
  /** The priors that were used, by parameter name. */
  readonly priors: Readonly<Record<string, BoundedPrior>>;
  /** Students' values and fixed ones are left out. */
  readonly traces: readonly Trace[];
  /** The number of sweeps from one point of a trace to the next. */
  readonly traceStep: number;
}
