/** PPS and SSM. Both learn about a student from that student's earlier answers alone. */
import { sum } from 'simple-statistics';
import type { Design } from '../../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../../data/qmatrix.ts';
import { estimate } from '../../../inference/estimate.ts';
import { NO_GRID, normalGrid } from '../../../math/quadrature.ts';
import { drawIndex } from '../../../math/random.ts';
import type { Model } from '../../model.ts';
import type { Parameters, ParameterSpec } from '../../../inference/parameters.ts';
import {
  perModel,
  perSkillSet,
  perStudent,
  POSITIVE,
  prior,
  QUANTITIES,
} from '../../../inference/specs.ts';
import { FILTER_EQUATIONS, ONE_SKILL_PER_ROW, SINGLE_SKILL } from '../cards.ts';
import { answeredOnly } from '../../../hmm/sequences.ts';
import { byName, type KtName } from '../../../hmm/values.ts';
import { hmmLearner, valuesBySkill } from '../single-skill.ts';
import { populationProblem } from './fit.ts';
import { levelTablesOf, type Population } from './population.ts';
import { studentPriors } from './student-priors.ts';
import { mixtureTracers, studentTypes, type StudentType } from './students.ts';

function spreadOf(name: KtName, typical: number): ParameterSpec {
  return {
    ...perModel,
    name: `${name}-spread`,
    role: QUANTITIES[name].role,
    colour: QUANTITIES[name].colour,
    label: `${QUANTITIES[name].label} spread`,
    meaning: `How much students differ in ${name}: the standard deviation of its log-odds.`,
    ...POSITIVE,
    range: [0, 3],
    typical: [typical],
  };
}

const SHARED_BY_STUDENTS: Population = byName((name) => ({
  centre: { ...QUANTITIES[name], ...perSkillSet },
  levels: NO_GRID,
}));

export const PRIOR_PER_STUDENT: Population = {
  ...SHARED_BY_STUDENTS,
  prior: {
    centre: {
      ...prior,
      ...perModel,
      name: 'prior-median',
      label: 'Median prior',
      meaning: 'The prior of the middle student.',
      typical: [0.4],
    },
    spread: spreadOf('prior', 1.5),
    levels: normalGrid(21, 3.5),
  },
};

const TYPICAL_SPREAD = { prior: 1, learn: 0.6, guess: 0.5, slip: 0.7 };

/** Guess and slip name the higher level, so that their bounds hold for every kind of student. */
const LEVELS = { prior: [-1, 1], learn: [-1, 1], guess: [-2, 0], slip: [-2, 0] };

export const STUDENT_SKILL: Population = byName((name) => ({
  ...SHARED_BY_STUDENTS[name],
  spread: spreadOf(name, TYPICAL_SPREAD[name]),
  levels: { nodes: Float64Array.from(LEVELS[name]), weights: Float64Array.of(0.5, 0.5) },
}));

const studentPrior: ParameterSpec = { ...prior, ...perStudent, drawn: true };

function populationModel(
  population: Population,
  drawsPrior: boolean,
): Omit<Model, 'id' | 'name' | 'dimensions' | 'card'> {
  const specs = Object.values(population).flatMap(({ centre, spread }) =>
    spread ? [centre, spread] : centre,
  );
  const read = (design: Design, parameters: Parameters): [QMatrix, StudentType[]] => {
    const sets = combineSkills(design.q);
    return [sets, studentTypes(population, levelTablesOf(population, design, sets, parameters))];
  };
  return {
    tracks: 'skill sets',
    switches: [],
    parameters: () => (drawsPrior ? [...specs, studentPrior] : specs),
    fit(all, options, report) {
      const data = answeredOnly(all);
      const fit = estimate(populationProblem(population, data, options), options, report);
      if (!drawsPrior) return fit;
      const priors = studentPriors(population, data, fit.estimates);
      return { ...fit, estimates: [...fit.estimates, ...priors] };
    },
    tracer: (design, parameters) => mixtureTracers(...read(design, parameters)),
    learner(design, parameters) {
      const [sets, types] = read(design, parameters);
      const weights = types.map(({ weight }) => weight);
      return (_, random) => {
        const { tables } = types[drawIndex(random, weights)];
        const learner = hmmLearner(sets, valuesBySkill(tables), random);
        return drawsPrior ? { ...learner, drawn: { prior: tables.prior[0] } } : learner;
      };
    },
  };
}

export const pps: Model = {
  id: 'pps',
  name: 'Prior per student',
  dimensions: { ...SINGLE_SKILL, credit: 'per student' },
  card: {
    idea: 'Each student has one prior for all skills, while learn, guess and slip belong to the skill. A student who turns out to know the first few skills is expected to know the next one too.',
    equations: [
      String.raw`\operatorname{logit} m_1 = \operatorname{logit}(\text{median}) + \text{spread} \cdot z_n, \quad z_n \sim N(0, 1)`,
      ...FILTER_EQUATIONS,
    ],
    citation: 'Pardos & Heffernan 2010',
    simplifications: [
      'The original seeds each student’s prior by a heuristic, the best of which draws on their other skills. Here the prior is hidden, on a grid of 21 levels, and is inferred from earlier answers only, so it works for new students.',
      ONE_SKILL_PER_ROW,
    ],
  },
  ...populationModel(PRIOR_PER_STUDENT, true),
};

export const ssm: Model = {
  id: 'ssm',
  name: 'Student skill model',
  dimensions: { ...SINGLE_SKILL, credit: 'student + skill' },
  card: {
    idea: 'Prior, learn, guess and slip each depend on both the skill and the student, who is secretly high or low on each of the four. Every answer says a little about which of the 16 kinds of student this is.',
    equations: [
      String.raw`\operatorname{logit} x_{nk} = \operatorname{logit} x_k + \text{spread}_x \cdot z_{nx}`,
      String.raw`z_{nx} = \pm 1 \text{ for prior and learn}, \quad z_{nx} = 0 \text{ or } {-2} \text{ for guess and slip}`,
      ...FILTER_EQUATIONS,
    ],
    citation: 'Wang & Heffernan 2012. The details are not checked against that paper.',
    simplifications: [
      'The original joins a high or low student to a high or low skill through a fitted table. Here each skill has its own value, and the student shifts its log-odds up or down. Guess and slip are those of the students who do so more often.',
      'The original fits each student’s chance of being high. Here it starts at one half and follows earlier answers only, so it works for new students.',
      ONE_SKILL_PER_ROW,
    ],
  },
  ...populationModel(STUDENT_SKILL, false),
  fitSeconds: (_, answersByItem) => 1e-5 * sum(answersByItem),
};
