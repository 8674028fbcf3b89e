import type { BoundedPrior } from '../../../inference/chain-report.ts';
import { checkNumber, InputError } from '../../../text/errors.ts';
import { keepsGap, rangeOf } from '../../../inference/policy.ts';
import { clamp } from '../../../math/clamp.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import type { FitOptions } from '../../../inference/types.ts';
import type { ParameterSpec, Prior } from '../../../inference/parameters.ts';

/** Xu & Mostow 2014, Section 3.2.1, for the presets that reproduce it. θ is N(0, 1) there too. */
export const PAPER_PRIORS: Readonly<Record<string, Prior>> = {
  a: { family: 'uniform', values: [0, 2.5] },
  b: { family: 'normal', values: [0, 1] },
  learn: { family: 'beta', values: [1, 1] },
  guess: { family: 'uniform', values: [0, 0.4] },
  slip: { family: 'uniform', values: [0, 0.4] },
};

/** A normal prior is cut this many sd from its mean, which leaves out a mass of 1e-15. */
const NORMAL_SPAN = 8;

export const PRIOR_RULES = {
  location: { min: -100, max: 100 },
  spread: { min: 0.001, max: 100 },
  shape: { min: 0.1, max: 10_000 },
} as const;

export type Limits = Partial<Pick<FitOptions, 'priors' | 'fixed' | 'bounds'>>;

/** Each parameter's prior, in the order of `specs`. */
export function resolvePriors(specs: readonly ParameterSpec[], limits: Limits): BoundedPrior[] {
  const editable = specs.filter((spec) => !spec.drawn).map((spec) => spec.name);
  const stray = Object.keys(limits.priors ?? {}).find((name) => !editable.includes(name));
  if (stray !== undefined) {
    throw new InputError(`"${stray}" cannot be given a prior. These can: ${editable.join(', ')}.`);
  }
  return specs.map((spec) => resolvePrior(spec, limits));
}

/** The policy's prior: for a probability, uniform over its range. */
export function defaultPrior(spec: ParameterSpec, limits: Limits = {}): Prior {
  return spec.prior ?? { family: 'uniform', values: rangeOf(spec, limits) };
}

/** Whether the prior has the policy's factor in 1 − slip − guess. Priors given for both replace it. */
export function hasGapPrior(limits: Limits): boolean {
  return keepsGap(limits) && !(limits.priors?.guess && limits.priors.slip);
}

/** A default prior is cut to the policy's range, and a given one only to given bounds. */
function resolvePrior(spec: ParameterSpec, limits: Limits): BoundedPrior {
  const { name } = spec;
  const held = limits.fixed?.[name];
  if (held !== undefined) return { family: 'uniform', values: [held, held], low: held, high: held };
  const given = limits.priors?.[name];
  const prior = given ?? defaultPrior(spec, limits);
  const [from, to] = supportOf(prior, spec);
  const [min, max] = rangeOf(spec, { ...limits, mle: Boolean(given) });
  const low = Math.max(from, min);
  const high = Math.min(to, max);
  if (low < high) return { ...prior, low, high };
  throw new InputError(
    `The prior of ${name}, ${prior.family}(${prior.values.join(', ')}), allows no value from ${min} to ${max}.`,
  );
}

function supportOf({ family, values }: Prior, { name, scale }: ParameterSpec): [number, number] {
  const [first, second] = values;
  const label = (part: string): string => `The ${part} of the prior of ${name}`;
  if (family === 'normal' || family === 'lognormal') {
    checkNumber(label('mean'), first, PRIOR_RULES.location);
    checkNumber(label('sd'), second, PRIOR_RULES.spread);
    const [low, high] = [first - NORMAL_SPAN * second, first + NORMAL_SPAN * second];
    return family === 'normal'
      ? [low, high]
      : [0, Math.min(Math.exp(high), PRIOR_RULES.location.max)];
  }
  if (family === 'beta') {
    if (scale !== 'probability') {
      throw new InputError(`A beta prior is for probabilities, and ${name} is not one.`);
    }
    for (const shape of values) checkNumber(label('shape'), shape, PRIOR_RULES.shape);
    return [0, 1];
  }
  if (family !== 'uniform') {
    throw new InputError(`A prior is uniform, normal, lognormal or beta, not "${String(family)}".`);
  }
  checkNumber(label('low end'), first, PRIOR_RULES.location);
  checkNumber(label('high end'), second, PRIOR_RULES.location);
  if (first < second) return [first, second];
  throw new InputError(`${label('low end')}, ${first}, must be below its high end, ${second}.`);
}

