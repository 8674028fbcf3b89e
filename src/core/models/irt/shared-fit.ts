/**
 * The values that all items share, with each b integrated out. Maximising over b biases `a` upward
 * twice: each b is an incidental parameter (Neyman & Scott 1948), and every b comes nearer its prior's
 * centre as `a` grows, since the answers fix only a × b.
 */
import type { Dataset } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import type { Block, Problem } from '../../inference/problem.ts';
import { sumOf } from '../../math/vectors.ts';
import type { Report } from '../../runner.ts';
import type { Estimate, FitOptions } from '../../inference/types.ts';
import { REAL } from '../../inference/specs.ts';
import { CrossedEffects, type Population, type Sweep } from './crossed.ts';
import { itemOrder, type ItemOrder } from './item-order.ts';
import { PRIOR_OF_B, type Moves } from './structure.ts';

type Name = keyof Population;
const NAMES: readonly Name[] = ['a', 'centre', 'trend', 'spread', 'drift', 'wander'];
const NOTHING: Population = { a: 0, centre: 0, trend: 0, spread: 0, drift: 0, wander: 0 };

/** Sweeps end once no slope changes by more than this many standard errors. */
const SETTLED = 2e-3;
const MAX_SWEEPS = 60;
const TOLERANCE = 2e-3;
/** The information comes from steps of this many standard errors, and at most this share of an sd. */
const STEP = { errors: 0.3, share: 0.03 };
/** Items that happen to be alike do not narrow the prior on b past this sd. */
const LEAST_SD_OF_B = 0.7;
/** A bias of this many standard errors costs an interval under one point of its coverage. */
const HARMLESS_BIAS = 0.25;

/** Whether maximising over b would matter, from rough sizes of its two biases in ln a. */
export function needsIntegrating({ students, correct }: Dataset, roughB: Float64Array): boolean {
  const byPrior = sumOf(roughB.map((b) => Math.max(b * b, 1) / PRIOR_OF_B.sd ** 2));
  const byOwnAnswers = (3 * students.length * roughB.length) / correct.length;
  return byPrior + byOwnAnswers > HARMLESS_BIAS * Math.sqrt(2 * students.length);
}

export interface SharedFit {
  readonly settled: readonly Estimate[];
  readonly priorOfB: typeof PRIOR_OF_B;
  readonly warnings: readonly string[];
  /** Adds the settled values' errors to the interval of a b that took them as given. */
  readonly widen: (b: Estimate, item: number) => Estimate;
}

/** Fits the `shared` blocks, of which `a` is the first, along with the distribution of the items. */
export function fitShared(
  shared: readonly Block[],
  data: Dataset,
  moves: Moves | undefined,
  options: FitOptions,
  report: Report,
): SharedFit {
  const [{ spec, keys }] = shared;
  const drifts = shared.some((block) => block.spec.name === 'drift');
  const blocks: Block[] = [
    ...shared,
    { keys, start: 0.7, spec: { ...spec, name: 'spread', bounds: undefined } },
    ...(drifts ? ['centre', 'trend'] : ['centre']).map((name) => ({
      keys,
      start: 0,
      spec: { ...spec, ...REAL, name, bounds: undefined },
    })),
  ];
  const order = itemOrder(data, moves?.decay ?? 1, moves?.testLength);
  const effects = new CrossedEffects(data, order);
  const { estimates, warnings } = estimate(problemOf(blocks, data, effects), options, report);
  const steps = effects.tellingSteps();
  const found = { ...NOTHING };
  const error = { ...NOTHING };
  for (const name of NAMES) {
    const own = estimates.find((candidate) => candidate.name === name);
    if (own) [found[name], error[name]] = [own.estimate, (own.high - own.low) / 2];
  }
  return {
    settled: estimates.slice(0, shared.length).filter(({ name }) => !(name in options.fixed)),
    priorOfB: priorOfB(found, order),
    warnings,
    widen(b, item) {
      if (b.undetermined) return b;
      const added = [(b.estimate * error.a) / found.a, error.drift * steps[item]];
      return {
        ...b,
        low: b.estimate - Math.hypot(b.estimate - b.low, ...added),
        high: b.estimate + Math.hypot(b.high - b.estimate, ...added),
      };
    },
  };
}

