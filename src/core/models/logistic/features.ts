/** What a logistic model knows about a student: counts of their strictly earlier steps. */
import type { ParameterSpec } from '../../inference/parameters.ts';
import {
  interceptScope,
  perItem,
  perModel,
  perSkill,
  REAL,
  type Scope,
} from '../../inference/specs.ts';

/** A weight, and what it multiplies. There is one weight for the model, or one for each of `over`. */
export interface Feature {
  readonly spec: ParameterSpec;
  /** Whose wins and fails count: those on each of the step's skills, on its item, or on anything. */
  readonly over: 'skill' | 'item' | 'all';
  /** Without it the weight multiplies 1. */
  readonly level?: (wins: number, fails: number) => number;
}

/** A model's terms, as its switches set them. */
export interface Form {
  readonly features: readonly Feature[];
  readonly decay: number;
  readonly hasBase: boolean;
  /** In place of the usual sd of each weight's normal prior. */
  readonly priorSd?: (spec: ParameterSpec) => number;
}

const GAIN = { ...REAL, ...perSkill, range: [-0.5, 0.5] } as const;

const easiness: Feature = {
  spec: {
    ...REAL,
    ...perSkill,
    name: 'beta',
    role: 'term',
    colour: 'b',
    label: 'Easiness',
    meaning: 'What the skill adds to the log-odds of a right answer, before any practice.',
    typical: [0.3, -0.8, -0.2, -0.5],
  },
  over: 'skill',
};

/** LFA's θ is split into the class's average, which is this, and each student's distance from it. */
export const classAverage: ParameterSpec = {
  ...REAL,
  ...interceptScope,
  name: 'base',
  role: 'term',
  colour: 'forget',
  label: 'Class average',
  meaning: 'The log-odds of a right answer for an average student, before any skill is counted.',
  typical: [0],
};

export const LFA_FEATURES: readonly Feature[] = [
  easiness,
  {
    spec: {
      ...GAIN,
      name: 'gamma',
      role: 'term',
      colour: 'learn',
      label: 'Gain from practice',
      meaning: 'What the last step on the skill adds to the log-odds of a right answer.',
      typical: [0.05, 0.1, 0.03, 0.08],
    },
    over: 'skill',
    level: (wins, fails) => wins + fails,
  },
];

export const PFA_FEATURES: readonly Feature[] = [
  easiness,
  {
    spec: {
      ...GAIN,
      name: 'gamma',
      role: 'term',
      colour: 'learn',
      label: 'Gain from a success',
      meaning: 'What a right answer on the skill’s last step adds to the log-odds of another.',
      typical: [0.12, 0.2, 0.08, 0.15],
    },
    over: 'skill',
    level: (wins) => wins,
  },
  {
    spec: {
      ...GAIN,
      name: 'rho',
      role: 'term',
      colour: 'slip',
      label: 'Gain from a failure',
      meaning: 'What a wrong answer on the skill’s last step adds to the log-odds of a right one.',
      typical: [-0.04, 0.03, -0.06, 0.01],
    },
    over: 'skill',
    level: (_, fails) => fails,
  },
];

/** The weights of ln(1 + n), for the earlier attempts and for the successes among them. */
function logCounts(over: Feature['over'], scope: Scope, where: string): Feature[] {
  const feature = (noun: string, typical: number[], level: Feature['level']): Feature => ({
    spec: {
      ...REAL,
      ...scope,
      range: [-1.5, 1.5],
      name: `${over}-${noun}`,
      role: 'term',
      colour: noun === 'attempts' ? 'slip' : 'learn',
      label: `Weight of ${noun} ${where}`,
      meaning: `What ln(1 + the earlier ${noun} ${where}) adds to the log-odds of a right answer.`,
      typical,
    },
    over,
    level,
  });
  return [
    feature('attempts', [-0.2, -0.1, -0.3], (wins, fails) => Math.log1p(wins + fails)),
    feature('successes', [0.4, 0.25, 0.5], (wins) => Math.log1p(wins)),
  ];
}

const BEST_LR_FEATURES: readonly Feature[] = [
  {
    spec: {
      ...easiness.spec,
      ...perItem,
      name: 'item-easiness',
      colour: 'guess',
      label: 'Easiness of the item',
      meaning: 'What the item adds to the log-odds of a right answer, besides its skills.',
      typical: [0.5, -0.4, 0.1, -0.7, 0.6],
    },
    over: 'item',
  },
  easiness,
  ...logCounts('skill', perSkill, 'on the skill'),
  ...logCounts('item', perModel, 'on the item'),
  ...logCounts('all', perModel, 'in all'),
  { spec: { ...classAverage, ...perModel, name: 'constant' }, over: 'all' },
];

/** Gervet, Koedinger, Schneider & Mitchell 2020, with scikit-learn's penalty, which spares the constant. */
export const BEST_LR: Form = {
  features: BEST_LR_FEATURES,
  decay: 1,
  hasBase: false,
  priorSd: ({ name }) => (name === 'constant' ? 5 : 1),
};
