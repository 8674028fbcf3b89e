import { logistic, logit } from '../math/logistic.ts';
import type { Block, Penalty } from './problem.ts';

/** The unbounded scale on which a parameter is optimised and its interval is symmetric. */
export interface Scale {
  toWorking(value: number): number;
  toNatural(working: number): number;
  /** The derivative of the natural value by the working one. */
  slope(value: number): number;
  /** The second derivative. */
  bend(value: number): number;
  /** Working values past these are as good as infinite. */
  readonly limits: readonly [number, number];
  readonly penalty: Penalty;
}

const PROBABILITY_SCALE: Scale = {
  toWorking: logit,
  toNatural: logistic,
  slope: (p) => p * (1 - p),
  bend: (p) => p * (1 - p) * (1 - 2 * p),
  limits: [-23, 23],
  penalty: { successes: 0.5, failures: 0.5 },
};

const POSITIVE_SCALE: Scale = {
  toWorking: Math.log,
  toNatural: Math.exp,
  slope: (value) => value,
  bend: (value) => value,
  limits: [-12, 3.5],
  penalty: { mean: 0, sd: 1 },
};

const REAL_SCALE: Scale = {
  toWorking: (value) => value,
  toNatural: (working) => working,
  slope: () => 1,
  bend: () => 0,
  limits: [-50, 50],
  penalty: { mean: 0, sd: 2 },
};

export function scaleOf({ spec }: Block): Scale {
  const [low, high] = spec.domain;
  if (low === 0 && high === 1) return PROBABILITY_SCALE;
  return low === 0 ? POSITIVE_SCALE : REAL_SCALE;
}

/** Past one half, knowing and not knowing could swap meanings. */
const NOISE_BOUNDS = [0, 0.499] as const;

/** Half an answer each way would draw a rarely seen guess or slip to that bound. */
const NOISE_PENALTY = { successes: 1, failures: 3 };

const isNoise = ({ spec }: Block): boolean => spec.name === 'guess' || spec.name === 'slip';

export function defaultBounds(block: Block): readonly [number, number] {
  return isNoise(block) ? NOISE_BOUNDS : block.spec.domain;
}

export function defaultPenalty(block: Block): Penalty {
  return block.penalty ?? (isNoise(block) ? NOISE_PENALTY : scaleOf(block).penalty);
}