export function isFixed({ low, high }: BoundedPrior): boolean {
  return low === high;
}

/** The log density up to a constant. It is −∞ at and beyond the ends. */
export function logPrior({ family, values, low, high }: BoundedPrior, value: number): number {
  if (!(value > low && value < high)) return -Infinity;
  if (family === 'uniform') return 0;
  if (family === 'normal') return -0.5 * ((value - values[0]) / values[1]) ** 2;
  if (family === 'lognormal') {
    return -0.5 * ((Math.log(value) - values[0]) / values[1]) ** 2 - Math.log(value);
  }
  return logBinomial(value, values[0] - 1, values[1] - 1);
}

/** ln(rate^hits × (1 − rate)^misses). */
export function logBinomial(rate: number, hits: number, misses: number): number {
  return (
    (hits === 0 ? 0 : hits * Math.log(rate)) + (misses === 0 ? 0 : misses * Math.log(1 - rate))
  );
}

/** The *free scale*: the logit of a value's place in the prior's span, so that proposals meet no bounds. */
export function toFree({ low, high }: BoundedPrior, value: number): number {
  return logit((value - low) / (high - low));
}

export function fromFree({ low, high }: BoundedPrior, free: number): number {
  return low + (high - low) * logistic(free);
}

/** The log density of `toFree(value)`, up to a constant: the prior's, plus the log of the Jacobian. */
export function logFreePrior(prior: BoundedPrior, value: number): number {
  return logPrior(prior, value) + Math.log((value - prior.low) * (prior.high - value));
}

/** The log posterior's derivative on the free scale, from the log-likelihood's `score` at `value`. */
export function derivativeOnFree(
  { family, values, low, high }: BoundedPrior,
  value: number,
  score: number,
): number {
  if (family === 'normal') score -= (value - values[0]) / (values[1] * values[1]);
  if (family === 'lognormal') score -= ((Math.log(value) - values[0]) / values[1] ** 2 + 1) / value;
  if (family === 'beta') score += (values[0] - 1) / value - (values[1] - 1) / (1 - value);
  return (score * (value - low) * (high - value) + low + high - 2 * value) / (high - low);
}

export interface PriorTable {
  readonly sd: number;
  quantile(share: number): number;
  density(value: number): number;
}

const TABLE_NODES = 4000;
const TABLE_SPAN = 20;

/** A prior's sd, quantiles and density, by the midpoint rule on the free scale. Not for fixed values. */
export function tabulatePrior(prior: BoundedPrior): PriorTable {
  const width = (2 * TABLE_SPAN) / TABLE_NODES;
  const valueAt = (node: number): number => fromFree(prior, node * width - TABLE_SPAN);
  const nodes = Float64Array.from({ length: TABLE_NODES }, (_, i) => valueAt(i + 0.5));
  const logs = nodes.map((value) => logFreePrior(prior, value));
  const peak = logs.reduce((most, value) => Math.max(most, value));
  const mass = logs.map((value) => Math.exp(value - peak));
  let total = 0;
  const below = mass.map((value) => (total += value));
  const average = (of: (value: number) => number): number =>
    nodes.reduce((sum, value, i) => sum + mass[i] * of(value), 0) / total;
  const mean = average((value) => value);
  return {
    sd: Math.sqrt(average((value) => (value - mean) ** 2)),
    quantile(share) {
      const node = below.findIndex((sum) => sum >= share * total);
      return valueAt(node + 1 - clamp((below[node] - share * total) / mass[node], 0, 1));
    },
    density: (value) =>
      (Math.exp(logPrior(prior, value) - peak) * (prior.high - prior.low)) / (total * width),
  };
}
