/** Priors for items that each have their own slope, from a 1PL fit to all of them together. */
import { countAnswers, type Dataset } from '../../data/dataset.ts';
import type { Block } from '../../inference/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { SharedFit } from './shared-fit.ts';
import { PRIOR_OF_GUESS } from './structure.ts';

/** Nineteen items in twenty are within a factor of 2 of the shared slope. */
const SD_OF_LOG_A = 0.35;

/**
 * Centres each curve on the 1PL's, so that an item with few answers is forecast as the 1PL would.
 * A curve with a floor is made steeper and harder, to keep the same probability and slope at the
 * class's rate of right answers. The floor is centred on no more than half of that rate.
 */
export function itemPriors(
  { settled: [{ estimate: sharedA }], priorOfB }: SharedFit,
  data: Dataset,
  hasFloor: boolean,
): Record<string, Partial<Block>> {
  const { correct, responses } = countAnswers(data);
  const rate = (correct + 0.5) / (responses + 1);
  const [successes, failures] = PRIOR_OF_GUESS.map((shape) => shape - 1);
  const floor = hasFloor ? Math.min(successes / (successes + failures), rate / 2) : 0;
  const aboveFloor = (rate - floor) / (1 - floor);
  const a = (sharedA * rate) / aboveFloor;
  const b = (sharedA * priorOfB.mean + (logit(rate) - logit(aboveFloor)) / OGIVE_SCALE) / a;
  return {
    a: { start: a, penalty: { mean: Math.log(a), sd: SD_OF_LOG_A } },
    b: { penalty: { mean: b, sd: priorOfB.sd } },
    guess: { start: floor, penalty: { successes, failures: successes / floor - successes } },
  };
}
