import { checkNumber, InputError } from '../../errors.ts';
import { clamp } from '../../math/clamp.ts';
import { logistic, logit } from '../../math/logistic.ts';
import type { FitOptions, Prior } from '../model.ts';
import type { ParameterSpec } from '../parameters.ts';

/** Xu & Mostow 2014, Section 3.2.1. The paper has no `prior`; it takes the same as `learn`. */
export const PAPER_PRIORS: Readonly<Record<string, Prior>> = {
  a: { family: 'uniform', values: [0, 2.5] },
  b: { family: 'normal', values: [0, 1] },
  prior: { family: 'beta', values: [1, 1] },
  learn: { family: 'beta', values: [1, 1] },
  guess: { family: 'uniform', values: [0, 0.4] },
  slip: { family: 'uniform', values: [0, 0.4] },
  theta: { family: 'normal', values: [0, 1] },
};

/** A prior cut to the values that the sampler may visit. A fixed value has `low` = `high`. */
export interface BoundedPrior extends Prior {
  readonly low: number;
  readonly high: number;
}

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

/** Bounds replace a default uniform prior's ends, and cut any other prior. */
function resolvePrior(spec: ParameterSpec, { priors, fixed, bounds }: Limits): BoundedPrior {
  const { name, domain } = spec;
  const held = fixed?.[name];
  if (held !== undefined) return { family: 'uniform', values: [held, held], low: held, high: held };
  const limits = bounds?.[name];
  const paper = PAPER_PRIORS[name];
  const prior =
    priors?.[name] ?? (limits && paper.family === 'uniform' ? { ...paper, values: limits } : paper);
  const [from, to] = supportOf(prior, spec);
  const [min, max] = limits ?? domain;
  const low = Math.max(from, min);
  const high = Math.min(to, max);
  if (low < high) return { ...prior, low, high };
  throw new InputError(
    `The prior of ${name}, ${describePrior(prior)}, allows no value from ${min} to ${max}.`,
  );
}

function supportOf({ family, values }: Prior, { name, domain }: ParameterSpec): [number, number] {
  const [first, second] = values;
  const label = (part: string): string => `The ${part} of the prior of ${name}`;
  if (family === 'normal') {
    checkNumber(label('mean'), first, PRIOR_RULES.location);
    checkNumber(label('sd'), second, PRIOR_RULES.spread);
    return [first - NORMAL_SPAN * second, first + NORMAL_SPAN * second];
  }
  if (family === 'beta') {
    if (domain[1] !== 1) {
      throw new InputError(`A beta prior is for probabilities, and ${name} is not one.`);
    }
    for (const shape of values) checkNumber(label('shape'), shape, PRIOR_RULES.shape);
    return [0, 1];
  }
  if (family !== 'uniform') {
    throw new InputError(`A prior is uniform, normal or beta, not "${String(family)}".`);
  }
  checkNumber(label('low end'), first, PRIOR_RULES.location);
  checkNumber(label('high end'), second, PRIOR_RULES.location);
  if (first < second) return [first, second];
  throw new InputError(`${label('low end')}, ${first}, must be below its high end, ${second}.`);
}

function describePrior({ family, values }: Prior): string {
  return `${family}(${values.join(', ')})`;
}

export function isFixed({ low, high }: BoundedPrior): boolean {
  return low === high;
}

/** The log density up to a constant. It is −∞ at and beyond the ends. */
export function logPrior({ family, values, low, high }: BoundedPrior, value: number): number {
  if (!(value > low && value < high)) return -Infinity;
  if (family === 'uniform') return 0;
  if (family === 'normal') return -0.5 * ((value - values[0]) / values[1]) ** 2;
  return logBinomial(value, values[0] - 1, values[1] - 1);
}

/** ln(rate^hits × (1 − rate)^misses). */
export function logBinomial(rate: number, hits: number, misses: number): number {
  return (
    (hits === 0 ? 0 : hits * Math.log(rate)) + (misses === 0 ? 0 : misses * Math.log(1 - rate))
  );
}

/** Maps the prior's span onto the whole real line, where proposals need no walls. */
export function toFree({ low, high }: BoundedPrior, value: number): number {
  return logit((value - low) / (high - low));
}

export function fromFree({ low, high }: BoundedPrior, free: number): number {
  return low + (high - low) * logistic(free);
}

/** The log density of `toFree(value)`, up to a constant. */
export function logFreePrior(prior: BoundedPrior, value: number): number {
  return logPrior(prior, value) + Math.log((value - prior.low) * (prior.high - value));
}

/** The slope of the log posterior on the free scale, from the log-likelihood's `slope` at `value`. */
export function slopeOnFree(
  { family, values, low, high }: BoundedPrior,
  value: number,
  slope: number,
): number {
  if (family === 'normal') slope -= (value - values[0]) / (values[1] * values[1]);
  if (family === 'beta') slope += (values[0] - 1) / value - (values[1] - 1) / (1 - value);
  return (slope * (value - low) * (high - value) + low + high - 2 * value) / (high - low);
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
