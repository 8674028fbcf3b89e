/** Following a student under the rules, with a belief in log-odds for each skill. */
import type { Dataset } from '../../../data/dataset.ts';
import type { QMatrix } from '../../../data/qmatrix.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import type { Tracer } from '../../base/model.ts';
import { answerLogLikelihood } from '../../base/tracing.ts';
import { condition, predictCorrect, transition } from '../../../hmm/filter.ts';
import type { Tables } from '../../../hmm/values.ts';
import {
  answerFor,
  multiplyOthers,
  createReading,
  predictStep,
  restSucceeds,
  type Reading,
  type Rules,
  type UpdateRule,
} from './step.ts';

export function readStep(
  beliefs: Float64Array,
  skills: readonly number[],
  { guess, slip }: Tables,
  rules: Rules,
  reading: Reading,
): void {
  let least = Infinity;
  reading.weakest = 0;
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    reading.chances[s] = predictCorrect(beliefs[k], guess[k], slip[k]);
    const strength = rules.weakest === 'least-known' ? beliefs[k] : reading.chances[s];
    if (strength >= least) continue;
    least = strength;
    reading.weakest = s;
  }
  multiplyOthers(reading, skills.length);
}

export function updateStep(
  beliefs: Float64Array,
  skills: readonly number[],
  { learn, guess, slip }: Tables,
  rule: UpdateRule,
  reading: Reading,
  correct: number,
): void {
  for (let s = 0; s < skills.length; s++) {
    const k = skills[s];
    const answer = answerFor(rule, s === reading.weakest, correct);
    if (answer === undefined) continue;
    const rest = restSucceeds(rule, reading.others[s], correct);
    const seen = condition(beliefs[k], answer, guess[k] * rest, slip[k] * rest + (1 - rest));
    beliefs[k] = transition(seen, learn[k]);
  }
}

export function separateTracers(q: QMatrix, tables: Tables, rules: Rules): () => Tracer {
  const priors = tables.prior.map(logit);
  const reading = createReading(q);
  return () => {
    const beliefs = priors.slice();
    return {
      predict(item) {
        readStep(beliefs, q.skillsOf[item], tables, rules, reading);
        return predictStep(rules.predict, reading);
      },
      update(item, correct) {
        readStep(beliefs, q.skillsOf[item], tables, rules, reading);
        updateStep(beliefs, q.skillsOf[item], tables, rules.update, reading, correct);
      },
      mastery: (skill) => logistic(beliefs[skill]),
      ready: (item) => q.skillsOf[item].reduce((all, k) => all * logistic(beliefs[k]), 1),
    };
  };
}

/** Every answer's weakest skill under `tables`, as a place among its step's skills, and the log-likelihood. */
export function traceAnswers(
  data: Dataset,
  tables: Tables,
  rules: Rules,
): { weakest: Int32Array; logLikelihood: number } {
  const reading = createReading(data.q);
  const weakest = new Int32Array(data.item.length);
  const priors = tables.prior.map(logit);
  let logLikelihood = 0;
  data.students.forEach((_, n) => {
    const beliefs = priors.slice();
    for (let i = data.start[n]; i < data.start[n + 1]; i++) {
      const skills = data.q.skillsOf[data.item[i]];
      readStep(beliefs, skills, tables, rules, reading);
      weakest[i] = reading.weakest;
      logLikelihood += answerLogLikelihood(predictStep(rules.predict, reading), data.correct[i]);
      updateStep(beliefs, skills, tables, rules.update, reading, data.correct[i]);
    }
  });
  return { weakest, logLikelihood };
}
