import type { Estimate } from '../inference/types.ts';
import type { ModelChoice } from './catalogue.ts';
import type { ParameterValue } from '../inference/parameters.ts';

/** A value, with its interval where it has one. */
export type SavedEstimate = ParameterValue & Partial<Estimate>;

/** A Fit is one of these, and so is a parameter file that has been read. */
export interface SavedParameters extends ModelChoice {
  readonly estimates: readonly SavedEstimate[];
}
