import type { Dataset } from '../../../data/dataset.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import type { BoundedPrior } from '../../../inference/chain-report.ts';
import { hasGapPrior, resolvePriors, type Limits } from './priors.ts';

/** Which model to sample. */
export interface Structure {
  readonly noise: 'dina' | 'nida';
  /** Whether initial knowledge comes from proficiency, or from each skill's own `prior`. */
  readonly trait: boolean;
  readonly clock: 'practice' | 'step';
  /** The sampled parameters: skills' first and students' last. */
  readonly specs: readonly ParameterSpec[];
}

/** Where one parameter's values lie in a chain's flat vector. */
export interface Column {
  readonly name: string;
  readonly offset: number;
  readonly length: number;
  readonly prior: BoundedPrior;
  /** Set for students' own values, whose draws are not kept for plots. */
  readonly drawn?: boolean;
}

/** All that a chain needs. It holds no names, so it is cheap to send to a worker every round. */
export interface Problem
  extends Omit<Structure, 'specs'>, Pick<Dataset, 'start' | 'item' | 'correct'> {
  readonly skillsOf: Dataset['q']['skillsOf'];
  readonly skills: number;
  readonly columns: readonly Column[];
  /** Whether the prior has the factor in 1 − slip − guess. */
  readonly gap: boolean;
  /** The length of the flat vector. */
  readonly size: number;
}

export function poseProblem(data: Dataset, structure: Structure, limits: Limits): Problem {
  const { start, item, correct, q } = data;
  const { noise, trait, clock, specs } = structure;
  const priors = resolvePriors(specs, limits);
  let size = 0;
  const columns = specs.map((spec, i): Column => {
    const { length } = spec.keys(data);
    size += length;
    return { name: spec.name, drawn: spec.drawn, offset: size - length, length, prior: priors[i] };
  });
  const { skillsOf } = q;
  const skills = q.skills.length;
  const gap = hasGapPrior(limits);
  return { noise, trait, clock, start, item, correct, skillsOf, skills, columns, gap, size };
}

/** One parameter's prior, and a live view of its values. */
export interface Variable {
  readonly prior: BoundedPrior;
  readonly values: Float64Array;
}

/** By name. A model has only some: `a`, `b` and `theta`, or else `prior`. */
export type Variables = Readonly<Record<string, Variable>>;

export function variablesOf({ columns }: Problem, vector: Float64Array): Variables {
  return Object.fromEntries(
    columns.map(({ name, prior, offset, length }) => [
      name,
      { prior, values: vector.subarray(offset, offset + length) },
    ]),
  );
}
