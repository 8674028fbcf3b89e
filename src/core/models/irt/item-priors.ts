/** Empirical Bayes: each item's priors, from a first stage that fitted the 1PL to all of them together. */
import { countAnswers, type Dataset } from '../../data/dataset.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { SharedFit } from './integrated-fit.ts';
import type { Priors } from './problem.ts';
import { PRIOR_OF_GUESS, type PRIOR_OF_B } from './structure.ts';

/** Nineteen items in twenty are within a factor of 2 of the shared slope. */
const SD_OF_LOG_A = 0.35;
/** Items that happen to be alike do not narrow the prior on b past this sd. */
const LEAST_SD_OF_B = 0.7;

/**
 * Forecasts take each b as known. So the prior is centred where an item without answers gets the
 * chance of a right answer that is the mean over all items, which is nearer 0 than their mean b.
 */
export function priorOfB({ shared: [{ estimate: a }], ofItems }: SharedFit): typeof PRIOR_OF_B {
  const flattening = Math.sqrt(1 + (a * a * ofItems.variance) / (1 + a * a));
  return {
    mean: ofItems.mean / flattening,
    sd: Math.max(Math.sqrt(ofItems.variance), LEAST_SD_OF_B),
  };
}

/**
 * Centres each curve on the 1PL's, so that an item with few answers is forecast as the 1PL would.
 * A curve with a floor is made steeper and harder, to keep the same probability and slope at the
 * class's rate of right answers. The floor is centred on no more than half of that rate.
 */
export function itemPriors(first: SharedFit, data: Dataset, hasFloor: boolean): Priors {
  const [sharedA, ofB] = [first.shared[0].estimate, priorOfB(first)];
  const { correct, responses } = countAnswers(data);
  const rate = (correct + 0.5) / (responses + 1);
  const [successes, failures] = PRIOR_OF_GUESS.map((shape) => shape - 1);
  const floor = hasFloor ? Math.min(successes / (successes + failures), rate / 2) : 0;
  const aboveFloor = (rate - floor) / (1 - floor);
  const a = (sharedA * rate) / aboveFloor;
  const b = (sharedA * ofB.mean + (logit(rate) - logit(aboveFloor)) / OGIVE_SCALE) / a;
  return {
    a: { start: a, penalty: { mean: Math.log(a), sd: SD_OF_LOG_A } },
    b: { penalty: { mean: b, sd: ofB.sd } },
    guess: { start: floor, penalty: { successes, failures: successes / floor - successes } },
  };
}
