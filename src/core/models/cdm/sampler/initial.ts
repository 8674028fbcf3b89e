import { clamp } from '../../../math/clamp.ts';
import { LEAST_PROBABILITY, LogProduct } from '../../../math/underflow.ts';
import type { Variable } from './problem.ts';
import type { Chain } from './state.ts';

/** The distribution of knowledge at the start. */
export interface Initial {
  /** The parameters that each skill has for it. */
  readonly variables: readonly Variable[];
  /** Writes the prior odds that each of the skill's sequences starts unknown. */
  fillOdds(skill: number, odds: Float64Array): void;
  /**
   * Sums the first state out: Σ ln(P(known) + P(unknown) × Bayes factor) over the skill's sequences.
   * It also writes their prior `odds`, and in `score` the sum's derivative by each variable.
   */
  sum(skill: number, bayesFactor: Float64Array, odds: Float64Array, score: Float64Array): number;
}

/** Each skill is known at the start with its own chance, `prior`. */
export function independentSkills({ layout, variables: { prior } }: Chain): Initial {
  const { firstSequence } = layout;
  const oddsOf = (skill: number): number =>
    clamp(1 / prior.values[skill] - 1, LEAST_PROBABILITY, 1 / LEAST_PROBABILITY);
  return {
    variables: [prior],
    fillOdds: (skill, odds) =>
      odds.fill(oddsOf(skill), firstSequence[skill], firstSequence[skill + 1]),
    sum(skill, bayesFactor, odds, score) {
      const shared = oddsOf(skill);
      const known = 1 / (1 + shared);
      const likelihood = new LogProduct();
      let ofPrior = 0;
      for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
        const chance = known * (1 + shared * bayesFactor[p]);
        odds[p] = shared;
        ofPrior += (1 - bayesFactor[p]) / chance;
        likelihood.times(chance);
      }
      score[0] = ofPrior;
      return likelihood.log();
    },
  };
}
