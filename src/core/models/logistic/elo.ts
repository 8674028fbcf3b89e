/** Elo ratings, with the items' ratings and the step sizes fitted to the forecasts. */
import type { Dataset, Design } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../inference/parameters.ts';
import type { Problem } from '../../inference/problem.ts';
import { difficulty, perItem, perModel, POSITIVE } from '../../inference/specs.ts';
import { logistic } from '../../math/logistic.ts';
import type { Model, Tracer } from '../base/model.ts';
import { withPooledPriors } from '../base/pooling.ts';
import { answerLogLikelihood, learnerFromTracer } from '../base/tracing.ts';
import * as cards from './cards.ts';

const rating: ParameterSpec = {
  ...difficulty,
  ...perItem,
  meaning: 'The student’s rating at which the chances on this item are even.',
};

const stepSize = (name: string, what: string): ParameterSpec => ({
  ...POSITIVE,
  ...perModel,
  name,
  role: 'term',
  colour: 'learn',
  // With the two steps together under 8, a change to a rating dies away and does not grow.
  bounds: [0, 3],
  range: [0, 1.5],
  label: `Step of ${what}`,
  meaning: `How far the first answer moves ${what}, for each unit of surprise.`,
  typical: [0.4],
});

const SPECS = [
  rating,
  stepSize('step', 'the overall rating'),
  stepSize('skill-step', 'a skill’s rating'),
];

/** A rating that has changed `times` before is surer, and moves by this share of the first step. */
const damping = (times: number): number => 1 / (1 + 0.05 * times);

function tracersOf(design: Design, parameters: Parameters): () => Tracer {
  const [b, [step], [skillStep]] = SPECS.map((spec) => valuesOf(spec, design, parameters));
  const { skills, skillsOf } = design.q;
  return () => {
    const [ratings, times] = [new Float64Array(skills.length), new Int32Array(skills.length)];
    let [overall, answers] = [0, 0];
    const predict = (item: number): number => {
      const own = skillsOf[item].reduce((sum, k) => sum + ratings[k], 0);
      return logistic(overall + own / skillsOf[item].length - b[item]);
    };
    return {
      predict,
      update(item, correct) {
        const error = correct - predict(item);
        overall += step * damping(answers++) * error;
        for (const k of skillsOf[item]) ratings[k] += skillStep * damping(times[k]++) * error;
      },
    };
  };
}

/**
 * The log-likelihood of the forecasts. An answer's error moves all later ratings, so the gradient is
 * by reverse accumulation: λ is the slope of the later answers' log-likelihood in a rating.
 */
export function eloProblem({ students, q, start, item, correct }: Dataset): Problem {
  const errors = new Float64Array(item.length);
  const [sums, times, lambdas] = [0, 1, 2].map(() => new Float64Array(q.skills.length));
  return {
    blocks: Object.fromEntries(
      SPECS.map((spec) => [spec.name, { spec, keys: spec.keys({ students, q }) }]),
    ),
    cost: 100 * item.length,
    logLikelihood({ b, step, 'skill-step': skillStep }) {
      const [size, skillSize] = [step.value[0], skillStep.value[0]];
      let total = 0;
      for (let n = 0; n < students.length; n++) {
        // A rating is its step size times a sum of damped errors.
        for (let i = start[n], sum = 0; i < start[n + 1]; i++) {
          const skills = q.skillsOf[item[i]];
          let own = 0;
          for (const k of skills) own += sums[k] / skills.length;
          const p = logistic(size * sum + skillSize * own - b.value[item[i]]);
          total += answerLogLikelihood(p, correct[i]);
          b.curvature[item[i]] += p * (1 - p);
          step.curvature[0] += p * (1 - p) * sum * sum;
          skillStep.curvature[0] += p * (1 - p) * own * own;
          errors[i] = correct[i] - p;
          sum += damping(i - start[n]) * errors[i];
          for (const k of skills) sums[k] += damping(times[k]++) * errors[i];
        }
        for (let i = start[n + 1] - 1, lambda = 0; i >= start[n]; i--) {
          const [skills, error] = [q.skillsOf[item[i]], errors[i]];
          const later = lambda * damping(i - start[n]);
          let laterOwn = 0;
          for (const k of skills) laterOwn += lambdas[k] * damping(--times[k]);
          step.gradient[0] += later * error;
          skillStep.gradient[0] += laterOwn * error;
          const variance = Math.abs(error) * (1 - Math.abs(error));
          const slope = error - variance * (size * later + skillSize * laterOwn);
          b.gradient[item[i]] -= slope;
          lambda += slope;
          for (const k of skills) {
            sums[k] = 0;
            lambdas[k] = times[k] > 0 ? lambdas[k] + slope / skills.length : 0;
          }
        }
      }
      return total;
    },
  };
}

export const elo: Model = {
  id: 'elo',
  name: 'Elo',
  baseline: true,
  dimensions: {
    time: 'dynamic',
    skills: 'multiple',
    credit: 'student + skill',
    trait: 'no trait',
    noise: 'none',
  },
  card: cards.elo,
  tracks: 'nothing',
  switches: [],
  parameters: () => SPECS,
  fit: (data, options, report) =>
    estimate(withPooledPriors(eloProblem(data), { b: 1 }, options), options, report),
  tracer: tracersOf,
  learner(design, parameters) {
    const fresh = tracersOf(design, parameters);
    return (_, random) => learnerFromTracer(fresh(), random);
  },
};