/**
 * Forecasts take each b as known. So the prior is centred where an item without answers gets the
 * chance of a right answer that is the mean over all items, which is nearer 0 than their mean b.
 */
function priorOfB(
  { a, centre, trend, spread, drift }: Population,
  order: ItemOrder,
): typeof PRIOR_OF_B {
  const sd = Math.hypot(spread, trend + a * drift * order.sd);
  const flattening = Math.sqrt(1 + (sd * sd) / (1 + a * a));
  return {
    mean: centre / flattening / a,
    sd: Math.max(sd / a, LEAST_SD_OF_B),
  };
}

function problemOf(blocks: readonly Block[], data: Dataset, effects: CrossedEffects): Problem {
  const evaluate = (at: Population): Sweep => restricted(data, at, inOwnUnits(effects, at));
  const at = { ...NOTHING };
  const names = NAMES.filter((name) => blocks.some(({ spec }) => spec.name === name));
  let last: Sweep;
  return {
    blocks: Object.fromEntries(blocks.map((block) => [block.spec.name, block])),
    cost: 1000 * data.correct.length,
    tolerance: TOLERANCE,
    logLikelihood(columns) {
      for (const name of names) at[name] = columns[name].value[0];
      last = evaluate(at);
      for (const name of names) {
        columns[name].gradient[0] = last.gradient[name];
        columns[name].curvature[0] = last.curvature[name];
      }
      return last.logLikelihood;
    },
    information(offsets, size) {
      const matrix = new Float64Array(size * size);
      const free = names.filter((name) => offsets.has(name));
      for (const name of free) {
        const unit = name === 'a' || name === 'spread' || name === 'wander' ? at[name] : 1;
        const step = Math.min(STEP.errors / Math.sqrt(last.curvature[name]), STEP.share * unit);
        const [up, down] = [step, -step].map((by) => evaluate({ ...at, [name]: at[name] + by }));
        for (const other of free) {
          const [row, column] = [name, other].map((own) => offsets.get(own) ?? 0);
          const half = (down.gradient[other] - up.gradient[other]) / (4 * step);
          matrix[row * size + column] += half;
          matrix[column * size + row] += half;
        }
      }
      return matrix;
    },
  };
}

/** Sweeps until settled, with the drift and the wander in units of θ. */
function inOwnUnits(effects: CrossedEffects, at: Population): Sweep {
  const { a, drift, wander } = at;
  const { logLikelihood, gradient, curvature } = settle(effects, {
    ...at,
    drift: a * drift,
    wander: a * wander,
  });
  gradient.a += drift * gradient.drift + wander * gradient.wander;
  for (const name of ['drift', 'wander'] as const) {
    gradient[name] *= a;
    curvature[name] *= a * a;
  }
  return { logLikelihood, gradient, curvature };
}

function settle(effects: CrossedEffects, at: Population): Sweep {
  let now = effects.sweep(at);
  for (let sweeps = 1; sweeps < MAX_SWEEPS; sweeps++) {
    const before = now.gradient;
    const { gradient, curvature } = (now = effects.sweep(at));
    const moved = (name: Name): boolean =>
      (gradient[name] - before[name]) ** 2 > SETTLED ** 2 * (1 + curvature[name]);
    if (!NAMES.some(moved)) break;
  }
  return now;
}

/**
 * Gives back the degree of freedom that the class's mean takes, as restricted maximum likelihood
 * does. An answer measures a × θ with a variance of about 2.
 */
function restricted({ students, correct }: Dataset, { a }: Population, sweep: Sweep): Sweep {
  const variance = a * a + (2 * students.length) / correct.length;
  return {
    ...sweep,
    logLikelihood: sweep.logLikelihood + Math.log(variance) / 2,
    gradient: { ...sweep.gradient, a: sweep.gradient.a + a / variance },
  };
}
