/**
 * The Fisher information of one student's answers: Σ over steps of E[∇p ∇pᵀ / p(1 − p)], where p
 * is the chance of a right answer given the answers before it.
 *
 * Students are followed in groups that share a belief. The gradient g of the belief's log-odds is
 * updated linearly, as slope × g + shift, so a group needs only g's first and second moments.
 *
 * Up to EXACT_STEPS answers there is a group for every prefix, and the sum is exact. In longer
 * sequences, groups with nearly equal beliefs are merged, which makes the cost linear in the length.
 */
import { clamp } from '../../math/clamp.ts';
import { TINY } from '../../math/underflow.ts';
import { KT_NAMES } from '../../hmm/values.ts';
import { chanceOfStopping, type Population } from './design.ts';

export const EXACT_STEPS = 10;
const BINS = 64;
/** Beliefs past these log-odds are as good as certain, and share the end bins. */
const CERTAIN = 10;
/** At 0 or 1 the information is infinite or undefined, so it is taken just inside. */
const INSET = 1e-9;

// A group's entries: its share of all students, split into those who know the skill and those who
// do not; the mean gradient of its log-odds; and the lower triangle of the mean outer product.
const KNOWN = 0;
const UNKNOWN = 1;
const FIRST = 2;
const SECOND = 6;
const GROUP = 16;

let groups = new Float64Array(GROUP * 2 ** EXACT_STEPS);
let next = new Float64Array(groups.length);
const logOdds = new Float64Array(2 ** EXACT_STEPS);
const binWeight = new Float64Array(BINS);
const shift = new Float64Array(4);
const total = new Float64Array(GROUP);

/** A measure of the cost of `fisherInformation`. */
export function groupsVisited(steps: number): number {
  return steps > EXACT_STEPS ? 2 * BINS * steps : 2 ** steps;
}

/** With respect to prior, learn, guess and slip, as a 4 × 4 matrix. */
export function fisherInformation(population: Population): Float64Array {
  const { truth, steps } = population;
  const [prior, learn, guess, slip] = KT_NAMES.map((name) => clamp(truth[name], INSET, 1 - INSET));
  groups.fill(0, 0, GROUP);
  groups[FIRST] = 1 / (prior * (1 - prior));
  groups[SECOND] = groups[FIRST] ** 2;
  groups[KNOWN] = prior;
  groups[UNKNOWN] = 1 - prior;
  total.fill(0);
  let count = 1;
  for (let step = 1, present = 1; ; step++) {
    addInformation(count, present, guess, slip);
    if (step === steps) break;
    present *= 1 - chanceOfStopping(population, step);
    count = branch(count, learn, guess, slip);
    if (steps > EXACT_STEPS && count > BINS) count = merge(count);
  }
  const information = new Float64Array(16);
  for (let j = 0, entry = SECOND; j < 4; j++) {
    for (let k = 0; k <= j; k++) {
      information[4 * j + k] = information[4 * k + j] = total[entry++];
    }
  }
  return information;
}

/** Adds `weight` times the moments of (slope × gradient + shift) over a group to `target`. */
function addMoments(from: number, slope: number, weight: number, target: Float64Array, to: number) {
  for (let j = 0, entry = SECOND; j < 4; j++) {
    const mean = slope * groups[from + FIRST + j] + shift[j];
    target[to + FIRST + j] += weight * mean;
    for (let k = 0; k <= j; k++, entry++) {
      const cross = mean * shift[k] + shift[j] * slope * groups[from + FIRST + k];
      target[to + entry] += weight * (slope * slope * groups[from + entry] + cross);
    }
  }
}

/** With m = P(known): ∇p = (1 − slip − guess) m (1 − m) g + (0, 0, 1 − m, −m). */
function addInformation(count: number, present: number, guess: number, slip: number): void {
  shift[0] = shift[1] = 0;
  for (let at = 0; at < GROUP * count; at += GROUP) {
    const share = groups[at + KNOWN] + groups[at + UNKNOWN];
    const known = groups[at + KNOWN] / share;
    const unknown = groups[at + UNKNOWN] / share;
    const right = known * (1 - slip) + unknown * guess;
    const wrong = known * slip + unknown * (1 - guess);
    shift[2] = unknown;
    shift[3] = -known;
    const slope = (1 - slip - guess) * known * unknown;
    addMoments(at, slope, (present * share) / (right * wrong), total, 0);
  }
}

/**
 * Splits every group by its next answer. The odds o become (o × ifKnown / ifUnknown + learn) / (1 − learn),
 * and `slope` and `shift` are the derivatives of their logarithm, by ln o and by the parameters.
 */
function branch(count: number, learn: number, guess: number, slip: number): number {
  next.fill(0, 0, 2 * GROUP * count);
  for (let child = 0; child < 2 * count; child++) {
    const from = GROUP * (child >> 1);
    const to = GROUP * child;
    const sign = child & 1 ? -1 : 1;
    const ifKnown = child & 1 ? 1 - slip : slip;
    const ifUnknown = child & 1 ? guess : 1 - guess;
    const known = groups[from + KNOWN] * ifKnown;
    const unknown = groups[from + UNKNOWN] * ifUnknown;
    next[to + KNOWN] = known + unknown * learn;
    next[to + UNKNOWN] = unknown * (1 - learn);
    const slope = known / next[to + KNOWN];
    shift[1] = unknown / next[to + KNOWN] + 1 / (1 - learn);
    shift[2] = (sign * slope) / ifUnknown;
    shift[3] = (sign * slope) / ifKnown;
    addMoments(from, slope, 1, next, to);
  }
  [groups, next] = [next, groups];
  return 2 * count;
}

/**
 * Pools the groups into evenly spaced bins of log-odds, and drops the bins left empty. Moments are
 * weighted by share × m (1 − m), because g does not enter ∇p where the belief m is 0 or 1.
 */
function merge(count: number): number {
  let lowest = CERTAIN;
  let highest = -CERTAIN;
  for (let g = 0; g < count; g++) {
    const odds = groups[GROUP * g + KNOWN] / groups[GROUP * g + UNKNOWN];
    logOdds[g] = clamp(Math.log(odds), -CERTAIN, CERTAIN);
    lowest = Math.min(lowest, logOdds[g]);
    highest = Math.max(highest, logOdds[g]);
  }
  next.fill(0, 0, GROUP * BINS);
  binWeight.fill(0);
  for (let g = 0, from = 0; g < count; g++, from += GROUP) {
    const bin = Math.floor(((logOdds[g] - lowest) / (highest - lowest || 1)) * (BINS - 1));
    const weight = 1 / (1 / groups[from + KNOWN] + 1 / groups[from + UNKNOWN]) + TINY;
    binWeight[bin] += weight;
    for (let e = 0; e < GROUP; e++)
      next[GROUP * bin + e] += groups[from + e] * (e < FIRST ? 1 : weight);
  }
  let to = 0;
  for (let bin = 0, from = 0; bin < BINS; bin++, from += GROUP) {
    if (next[from + KNOWN] + next[from + UNKNOWN] < TINY) continue;
    const scale = 1 / binWeight[bin];
    for (let e = 0; e < GROUP; e++) groups[to + e] = next[from + e] * (e < FIRST ? 1 : scale);
    to += GROUP;
  }
  return to / GROUP;
}
