/** The prior's factor (1 − slip − guess)^GAP_POWER, for the item or skill `at`. A problem may have none. */
import { GAP_POWER, logGapPrior } from '../../../inference/policy.ts';
import type { Chain } from './state.ts';

export function logGap({ problem, variables: { guess, slip } }: Chain, at: number): number {
  return problem.gap ? logGapPrior(guess.values[at], slip.values[at]) : 0;
}

/** The derivative of `logGap`, by guess or by slip. */
export function gapScore({ problem, variables: { guess, slip } }: Chain, at: number): number {
  return problem.gap ? -GAP_POWER / (1 - slip.values[at] - guess.values[at]) : 0;
}
