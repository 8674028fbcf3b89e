import type { Design } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../inference/parameters.ts';
import { addCounts, type Problem } from '../../inference/problem.ts';
import { perItem, PROBABILITY } from '../../inference/specs.ts';
import { majority } from './majority.ts';
import type { Model, Tracer } from '../base/model.ts';
import { countUses, withBorrowing } from '../base/pooling.ts';
import { learnerFromTracer } from '../base/tracing.ts';
import * as cards from './cards.ts';

const rate: ParameterSpec = {
  ...PROBABILITY,
  ...perItem,
  name: 'rate',
  role: 'term',
  colour: 'prior',
  label: 'Success rate',
  meaning: 'The share of an item’s answers that are right.',
  typical: [0.7, 0.45, 0.85, 0.6, 0.3],
};

function tracerOf(design: Design, parameters: Parameters): Tracer {
  const rates = valuesOf(rate, design, parameters);
  return { predict: (item) => rates[item], update: () => {} };
}

export const itemMean: Model = {
  id: 'item-mean',
  name: 'Item mean',
  baseline: true,
  dimensions: majority.dimensions,
  card: cards.itemMean,
  tracks: 'nothing',
  switches: [],
  parameters: () => [rate],
  fit({ q, item, correct }, options, report) {
    const answers = countUses(q, item).byItem;
    const right = countUses(
      q,
      item.filter((_, i) => correct[i] === 1),
    ).byItem;
    const problem: Problem = {
      blocks: { rate: { spec: rate, keys: q.items } },
      cost: 30 * q.items.length,
      logLikelihood: ({ rate: column }) =>
        column.value.reduce((sum, p, j) => {
          const wrong = answers[j] - right[j];
          addCounts(column, j, right[j], wrong);
          return sum + right[j] * Math.log(p) + wrong * Math.log1p(-p);
        }, 0),
    };
    return estimate(
      withBorrowing(problem, () => answers, options),
      options,
      report,
    );
  },
  tracer(design, parameters) {
    const tracer = tracerOf(design, parameters);
    return () => tracer;
  },
  learner(design, parameters) {
    const tracer = tracerOf(design, parameters);
    return (_, random) => learnerFromTracer(tracer, random);
  },
};
