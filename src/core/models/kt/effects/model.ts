/** Knowledge tracing whose parameters depend on the skill, the item, the group and the student. */
import { sum } from 'simple-statistics';
import { answeredOnly } from '../../../hmm/sequences.ts';
import { SIZE } from '../../../hmm/values.ts';
import { proficiency } from '../../../inference/specs.ts';
import type { Estimate } from '../../../inference/types.ts';
import { Z_95 } from '../../../math/proportion.ts';
import { momentsOf, type Moments } from '../../../math/quadrature.ts';
import type { Model } from '../../model.ts';
import { cardOf, dimensionsOf } from './card.ts';
import { EVERYTHING, type Dependencies } from './dependencies.ts';
import { fitEffects } from './fit.ts';
import { courseOf, levelLearner, levelTracer } from './students.ts';
import { structureOf, type Structure } from './terms.ts';

/** A student's level is undetermined when their answers leave this share of its variance. */
const MOST_VARIANCE_LEFT = 0.9;

function levelMoments({ levels }: Structure, posteriors: Float64Array, student: number): Moments {
  const nodes = levels.weights.map((_, n) => levels.z[n * SIZE]);
  const weights = posteriors.subarray(student * nodes.length, (student + 1) * nodes.length);
  const { mean, variance } = momentsOf({ nodes, weights });
  // A level stands for a whole cell of the grid, which has a variance of its own.
  return { mean, variance: variance + (nodes[1] - nodes[0]) ** 2 / 12 };
}

export function effectsModel(dependencies: Dependencies): Model {
  const structure = structureOf(dependencies);
  const { terms, levels } = structure;
  const varies = levels.weights.length > 1;
  const specs = [
    ...terms.map(({ spec }) => spec),
    ...terms.flatMap(({ spread }) => spread ?? []),
    ...(varies ? [proficiency] : []),
  ];
  return {
    id: 'bkt-plus',
    name: 'BKT+',
    dimensions: dimensionsOf(dependencies),
    card: cardOf(dependencies),
    tracks: 'skill sets',
    switches: [],
    parameters: () => specs,
    fit(all, options, report) {
      const data = answeredOnly(all);
      const { posteriors, ...fit } = fitEffects(structure, data, options, report);
      if (!varies) return fit;
      const students = data.students.map((of, n): Estimate => {
        const { mean, variance } = levelMoments(structure, posteriors, n);
        const half = Z_95 * Math.sqrt(variance);
        const own = {
          name: proficiency.name,
          of,
          estimate: mean,
          low: mean - half,
          high: mean + half,
        };
        return variance > MOST_VARIANCE_LEFT ? { ...own, undetermined: true } : own;
      });
      return { ...fit, estimates: fit.estimates.concat(students) };
    },
    fitSeconds: (_, answersByItem) =>
      (1.5 + 0.6 * levels.weights.length) * 1e-6 * sum(answersByItem),
    tracer(design, parameters) {
      const course = courseOf(structure, design, parameters);
      return (student) => levelTracer(course, student);
    },
    learner(design, parameters) {
      const course = courseOf(structure, design, parameters);
      return (student, random) => {
        const learner = levelLearner(course, student, random);
        return {
          ...learner,
          get drawn() {
            return varies ? { theta: levels.z[learner.level() * SIZE] } : undefined;
          },
        };
      };
    },
  };
}

export const bktPlus = effectsModel(EVERYTHING);
