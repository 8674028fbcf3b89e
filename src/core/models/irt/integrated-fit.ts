/** The values that all items share, from the likelihood with both θ and b integrated out. */
import type { Dataset } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import type { Block, Problem } from '../../inference/problem.ts';
import { REAL } from '../../inference/specs.ts';
import type { Estimate, FitOptions } from '../../inference/types.ts';
import type { Moments } from '../../math/quadrature.ts';
import type { Report } from '../../runner.ts';
import { CrossedEffects, type Population, type Sweep } from './crossed.ts';
import { itemOrder } from './item-order.ts';
import { blockOf } from './problem.ts';
import { specsOf, type Structure } from './structure.ts';

type Name = keyof Population;
const NAMES: readonly Name[] = ['a', 'centre', 'trend', 'spread', 'drift', 'wander'];
const NOTHING: Population = { a: 0, centre: 0, trend: 0, spread: 0, drift: 0, wander: 0 };

/** Sweeps end once no slope changes by more than this many standard errors. */
const SETTLED = 2e-3;
const MAX_SWEEPS = 60;
const TOLERANCE = 2e-3;
/** The information comes from steps of this many standard errors, and at most this share of an sd. */
const STEP = { errors: 0.3, share: 0.03 };

export interface SharedFit {
  /** `a`, and then any drift and wander. */
  readonly shared: readonly Estimate[];
  /** The mean and variance of b over items. */
  readonly ofItems: Moments;
  readonly warnings: readonly string[];
  /** For each item, how many steps' drift usually comes before it. */
  readonly steps: Float64Array;
  /** Each item's b, unless it was integrated out. */
  readonly difficulties?: readonly Estimate[];
}

export function fitIntegrated(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): SharedFit {
  const shared = specsOf(structure)
    .filter(({ per }) => per === 'model')
    .map((spec) => blockOf(spec, data));
  const [{ spec, keys }] = shared;
  const blocks: Block[] = [
    ...shared,
    { keys, start: 0.7, spec: { ...spec, name: 'spread', bounds: undefined } },
    ...(structure.moves ? ['centre', 'trend'] : ['centre']).map((name) => ({
      keys,
      start: 0,
      spec: { ...spec, ...REAL, name, bounds: undefined },
    })),
  ];
  const order = itemOrder(data, structure.moves);
  const effects = new CrossedEffects(data, order);
  const { estimates, warnings } = estimate(problemOf(blocks, data, effects), options, report);
  const found = Object.fromEntries(estimates.map((own) => [own.name, own.estimate]));
  const { a, centre, trend, spread, drift } = { ...NOTHING, ...found };
  return {
    shared: estimates.slice(0, shared.length),
    ofItems: {
      mean: centre / a,
      variance: (spread / a) ** 2 + (trend / a + drift * order.sd) ** 2,
    },
    warnings,
    steps: effects.tellingSteps(),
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
