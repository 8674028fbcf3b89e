import type { Design } from '../../../data/dataset.ts';
import { combineSkills } from '../../../data/qmatrix.ts';

export const CREDITS = ['minimum', 'maximum', 'sum', 'weighted average', 'sigmoid'] as const;
export type Credit = (typeof CREDITS)[number];

/** The settings that turn the one engine into each model of the family. */
export interface Structure {
  /** How mastery becomes an answer. */
  readonly emission: 'dina' | 'nida' | 'llm';
  /** In place of the product, with DINA's noise on the item or NIDA's on each skill. */
  readonly credit?: Credit;
  /** Where the first mastery pattern comes from. */
  readonly start: 'trait' | 'independent' | 'table';
  /** Those of the trait's `a` and `b` that have one value for all skills. */
  readonly shared?: readonly string[];
  /** When a skill can be learned. Static models have no clock. */
  readonly clock: 'practice' | 'step' | 'none';
  /** At fixed time points, the step clock ticks only after this many answers. */
  readonly testLength?: number;
  readonly update: 'exact' | 'hardest';
  /** Whether each distinct row of Q counts as one skill, as in HO-KT. */
  readonly skillSets: boolean;
}

/** The most connected skills whose 2^K mastery patterns are followed jointly. */
export const MAX_JOINT_SKILLS = 10;

/** The design with the skills that the model traces. Items keep their indices. */
export function trackedDesign<Data extends Design>(structure: Structure, design: Data): Data {
  return structure.skillSets ? { ...design, q: combineSkills(design.q) } : design;
}
