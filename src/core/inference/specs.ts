/** Parameters that several families share, so that each is named and explained once. */
import type { Design } from '../data/dataset.ts';
import { combineSkills } from '../data/qmatrix.ts';
import { SHARED, type ParameterSpec } from './parameters.ts';

export type Scope = Pick<ParameterSpec, 'per' | 'keys'>;
export type Quantity = Omit<ParameterSpec, keyof Scope>;

export const perModel: Scope = { per: 'model', keys: () => [SHARED] };
export const perSkill: Scope = { per: 'skill', keys: (design: Design) => design.q.skills };
export const perItem: Scope = { per: 'item', keys: (design: Design) => design.q.items };
export const perStudent: Scope = { per: 'student', keys: (design: Design) => design.students };
/** For single-skill models, which treat each distinct row of Q as one skill. */
export const perSkillSet: Scope = {
  per: 'skill',
  keys: (design: Design) => combineSkills(design.q).skills,
};

/**
 * The scope of a constant that is added to a sum over skills. Where all items need equally many
 * skills, the skills' own terms absorb it, so there is none to fit. Read its value `perModel`:
 * one that was fitted elsewhere still applies.
 */
export const interceptScope: Scope = {
  per: 'model',
  keys: ({ q: { skillsOf } }) =>
    skillsOf.every((skills) => skills.length === skillsOf[0].length) ? [] : [SHARED],
};

export const PROBABILITY = { scale: 'probability', domain: [0, 1], range: [0, 1] } as const;
export const POSITIVE = { scale: 'positive', domain: [0, Infinity] } as const;
export const REAL = { scale: 'real', domain: [-Infinity, Infinity], range: [-3, 3] } as const;

// The first typical values of prior, learn, guess and slip are Coetzee's baseline.
export const prior: Quantity = {
  ...PROBABILITY,
  name: 'prior',
  role: 'initial',
  colour: 'prior',
  label: 'Prior',
  meaning: 'The chance that a student knows the skill before any practice.',
  typical: [0.4, 0.25, 0.55, 0.15],
};

export const learn: Quantity = {
  ...PROBABILITY,
  name: 'learn',
  role: 'transition',
  colour: 'learn',
  label: 'Learn',
  meaning: 'The chance of learning the skill at each opportunity.',
  typical: [0.2, 0.3, 0.12, 0.25],
};

export const guess: Quantity = {
  ...PROBABILITY,
  name: 'guess',
  role: 'guess',
  colour: 'guess',
  partner: 'slip',
  label: 'Guess',
  meaning: 'The chance of a right answer without knowing the skill.',
  typical: [0.14, 0.25, 0.2, 0.1, 0.3],
};

export const slip: Quantity = {
  ...PROBABILITY,
  name: 'slip',
  role: 'slip',
  colour: 'slip',
  partner: 'guess',
  // Past one half, a slip would be the usual thing.
  bounds: [0, 0.5],
  label: 'Slip',
  meaning: 'The chance of a wrong answer despite knowing the skill.',
  typical: [0.05, 0.1, 0.15, 0.08, 0.12],
};

export const forget: Quantity = {
  ...PROBABILITY,
  name: 'forget',
  role: 'transition',
  colour: 'forget',
  label: 'Forget',
  meaning: 'The chance of losing a known skill at each opportunity.',
  typical: [0.05, 0.03, 0.08],
};

/** Knowledge tracing's parameters, by name. */
export const QUANTITIES = { prior, learn, guess, slip, forget };

// The typical values of a and b are Xu & Mostow 2014, Table 3.
export const discrimination: Quantity = {
  name: 'a',
  role: 'curve',
  colour: 'a',
  // At a = 5 the 2PL curve is as good as a step.
  bounds: [0, 5],
  prior: { family: 'lognormal', values: [0, 1] },
  label: 'Discrimination',
  meaning: 'How sharply stronger students are set apart from weaker ones.',
  ...POSITIVE,
  range: [0, 2.5],
  typical: [1.5, 1.2, 1.9, 1],
};

export const difficulty: Quantity = {
  ...REAL,
  name: 'b',
  role: 'curve',
  colour: 'b',
  prior: { family: 'normal', values: [0, 1] },
  label: 'Difficulty',
  meaning: 'The proficiency at which the chances are even.',
  typical: [-0.95, 1.42, -0.66, 0.5],
};

export const proficiency: ParameterSpec = {
  ...REAL,
  ...perStudent,
  name: 'theta',
  role: 'proficiency',
  colour: 'theta',
  prior: { family: 'normal', values: [0, 1] },
  label: 'Proficiency',
  meaning: "A student's general ability, where 0 is average and 1 is a standard deviation above.",
  typical: [0],
  drawn: true,
};
