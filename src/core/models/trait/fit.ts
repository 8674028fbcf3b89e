import { groupItemsBySkills, type Dataset } from '../../data/dataset.ts';
import { estimate } from '../../estimation/estimate.ts';
import {
  createColumn,
  logLikelihoodAt,
  type Block,
  type Column,
  type Columns,
} from '../../estimation/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Report } from '../../runner.ts';
import type { Estimation, FitOptions } from '../model.ts';
import { toParameters, type ParameterSpec } from '../parameters.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { marginalLikelihood } from './marginal.ts';
import { movingLikelihood } from './moving-likelihood.ts';
import { proficiencyEstimates } from './proficiency.ts';
import { addTerm, drift, sourcesOf, wander, type Structure } from './structure.ts';

const START_A = 0.7;

/** Starts and priors by parameter name, where the estimator's defaults do not suit. */
const SETTINGS: Readonly<Record<string, Partial<Block>>> = {
  a: { start: START_A, penalty: { mean: Math.log(START_A), sd: 0.75 } },
  b: { start: 0 },
  // Beta(4, 16): the floor trades off against a and b, so it needs more than the usual prior.
  guess: { start: 0.15, penalty: { successes: 3, failures: 15 } },
  drift: { start: 0, penalty: { mean: 0, sd: 0.2 } },
  wander: { start: 0.1, penalty: { mean: Math.log(0.1), sd: 1 } },
};

/** Marginal maximum likelihood for the curves, and then each student's posterior of θ. */
export function fitTrait(
  structure: Structure,
  answers: Dataset,
  options: FitOptions,
  report: Report,
): Estimation {
  const byItem = structure.terms.some(({ spec }) => spec.per === 'item');
  const data = byItem ? answers : groupItemsBySkills(answers);
  const specs = [...structure.terms.map(({ spec }) => spec), ...motionSpecs(structure)];
  const blocks = Object.fromEntries(specs.map((spec) => [spec.name, blockOf(spec, data)]));
  const { cost, logLikelihood, proficiencies } = traitLikelihood(structure, data);
  const problem = { blocks, cost, logLikelihood };
  const estimation = estimate(problem, options, report);
  logLikelihoodAt(problem, data, toParameters(estimation.estimates));
  const students = proficiencyEstimates(data.students, proficiencies());
  return { ...estimation, estimates: [...estimation.estimates, ...students] };
}

export function motionSpecs({ moves }: Structure): ParameterSpec[] {
  return moves ? [drift, wander] : [];
}

function blockOf(spec: ParameterSpec, data: Dataset): Block {
  const block = { spec, keys: spec.keys(data), ...SETTINGS[spec.name] };
  if (spec.name !== 'b' || spec.per !== 'item') return block;
  const [right, seen] = [0.5, 1].map((pseudo) => new Float64Array(block.keys.length).fill(pseudo));
  data.item.forEach((item, i) => {
    right[item] += data.correct[i];
    seen[item]++;
  });
  const start = right.map((count, item) => -logit(count / seen[item]) / (OGIVE_SCALE * START_A));
  return { ...block, start };
}

/** The likelihood by a structure's own parameters: the chain rule round that by item curves. */
export function traitLikelihood(
  structure: Structure,
  data: Dataset,
): Omit<TraitLikelihood, 'evaluate'> & { logLikelihood: (columns: Columns<string>) => number } {
  const [a, b, c] = [0, 1, 2].map(() => createColumn(data.q.items.length));
  const curves = { a, b, c };
  const motion = { drift: createColumn(1), wander: createColumn(1) };
  const inner = structure.moves
    ? movingLikelihood(data, curves, motion)
    : marginalLikelihood(data, curves);
  const links = [
    ...structure.terms
      .filter(({ spec }) => spec.keys(data).length > 0)
      .map((term) => ({ ...term.spec, target: curves[term.into], sources: sourcesOf(term, data) })),
    ...Object.entries<Column>(structure.moves ? motion : {}).map(([name, target]) => ({
      name,
      target,
      sources: [[0]],
    })),
  ];
  return {
    ...inner,
    logLikelihood(columns) {
      for (const { value, gradient, curvature } of [a, b, c, motion.drift, motion.wander]) {
        for (const numbers of [value, gradient, curvature]) numbers.fill(0);
      }
      for (const { name, target, sources } of links) {
        addTerm(target.value, sources, columns[name].value);
      }
      const total = inner.evaluate();
      for (const { name, target, sources } of links) {
        const { gradient, curvature } = columns[name];
        sources.forEach((positions, item) => {
          for (const at of positions) {
            gradient[at] += target.gradient[item];
            curvature[at] += target.curvature[item];
          }
        });
      }
      return total;
    },
  };
}
