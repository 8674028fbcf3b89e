/**
 * Forward-backward with Xu & Mostow 2014, Equation 4, applied to one skill at a time: O(2^K) for
 * each answer and each skill that can move, where K counts the skills that the student has yet to
 * use. `s = (s - mask) & mask` steps through the patterns of a mask. The backward half keeps the
 * posterior chance of every possible act of learning, so the forward half only moves probabilities
 * and cannot underflow.
 */
import { exponentiate } from '../../../estimation/vectors.ts';
import { logistic, softplus } from '../../../math/logistic.ts';
import type { AnswerTable } from './answer-table.ts';
import { FOREIGN } from './groups.ts';
import { narrow, rescale, widen } from './patterns.ts';
import type { Program } from './program.ts';

export interface Walk extends Program, Pick<AnswerTable, 'likelihood' | 'counts'> {
  readonly start: readonly number[];
  readonly patterns: number;
  /** From `firstOf[chain]`: the chain's evidence, and then the chances of its acts of learning. */
  readonly tape: Float64Array;
  readonly firstOf: Int32Array;
  /** By skill: learn and ln(1 − learn), and the expected tries that did and did not teach it. */
  readonly rates: Float64Array;
  readonly logStay: Float64Array;
  readonly successes: Float64Array;
  readonly failures: Float64Array;
}

/** Likelihoods stay above 1e-13, so the spread that `rescale` allows cannot underflow in 16 steps. */
const RESCALE_MASK = 15;

function chanceWithin({ rates, logStay }: Walk, k: number, steps: number): number {
  return steps === 1 ? rates[k] : -Math.expm1(steps * logStay[k]);
}

/** The expected number of failed tries before a skill that is learned within `steps` tries. */
function triesBefore(logStay: number, steps: number): number {
  return 1 / Math.expm1(-logStay) - steps / Math.expm1(-steps * logStay);
}

/** As `Pass.backward`. */
export function backward(walk: Walk, chain: number, evidence: Float64Array): number {
  let logFactor = backwardPlain(walk, chain, evidence);
  if (Number.isNaN(logFactor)) logFactor = backwardInLogs(walk, chain, evidence);
  const { tape, firstOf } = walk;
  for (let s = 0; s < evidence.length; s++) tape[firstOf[chain] + s] = evidence[s];
  return logFactor;
}

/** Gives NaN where a long streak spreads the values too widely for plain numbers. */
function backwardPlain(walk: Walk, chain: number, beta: Float64Array): number {
  const { start, row, live, size, moving, gap, patterns, likelihood, tape, firstOf } = walk;
  let logFactor = 0;
  let at = firstOf[chain] + patterns;
  let mask = 0;
  beta[0] = 1;
  for (let i = start[chain + 1] - 1, first = start[chain]; i >= first; i--) {
    const own = row[i];
    if (live[i] !== mask) widen(beta, mask, (mask = live[i]));
    if (own !== FOREIGN) {
      for (let s = 0, n = size[i]; n > 0; n--, s = (s - mask) & mask)
        beta[s] *= likelihood[own + s];
    }
    for (let left = moving[i]; left > 0; left &= left - 1) {
      const bit = left & -left;
      const rest = mask ^ bit;
      const chance = chanceWithin(walk, 31 - Math.clz32(bit), gap[i]);
      for (let s = 0, end = at + (size[i] >> 1); at < end; s = (s - rest) & rest) {
        const learned = chance * beta[s | bit];
        tape[at++] = learned / (beta[s] = learned + (1 - chance) * beta[s]);
      }
    }
    if (((i - first) & RESCALE_MASK) === RESCALE_MASK) logFactor += rescale(beta, mask);
  }
  widen(beta, mask, patterns - 1);
  return logFactor + rescale(beta, patterns - 1);
}

function backwardInLogs(walk: Walk, chain: number, beta: Float64Array): number {
  const { start, row, live, size, moving, gap, patterns, likelihood, tape, firstOf, logStay } =
    walk;
  let mask = 0;
  beta[0] = 0;
  let at = firstOf[chain] + patterns;
  for (let i = start[chain + 1] - 1; i >= start[chain]; i--) {
    if (live[i] !== mask) widen(beta, mask, (mask = live[i]));
    for (let s = 0, n = row[i] === FOREIGN ? 0 : size[i]; n > 0; n--, s = (s - mask) & mask) {
      beta[s] += Math.log(likelihood[row[i] + s]);
    }
    for (let left = moving[i]; left > 0; left &= left - 1) {
      const bit = left & -left;
      const rest = mask ^ bit;
      const k = 31 - Math.clz32(bit);
      const logLearn = Math.log(chanceWithin(walk, k, gap[i]));
      for (let s = 0, n = size[i] >> 1; n > 0; n--, s = (s - rest) & rest) {
        const stays = beta[s] + gap[i] * logStay[k];
        const logOdds = beta[s | bit] + logLearn - stays;
        tape[at++] = logistic(logOdds);
        beta[s] = stays + softplus(logOdds);
      }
    }
  }
  widen(beta, mask, patterns - 1);
  return exponentiate(beta);
}

/** Moves the first posterior along a chain that `backward` has taped, and counts what happens. */
export function forward(
  walk: Walk,
  chain: number,
  gamma: Float64Array,
  observe?: (step: number) => void,
): void {
  const { start, row, live, size, moving, gap, patterns, tape, counts, successes, failures } = walk;
  let next = walk.firstOf[chain] + patterns + walk.moves[chain];
  let mask = patterns - 1;
  for (let i = start[chain], last = start[chain + 1] - 1; i <= last; i++) {
    if (live[i] !== mask) narrow(gamma, mask, (mask = live[i]));
    for (let left = moving[i]; left > 0;) {
      const k = 31 - Math.clz32(left);
      const bit = 1 << k;
      const rest = mask ^ bit;
      const end = next;
      left ^= bit;
      let learned = 0;
      let stayed = 0;
      for (let s = 0, at = (next -= size[i] >> 1); at < end; s = (s - rest) & rest) {
        const moved = gamma[s] * tape[at++];
        gamma[s | bit] += moved;
        learned += moved;
        // Dropping what is left of a spent pattern keeps clear of slow subnormal numbers.
        stayed += gamma[s] = gamma[s] > 1e-100 ? gamma[s] - moved : 0;
      }
      successes[k] += learned;
      failures[k] +=
        gap[i] * stayed + (gap[i] > 1 ? learned * triesBefore(walk.logStay[k], gap[i]) : 0);
    }
    const own = row[i];
    if (own !== FOREIGN) {
      for (let s = 0, n = size[i]; n > 0; n--, s = (s - mask) & mask) counts[own + s] += gamma[s];
    }
    observe?.(i);
  }
}
