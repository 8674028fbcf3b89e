/**
 * The E-step of tree-forward-backward.ts, unrolled for a class in which everyone gives the same few
 * answers and nobody forgets. All 2ᵀ answer patterns then fit in a heap, where nothing is looked up or
 * scaled, and the last two answers are taken at once. That makes a replicate by EM five times as fast.
 */
import { LEAST_DIVISOR } from '../math/underflow.ts';
import { RIGHT, type PrefixTree } from './prefix-tree.ts';
import type { Expectation } from './tree-forward-backward.ts';

export const MOST_PATTERN_STEPS = 8;

// The empty prefix is 1, and prefix i continues to 2i if wrong and to 2i + 1 if right. Each has an
// entry for either state at the next answer: α after the forward pass, and β after the backward one.
const unknownAt = new Float64Array(2 ** MOST_PATTERN_STEPS);
const knownAt = new Float64Array(2 ** MOST_PATTERN_STEPS);
const students = new Float64Array(2 ** (MOST_PATTERN_STEPS + 1));
const placeInHeap = new Int32Array(2 ** (MOST_PATTERN_STEPS + 1));

/** Each call loads a sample, in place of the last. */
export function patternExpectation(steps: number): (tree: PrefixTree) => Expectation {
  const last = 1 << (steps - 2);
  const expect: Expectation = (values, counts) => forwardBackward(last, values, counts);
  return ({ size, flags, parent, ends }) => {
    students.fill(0, 0, 8 * last);
    placeInHeap[0] = 1;
    for (let i = 0; i < size; i++) {
      placeInHeap[i + 1] = 2 * placeInHeap[parent[i]] + (flags[i] & RIGHT);
      students[placeInHeap[i + 1]] = ends[i];
    }
    return expect;
  };
}

/** `last` is the first of the prefixes that lack only their last two answers. */
function forwardBackward(last: number, values: Float64Array, counts: Float64Array): void {
  const guess = values[2];
  const miss = 1 - guess;
  const slip = values[3];
  const hit = 1 - slip;
  // From the unknown state, the chance of each answer together with the transition after it.
  const missLearn = miss * values[1];
  const guessLearn = guess * values[1];
  const missStay = miss - missLearn;
  const guessStay = guess - guessLearn;
  unknownAt[1] = 1 - values[0];
  knownAt[1] = values[0];
  for (let i = 1; i < last; i++) {
    const unknown = unknownAt[i];
    const known = knownAt[i];
    unknownAt[i << 1] = unknown * missStay;
    unknownAt[(i << 1) | 1] = unknown * guessStay;
    knownAt[i << 1] = known * slip + unknown * missLearn;
    knownAt[(i << 1) | 1] = known * hit + unknown * guessLearn;
  }

  // The chance of each of the four endings (0 is wrong, 1 is right) from each of the two states.
  const unknown00 = missStay * miss + missLearn * slip;
  const unknown01 = missStay * guess + missLearn * hit;
  const unknown10 = guessStay * miss + guessLearn * slip;
  const unknown11 = guessStay * guess + guessLearn * hit;
  const known00 = slip * slip;
  const knownMixed = slip * hit;
  const known11 = hit * hit;
  // A whole pattern's β, r, is its students over its probability. These sum α × r for each ending.
  // prettier-ignore
  let u00 = 0, u01 = 0, u10 = 0, u11 = 0, k00 = 0, kMixed = 0, k11 = 0;
  for (let i = last; i < last << 1; i++) {
    const unknown = unknownAt[i];
    const known = knownAt[i];
    const mixed = known * knownMixed + LEAST_DIVISOR;
    const r00 = students[i << 2] / (unknown * unknown00 + known * known00 + LEAST_DIVISOR);
    const r01 = students[(i << 2) | 1] / (unknown * unknown01 + mixed);
    const r10 = students[(i << 2) | 2] / (unknown * unknown10 + mixed);
    const r11 = students[(i << 2) | 3] / (unknown * unknown11 + known * known11 + LEAST_DIVISOR);
    u00 += unknown * r00;
    u01 += unknown * r01;
    u10 += unknown * r10;
    u11 += unknown * r11;
    k00 += known * r00;
    kMixed += known * (r01 + r10);
    k11 += known * r11;
    unknownAt[i] = unknown00 * r00 + unknown01 * r01 + (unknown10 * r10 + unknown11 * r11);
    knownAt[i] = known00 * r00 + knownMixed * (r01 + r10) + known11 * r11;
  }

  // Sums of α × β for each kind of event. Times the event's chance, each is an expected count.
  const lastMisses = missStay * u00 + guessStay * u10;
  const lastGuesses = missStay * u01 + guessStay * u11;
  let slips = missLearn * u00 + guessLearn * u10 + 2 * slip * k00 + hit * kMixed;
  let hits = missLearn * u01 + guessLearn * u11 + 2 * hit * k11 + slip * kMixed;
  let missesStaying = miss * u00 + guess * u01;
  let guessesStaying = miss * u10 + guess * u11;
  let missesLearning = slip * u00 + hit * u01;
  let guessesLearning = slip * u10 + hit * u11;
  for (let i = last - 1; i > 0; i--) {
    const unknown = unknownAt[i];
    const known = knownAt[i];
    const wrongUnknown = unknownAt[i << 1];
    const rightUnknown = unknownAt[(i << 1) | 1];
    const wrongKnown = knownAt[i << 1];
    const rightKnown = knownAt[(i << 1) | 1];
    missesStaying += unknown * wrongUnknown;
    guessesStaying += unknown * rightUnknown;
    missesLearning += unknown * wrongKnown;
    guessesLearning += unknown * rightKnown;
    slips += known * wrongKnown;
    hits += known * rightKnown;
    unknownAt[i] =
      missStay * wrongUnknown +
      guessStay * rightUnknown +
      (missLearn * wrongKnown + guessLearn * rightKnown);
    knownAt[i] = slip * wrongKnown + hit * rightKnown;
  }

  counts[0] = (1 - values[0]) * unknownAt[1];
  counts[1] = values[0] * knownAt[1];
  counts[2] = missStay * missesStaying + guessStay * guessesStaying;
  counts[3] = missLearn * missesLearning + guessLearn * guessesLearning;
  counts[4] = miss * lastMisses + missStay * missesStaying + missLearn * missesLearning;
  counts[5] = guess * lastGuesses + guessStay * guessesStaying + guessLearn * guessesLearning;
  counts[6] = hit * hits;
  counts[7] = slip * slips;
}
