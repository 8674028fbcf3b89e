import { createRandom } from '../../../src/core/math/random.ts';

/** Four chains of 400 draws, end to end, each an AR(1) series passed through `shape`. */
function series(correlation: number, shape: (value: number, chain: number, t: number) => number) {
  const random = createRandom(11);
  let value = 0;
  return Float32Array.from({ length: 1600 }, (_, i) => {
    value = correlation * value + random() - 0.5;
    return shape(value, Math.floor(i / 400), i % 400);
  });
}

export const SERIES = {
  independent: series(0, (value) => value),
  sticky: series(0.9, (value) => value),
  alternating: series(-0.4, (value) => value),
  skewed: series(0.5, (value) => Math.exp(6 * value)),
  tied: series(0.7, (value) => Math.round(3 * value)),
  'one chain apart': series(0.5, (value, chain) => value + (chain === 2 ? 0.5 : 0)),
  'one chain wider': series(0.5, (value, chain) => value * (chain === 2 ? 4 : 1)),
  drifting: series(0.5, (value, _, t) => value + t / 500),
};
