import type { QMatrix } from '../../../data/qmatrix.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import { bernoulli, type Random } from '../../../math/random.ts';
import type { Learner } from '../../base/model.ts';
import type { Tables } from '../../../hmm/values.ts';
import { createReading, type Rules } from './step.ts';
import { readStep, updateStep } from './tracer.ts';

/**
 * Under the product rule a student must apply every skill of a step. Under the minimum the step
 * tests the skill that their earlier answers show to be the weakest, as the forecasts assume, and
 * the other skills change just as often as the update rule moves the belief in them.
 */
export function separateLearner(q: QMatrix, tables: Tables, rules: Rules, random: Random): Learner {
  const { prior, learn, guess, slip } = tables;
  const known = q.skills.map((_, k) => bernoulli(random, prior[k]));
  const beliefs = prior.map(logit);
  const reading = createReading(q);
  const chanceOf = (k: number): number => (known[k] ? 1 - slip[k] : guess[k]);

  function follow(k: number, from: number, to: number): void {
    if (to > from) known[k] ||= bernoulli(random, (to - from) / (1 - from));
    if (to < from) known[k] &&= bernoulli(random, to / from);
  }
  return {
    answer(item) {
      const skills = q.skillsOf[item];
      readStep(beliefs, skills, tables, rules, reading);
      const weakest = skills[reading.weakest];
      const tested = rules.predict === 'product' ? skills : [weakest];
      const correct = bernoulli(
        random,
        tested.reduce((all, k) => all * chanceOf(k), 1),
      );
      const before = skills.map((k) => logistic(beliefs[k]));
      updateStep(beliefs, skills, tables, rules.update, reading, correct);
      skills.forEach((k, s) => {
        if (!tested.includes(k)) follow(k, before[s], logistic(beliefs[k]));
        else if (k === weakest || rules.update !== 'weakest')
          known[k] ||= bernoulli(random, learn[k]);
      });
      return correct;
    },
    knows: (skill) => known[skill] === 1,
  };
}
