import type { Dataset } from '../../../data/dataset.ts';
import { combineSkills } from '../../../data/qmatrix.ts';
import { logit } from '../../../math/logistic.ts';
import { Z_95 } from '../../../math/proportion.ts';
import { momentsOf } from '../../../math/quadrature.ts';
import type { Estimate } from '../../../inference/types.ts';
import { toParameters } from '../../../inference/parameters.ts';
import { splitBySkill } from '../../../hmm/sequences.ts';
import { mixtureOf } from './mixture.ts';
import { levelTablesOf, scaleOdds, type Population } from './population.ts';

/** A student's prior is undetermined when their answers leave this share of its variance. */
const MOST_VARIANCE_LEFT = 0.9;
/** An undetermined value's interval is endless, so none counts as wider than these. */
const WIDEST = { logitMedian: 6, spread: 3 };

/** The variance behind a 95% interval of this width. */
const varianceOf = (width: number): number => (width / (2 * Z_95)) ** 2;

/**
 * Each student's prior in a population where nothing else varies, from the posterior mean and
 * variance of their level. The median and spread are only estimates, so their errors are added by
 * the delta method. With m and v for that mean and variance, the prior's log-odds have the variance
 * v (spread² + Var spread) + v² (Var logit median + 4 m² Var spread).
 */
export function studentPriors(
  population: Population,
  data: Dataset,
  fitted: readonly Estimate[],
): Estimate[] {
  const sets = combineSkills(data.q);
  const expect = mixtureOf(population, splitBySkill(data, sets), data.students.length);
  const { posteriors } = expect(levelTablesOf(population, data, sets, toParameters(fitted)));
  const { nodes } = population.prior.levels;
  const [median, spread] = [population.prior.centre, population.prior.spread].flatMap((spec) =>
    fitted.filter(({ name }) => name === spec?.name),
  );
  const medianVariance = varianceOf(
    Math.min(logit(median.high) - logit(median.low) || 0, WIDEST.logitMedian),
  );
  const spreadVariance = varianceOf(Math.min(spread.high - spread.low, WIDEST.spread));
  // A level stands for a whole cell of the grid, which has a variance of its own.
  const cellVariance = (nodes[1] - nodes[0]) ** 2 / 12;
  return posteriors.map((weights, student) => {
    const { mean, variance } = momentsOf({ nodes, weights });
    const left = variance + cellVariance;
    const fromEstimates = left ** 2 * (medianVariance + 4 * mean ** 2 * spreadVariance);
    const sd = Math.sqrt(left * (spread.estimate ** 2 + spreadVariance) + fromEstimates);
    const [low, estimate, high] = [-Z_95, 0, Z_95].map((z) =>
      scaleOdds(median.estimate, Math.exp(spread.estimate * mean + z * sd)),
    );
    const undetermined = left > MOST_VARIANCE_LEFT;
    return {
      name: 'prior',
      of: data.students[student],
      estimate,
      low,
      high,
      ...(undetermined && { undetermined }),
    };
  });
}
