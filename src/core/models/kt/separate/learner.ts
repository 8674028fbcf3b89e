import type { QMatrix } from '../../../data/qmatrix.ts';
import { bernoulli, type Random } from '../../../math/random.ts';
import type { Learner } from '../../model.ts';
import type { Tables } from '../tables.ts';
import type { Rules } from './step.ts';

/**
 * A student whose chance on a step is the product, or the minimum, of the chances that their true
 * states give. Every skill of the step may then be learned, or only the weakest under that rule.
 */
export function separateLearner(
  q: QMatrix,
  { prior, learn, guess, slip }: Tables,
  rules: Rules,
  random: Random,
): Learner {
  const known = q.skills.map((_, k) => bernoulli(random, prior[k]));
  const chanceOf = (k: number): number => (known[k] ? 1 - slip[k] : guess[k]);
  const strengthOf = rules.weakest === 'least-known' ? (k: number): number => known[k] : chanceOf;
  return {
    answer(item) {
      const skills = q.skillsOf[item];
      const weakest = skills.reduce((worst, k) => (strengthOf(k) < strengthOf(worst) ? k : worst));
      const chance =
        rules.predict === 'product'
          ? skills.reduce((all, k) => all * chanceOf(k), 1)
          : chanceOf(weakest);
      const correct = bernoulli(random, chance);
      for (const k of rules.update === 'weakest' ? [weakest] : skills) {
        known[k] ||= bernoulli(random, learn[k]);
      }
      return correct;
    },
    knows: (skill) => known[skill] === 1,
  };
}
