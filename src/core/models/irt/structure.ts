/** How each IRT model's parameters make its item curves. */
import type { Design } from '../../data/dataset.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../inference/parameters.ts';
import { gainSpec } from '../base/practice.ts';
import * as specs from '../../inference/specs.ts';
import type { Curves } from './curves.ts';

/** A parameter whose values are summed into a, b or c of the items. */
export interface Term {
  readonly spec: ParameterSpec;
  readonly into: keyof Curves;
}

export interface Structure {
  readonly terms: readonly Term[];
  /** Set where θ drifts and wanders. */
  readonly moves?: Moves;
}

export interface Moves {
  /** Each move's drift is this times the one before. */
  readonly decay: number;
  /** At fixed time points, θ moves only after this many answers. */
  readonly testLength?: number;
}

export const START_A = 0.7;

const slope: specs.Quantity = {
  ...specs.discrimination,
  start: START_A,
  prior: { family: 'lognormal', values: [Math.log(START_A), 0.75] },
};

/** The prior on b where it is not integrated out. */
export const PRIOR_OF_B = { mean: 0, sd: 2 };

/** Beta(4, 16): the floor trades off against a and b, so it needs more than the usual prior. */
export const PRIOR_OF_GUESS = [4, 16] as const;

const difficulty: specs.Quantity = {
  ...specs.difficulty,
  start: 0,
  prior: { family: 'normal', values: [PRIOR_OF_B.mean, PRIOR_OF_B.sd] },
};

const sharedA: Term = {
  into: 'a',
  spec: { ...slope, ...specs.perModel, typical: [1] },
};
const itemA: Term = { into: 'a', spec: { ...slope, ...specs.perItem } };
const itemB: Term = { into: 'b', spec: { ...difficulty, ...specs.perItem } };
const itemC: Term = {
  into: 'c',
  spec: {
    ...specs.guess,
    ...specs.perItem,
    start: 0.15,
    prior: { family: 'beta', values: PRIOR_OF_GUESS },
    meaning: 'The chance of a right answer from even the weakest student.',
  },
};
const skillB: Term = {
  into: 'b',
  spec: {
    ...difficulty,
    ...specs.perSkill,
    meaning: 'How much harder a step is for needing this skill.',
  },
};
const baseB: Term = {
  into: 'b',
  spec: {
    ...specs.REAL,
    name: 'base',
    role: 'term',
    colour: 'forget',
    label: 'Base difficulty',
    meaning: 'The difficulty of a step before any of its skills is counted.',
    ...specs.interceptScope,
    typical: [0],
  },
};

export const drift: ParameterSpec = {
  ...specs.REAL,
  ...specs.perModel,
  name: 'drift',
  role: 'proficiency',
  colour: 'drift',
  label: 'Drift',
  meaning: 'How much proficiency grows, on average, with a student’s first step.',
  start: 0,
  prior: { family: 'normal', values: [0, 0.2] },
  range: [-0.2, 0.2],
  typical: [0.02],
};

export const wander: ParameterSpec = {
  ...specs.perModel,
  name: 'wander',
  role: 'proficiency',
  colour: 'wander',
  label: 'Wander',
  meaning: 'The standard deviation of the random change in proficiency at each step.',
  ...specs.POSITIVE,
  start: 0.1,
  prior: { family: 'lognormal', values: [Math.log(0.1), 1] },
  range: [0, 0.5],
  typical: [0.15],
};

export const ONE_PL: Structure = { terms: [sharedA, itemB] };
export const TWO_PL: Structure = { terms: [itemA, itemB] };
export const THREE_PL: Structure = { terms: [itemA, itemB, itemC] };
export const LLTM: Structure = { terms: [sharedA, skillB, baseB] };
/** With all credit to the student, items do not differ. */
export const ONE_CURVE: Structure = {
  terms: [sharedA, { into: 'b', spec: { ...difficulty, ...specs.perModel } }],
};
export const dirStructure = (decay: number): Structure => ({ ...ONE_PL, moves: { decay } });

const BETWEEN_TESTS: ParameterSpec[] = [
  {
    ...drift,
    meaning: 'How much proficiency grows, on average, from one test to the next.',
    prior: { family: 'normal', values: [0, 1] },
    range: [-2, 2],
    typical: [0.5],
  },
  {
    ...wander,
    meaning: 'The standard deviation of the change in proficiency from one test to the next.',
    prior: { family: 'lognormal', values: [Math.log(0.5), 1] },
    start: 0.5,
    range: [0, 2],
    typical: [0.6],
  },
];

export function motionSpecs({ moves }: Structure): ParameterSpec[] {
  if (moves?.testLength) return BETWEEN_TESTS;
  return moves ? [gainSpec(drift, moves.decay), wander] : [];
}

/** All but the students' own θ. */
export function specsOf(structure: Structure): ParameterSpec[] {
  return [...structure.terms.map(({ spec }) => spec), ...motionSpecs(structure)];
}

/** For each item, the positions among a term's values of those that it sums. */
export function sourcesOf({ spec }: Term, { q }: Design): readonly (readonly number[])[] {
  if (spec.per === 'skill') return q.skillsOf;
  return q.items.map((_, item) => [spec.per === 'item' ? item : 0]);
}

export function addTerm(
  target: Float64Array,
  sources: readonly (readonly number[])[],
  values: Float64Array,
): void {
  sources.forEach((positions, item) => {
    for (const at of positions) target[item] += values[at];
  });
}

export function curvesOf({ terms }: Structure, design: Design, parameters: Parameters): Curves {
  const [a, b, c] = [0, 1, 2].map(() => new Float64Array(design.q.items.length));
  const curves = { a, b, c };
  for (const term of terms) {
    const spec = term.spec.per === 'model' ? { ...term.spec, ...specs.perModel } : term.spec;
    addTerm(curves[term.into], sourcesOf(term, design), valuesOf(spec, design, parameters));
  }
  return curves;
}
