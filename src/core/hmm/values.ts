import { scratch } from '../math/scratch.ts';

export const KT_NAMES = ['prior', 'learn', 'guess', 'slip'] as const;
export type KtName = (typeof KT_NAMES)[number];
export type KtValues = Readonly<Record<KtName, number>> & { readonly forget?: number };

/** The order of the parameters in the engine's flat arrays. */
export const VECTOR_NAMES = [...KT_NAMES, 'forget'] as const;
export const SIZE = VECTOR_NAMES.length;
export const PRIOR = VECTOR_NAMES.indexOf('prior');
export const LEARN = VECTOR_NAMES.indexOf('learn');
export const FORGET = VECTOR_NAMES.indexOf('forget');
export const GUESS = VECTOR_NAMES.indexOf('guess');
export const SLIP = VECTOR_NAMES.indexOf('slip');

export type HmmName = (typeof VECTOR_NAMES)[number];
export type PerName<T> = Readonly<Record<HmmName, T>>;
/** Several values of each parameter: one for each skill, student or class of answers. */
export type Tables = PerName<Float64Array>;

export function toVector(values: KtValues): Float64Array {
  return Float64Array.of(values.prior, values.learn, values.guess, values.slip, values.forget ?? 0);
}

/** One entry for each of the four parameters, from its name and its place in a vector. */
export function byName<T>(entry: (name: KtName, index: number) => T): Record<KtName, T> {
  return {
    prior: entry('prior', 0),
    learn: entry('learn', 1),
    guess: entry('guess', 2),
    slip: entry('slip', 3),
  };
}

/** The same for all five. */
export function perName<T>(entry: (name: HmmName) => T): PerName<T> {
  return {
    prior: entry('prior'),
    learn: entry('learn'),
    guess: entry('guess'),
    slip: entry('slip'),
    forget: entry('forget'),
  };
}

/** Derivatives of a log-likelihood with respect to the parameters' logits. */
export interface Derivatives {
  readonly score: Float64Array;
  /** Minus the Hessian, SIZE × SIZE. */
  readonly information: Float64Array;
}

/** Returns the log-likelihood at `values`, and fills in its derivatives. */
export type Likelihood = (values: Float64Array, derivatives: Derivatives) => number;

export function createDerivatives(): Derivatives {
  return { score: new Float64Array(SIZE), information: scratch(SIZE * SIZE) };
}
