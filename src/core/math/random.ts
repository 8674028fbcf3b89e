import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform draws strictly between 0 and 1. It can be passed to d3-random's `source`. */
export type Random = () => number;

export const SEED_RULE = { min: 0, max: 2 ** 32 - 1, whole: true } as const;

/** A bijection on 32-bit words in which every input bit flips about half of the output bits. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b); // MurmurHash3's finaliser constants
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * The stream named by a seed and a path of whole numbers, such as (seed, point, replicate).
 * Work that takes its stream from its own path gives the same result on any number of workers.
 */
export function createRandom(seed: number, ...path: readonly number[]): Random {
  const state = [0, 0, 0, 0];
  for (let lane = 1; lane <= 4; lane++) {
    let word = scramble(scramble(seed) + scramble(lane));
    for (let i = 0; i < path.length; i++) word = scramble(word + scramble(path[i] + 1) + lane);
    state[lane - 1] = word;
  }
  const generator = xoroshiro128plusFromState(state);
  return () => ((generator.next() >>> 0) + 0.5) / 2 ** 32;
}

export function bernoulli(random: Random, probability: number): 0 | 1 {
  return random() < probability ? 1 : 0;
}

/** A whole number from 0 to `count` − 1. */
export function randomIndex(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** An index drawn with the given probabilities. The last takes up any shortfall from 1. */
export function drawIndex(random: Random, probabilities: ArrayLike<number>): number {
  let left = random();
  let index = 0;
  while (index < probabilities.length - 1 && (left -= probabilities[index]) >= 0) index++;
  return index;
}
