/** What each of KT's parameters depends on: Mostow et al.'s space, in Xu & Mostow 2014, Section 1. */

export const FACTORS = ['skill', 'item', 'group', 'proficiency'] as const;
export type Factor = (typeof FACTORS)[number];

/** With an empty list, a parameter has one value for the whole model. */
export interface Dependencies {
  readonly prior: readonly Factor[];
  /** Absent where nothing is learned. */
  readonly learn?: readonly Factor[];
  /** Absent where nothing is forgotten. */
  readonly forget?: readonly Factor[];
  readonly guess: readonly Factor[];
  readonly slip: readonly Factor[];
  /** Whether proficiency may change between answers. It needs something that depends on proficiency. */
  readonly drift?: boolean;
  /** Whether a student's own record counts: gaps in practice, and answers to the same item or related skills. */
  readonly history?: boolean;
}

export const EVERYTHING: Dependencies = {
  prior: FACTORS,
  learn: FACTORS,
  forget: FACTORS,
  guess: FACTORS,
  slip: FACTORS,
  drift: true,
  history: true,
};
