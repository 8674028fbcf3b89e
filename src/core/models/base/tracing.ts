/** What can be done with any model's tracer. Nothing here reads the catalogue. */
import type { Dataset } from '../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../data/qmatrix.ts';
import { bernoulli, type Random } from '../../math/random.ts';
import type { Learner, Model, Tracer } from './model.ts';

/** The names that a model's `mastery` and `knows` are indexed by. */
export function trackedSkills(model: Model, q: QMatrix): readonly string[] {
  if (model.tracks === 'nothing') return [];
  return model.tracks === 'skills' ? q.skills : combineSkills(q).skills;
}

/** The chance of each answer being right, each computed before the answer is seen. */
export function forecast(data: Dataset, tracerFor: (student: number) => Tracer): Float64Array {
  const predictions = new Float64Array(data.correct.length);
  for (let student = 0; student < data.students.length; student++) {
    const tracer = tracerFor(student);
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      predictions[i] = tracer.predict(data.item[i]);
      tracer.update(data.item[i], data.correct[i]);
    }
  }
  return predictions;
}

/** Keeps one answer that a model held impossible from making a whole score infinite. */
export const LEAST_FORECAST = 1e-12;

export function answerLogLikelihood(prediction: number, correct: number): number {
  return Math.log(Math.max(correct ? prediction : 1 - prediction, LEAST_FORECAST));
}

/** By the chain rule, the likelihood of the answers is the product of their predictions. */
export function logLikelihoodOf(data: Dataset, predictions: Float64Array): number {
  return predictions.reduce((sum, p, i) => sum + answerLogLikelihood(p, data.correct[i]), 0);
}

/** A student who answers as a tracer predicts, for models that have no hidden state to draw. */
export function learnerFromTracer(tracer: Tracer, random: Random): Learner {
  return {
    chance: (item) => tracer.predict(item),
    answer(item) {
      const correct = bernoulli(random, tracer.predict(item));
      tracer.update(item, correct);
      return correct;
    },
  };
}
