import { variableOf, type Variable } from './problem.ts';
import type { Chain } from './state.ts';

/** Where knowledge at the start comes from. */
export interface Initial {
  /** The parameters that each skill has for it. */
  readonly variables: readonly Variable[];
  /** Writes, for each of the skill's tracks, the odds against knowing it at the start. */
  fillOdds(skill: number, odds: Float64Array): void;
  /**
   * Sums the start out of the skill's tracks, given their evidence `against` knowing it. Returns
   * the log-likelihood, and writes each track's `odds` and each variable's `slope`.
   */
  sum(skill: number, against: Float64Array, odds: Float64Array, slope: Float64Array): number;
}

export function boundOdds(odds: number): number {
  return odds < 1e-30 ? 1e-30 : odds > 1e30 ? 1e30 : odds;
}

/** Each skill is known at the start with its own chance, `prior`. */
export function independentSkills({ problem, layout, state }: Chain): Initial {
  const { firstTrack } = layout;
  const prior = variableOf(problem, state.vector, 'prior');
  const oddsOf = (skill: number): number => boundOdds(1 / prior.values[skill] - 1);
  return {
    variables: [prior],
    fillOdds: (skill, odds) => odds.fill(oddsOf(skill), firstTrack[skill], firstTrack[skill + 1]),
    sum(skill, against, odds, slope) {
      const shared = oddsOf(skill);
      const known = 1 / (1 + shared);
      let sum = 0;
      let product = 1;
      let ofPrior = 0;
      for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
        const chance = known * (1 + shared * against[p]);
        odds[p] = shared;
        ofPrior += (1 - against[p]) / chance;
        product *= chance;
        if (product > 1e150 || product < 1e-150) {
          sum += Math.log(product);
          product = 1;
        }
      }
      slope[0] = ofPrior;
      return sum + Math.log(product);
    },
  };
}
