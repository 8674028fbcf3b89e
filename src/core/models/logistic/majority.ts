import { countAnswers, type Design } from '../../data/dataset.ts';
import { clamp } from '../../math/clamp.ts';
import { wilsonInterval } from '../../math/proportion.ts';
import type { Model, Tracer } from '../base/model.ts';
import {
  SHARED,
  valuesOf,
  type Parameters,
  type ParameterSpec,
} from '../../inference/parameters.ts';
import { perModel, PROBABILITY } from '../../inference/specs.ts';
import { answerLogLikelihood, learnerFromTracer } from '../base/tracing.ts';

const rate: ParameterSpec = {
  ...PROBABILITY,
  ...perModel,
  name: 'rate',
  role: 'term',
  colour: 'prior',
  label: 'Success rate',
  meaning: 'The share of all answers that are right.',
  typical: [0.7],
};

function constantTracer(design: Design, parameters: Parameters): Tracer {
  const [chance] = valuesOf(rate, design, parameters);
  return { predict: () => chance, update: () => {} };
}

export const majority: Model = {
  id: 'majority',
  name: 'Majority class',
  baseline: true,
  dimensions: {
    time: 'static',
    skills: 'single',
    credit: 'none',
    trait: 'no trait',
    noise: 'none',
  },
  card: {
    idea: 'Every answer gets the same forecast: the overall share of right answers. A model that cannot beat it has learned nothing about students or skills.',
    equations: [String.raw`P(y = 1) = \text{rate}`],
    citation: 'The baseline of Xu & Mostow 2014, Table 10',
    simplifications: [],
  },
  tracks: 'nothing',
  switches: [],
  parameters: () => [rate],
  fit(data, { mle, fixed, bounds }) {
    const { correct, responses } = countAnswers(data);
    const held = 'rate' in fixed;
    const [least, most] = held ? [fixed.rate, fixed.rate] : (bounds.rate ?? rate.domain);
    const pseudo = mle ? 0 : 0.5;
    const estimate = clamp((correct + pseudo) / (responses + 2 * pseudo), least, most);
    const { low, high } = wilsonInterval(correct, responses);
    return {
      estimates: [
        {
          name: rate.name,
          of: SHARED,
          estimate,
          low: clamp(low, least, most),
          high: clamp(high, least, most),
        },
      ],
      logLikelihood:
        correct * answerLogLikelihood(estimate, 1) +
        (responses - correct) * answerLogLikelihood(estimate, 0),
      freeParameters: held ? 0 : 1,
      warnings: [],
    };
  },
  tracer: (design, parameters) => () => constantTracer(design, parameters),
  learner: (design, parameters) => (_, random) =>
    learnerFromTracer(constantTracer(design, parameters), random),
};
