/** Knowledge tracing whose parameters depend on the skill, the item, the group and the student. */
import { sum } from 'simple-statistics';
import { answeredOnly } from '../../../hmm/sequences.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import { PRIOR, SIZE } from '../../../hmm/values.ts';
import { proficiency } from '../../../inference/specs.ts';
import type { Estimate } from '../../../inference/types.ts';
import { Z_95 } from '../../../math/proportion.ts';
import { momentsOf, type Moments } from '../../../math/quadrature.ts';
import type { Model } from '../../base/model.ts';
import { cardOf, dimensionsOf } from './card.ts';
import { EVERYTHING, type Dependencies } from '../../base/dependencies.ts';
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

/** What is reported of each student, as a function of their level z. */
export interface StudentValue {
  readonly spec: ParameterSpec;
  trueValue(z: number, logOddsOfPrior: number): number;
  /** Low, estimate and high, from the posterior of z and the fit's other estimates. */
  interval(level: Moments, fitted: readonly Estimate[]): number[];
}

/**
 * The parts of a catalogue entry that follow from a structure.
 * @param spreads Those that the fit reports.
 */
export function structureModel(
  structure: Structure,
  spreads: readonly ParameterSpec[] = [],
  student?: StudentValue,
): Omit<Model, 'id' | 'name' | 'dimensions' | 'card'> {
  const { terms, levels } = structure;
  const specs = [...terms.map(({ spec }) => spec), ...spreads, ...(student ? [student.spec] : [])];
  const names = new Set(specs.map(({ name }) => name));
  return {
    tracks: 'skill sets',
    switches: [],
    parameters: () => specs,
    fit(all, options, report) {
      const data = answeredOnly(all);
      const { posteriors, ...fit } = fitEffects(structure, data, options, report);
      const estimates = fit.estimates.filter(({ name }) => names.has(name));
      for (let n = 0; student && n < data.students.length; n++) {
        const level = levelMoments(structure, posteriors, n);
        const [low, estimate, high] = student.interval(level, estimates);
        const own = { name: student.spec.name, of: data.students[n], estimate, low, high };
        estimates.push(level.variance > MOST_VARIANCE_LEFT ? { ...own, undetermined: true } : own);
      }
      return { ...fit, estimates };
    },
    fitSeconds: (_, answersByItem) =>
      (1.5 + 0.6 * levels.weights.length) * 1e-6 * sum(answersByItem),
    tracer(design, parameters) {
      const course = courseOf(structure, design, parameters);
      return (n) => levelTracer(course, n);
    },
    learner(design, parameters) {
      const course = courseOf(structure, design, parameters);
      return (n, random) => {
        const learner = levelLearner(course, n, random);
        return {
          ...learner,
          get drawn() {
            const at = learner.level() * SIZE + PRIOR;
            const logOdds = course.logOdds(n, PRIOR, 0, 0, 0) + course.shifts[at];
            return student && { [student.spec.name]: student.trueValue(levels.z[at], logOdds) };
          },
        };
      };
    },
  };
}

/** Where it drifts, it is the one at the student's last answer. */
const PROFICIENCY: StudentValue = {
  spec: proficiency,
  trueValue: (z) => z,
  interval: ({ mean, variance }) => [-Z_95, 0, Z_95].map((z) => mean + z * Math.sqrt(variance)),
};

export function effectsModel(dependencies: Dependencies): Model {
  const structure = structureOf(dependencies);
  const spreads = structure.terms.flatMap(({ spread }) => spread ?? []);
  return {
    id: 'bkt-plus',
    name: 'BKT+',
    dimensions: dimensionsOf(dependencies),
    card: cardOf(dependencies),
    ...structureModel(
      structure,
      spreads,
      structure.levels.weights.length > 1 ? PROFICIENCY : undefined,
    ),
  };
}

export const bktPlus = effectsModel(EVERYTHING);
