/** PPS and SSM, as structures of the effects engine. Both learn about a student from earlier answers alone. */
import { KT_NAMES, type KtName } from '../../hmm/values.ts';
import { perModel, perStudent, POSITIVE, prior, QUANTITIES } from '../../inference/specs.ts';
import { logistic, logit } from '../../math/logistic.ts';
import { Z_95 } from '../../math/proportion.ts';
import type { Model } from '../base/model.ts';
import { FILTER_EQUATIONS, ONE_SKILL_PER_ROW, SINGLE_SKILL } from './base/cards.ts';
import { structureModel, type StudentValue } from './effects/model.ts';
import { GRIDS, levelsOf, valueTerm, type Term } from './effects/terms.ts';

function spreadTerm(name: KtName, typical: number): Term {
  const { role, colour, label } = QUANTITIES[name];
  return {
    spec: {
      ...perModel,
      ...POSITIVE,
      name: `${name}-spread`,
      role,
      colour,
      label: `${label} spread`,
      meaning: `How much students differ in ${name}: the standard deviation of its log-odds.`,
      range: [0, 3],
      typical: [typical],
    },
    source: 'proficiency',
    into: [[KT_NAMES.indexOf(name), 1]],
    belief: { mean: 0, sd: 1 },
  };
}

const shared = valueTerm('prior', false);
const medianTerm: Term = {
  ...shared,
  spec: {
    ...shared.spec,
    name: 'prior-median',
    label: 'Median prior',
    meaning: 'The prior of the middle student.',
    typical: [0.4],
  },
};

export const PRIOR_PER_STUDENT = {
  terms: [
    medianTerm,
    spreadTerm('prior', 1.5),
    ...KT_NAMES.slice(1).map((name) => valueTerm(name, true)),
  ],
  levels: levelsOf(GRIDS.steady),
};

/** An undetermined value's interval is endless, so none counts as wider than these. */
const WIDEST = { logitMedian: 6, spread: 3 };

/** The variance behind a 95% interval of this width. */
const varianceOf = (width: number): number => (width / (2 * Z_95)) ** 2;

/**
 * The median and spread are only estimates, so their errors are added by the delta method. With m and v
 * for the posterior mean and variance of a student's level, the log-odds of their prior have the variance
 * v (spread² + Var spread) + v² (Var logit median + 4 m² Var spread).
 */
const studentPrior: StudentValue = {
  spec: { ...prior, ...perStudent, drawn: true },
  trueValue: (_, logOddsOfPrior) => logistic(logOddsOfPrior),
  interval({ mean, variance }, [median, spread]) {
    const ofMedian = varianceOf(
      Math.min(logit(median.high) - logit(median.low) || 0, WIDEST.logitMedian),
    );
    const ofSpread = varianceOf(Math.min(spread.high - spread.low, WIDEST.spread));
    const fromEstimates = variance ** 2 * (ofMedian + 4 * mean ** 2 * ofSpread);
    const sd = Math.sqrt(variance * (spread.estimate ** 2 + ofSpread) + fromEstimates);
    return [-Z_95, 0, Z_95].map((z) =>
      logistic(logit(median.estimate) + spread.estimate * mean + z * sd),
    );
  },
};

const TYPICAL_SPREAD = { prior: 1, learn: 0.6, guess: 0.5, slip: 0.7 };

export const STUDENT_SKILL = {
  multimodal: true,
  terms: KT_NAMES.flatMap((name) => [
    valueTerm(name, true),
    spreadTerm(name, TYPICAL_SPREAD[name]),
  ]),
  levels: {
    weights: new Float64Array(16).fill(1 / 16),
    // Guess and slip name the higher level, so that their bounds hold for every kind of student.
    z: Float64Array.from(
      Array.from({ length: 16 }, (_, kind) => {
        const twice = (bit: number): number => 2 * ((kind >> bit) & 1);
        return [twice(0) - 1, twice(3) - 1, twice(2) - 2, twice(1) - 2, 0];
      }).flat(),
    ),
  },
};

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
  ...structureModel(PRIOR_PER_STUDENT, [], studentPrior),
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
  ...structureModel(STUDENT_SKILL),
};
