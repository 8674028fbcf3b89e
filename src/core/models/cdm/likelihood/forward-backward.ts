/**
 * Forward-backward with Xu & Mostow 2014, Equation 4, applied to one skill at a time: O(2^K) for
 * each answer and each skill that can move, where K counts the skills that the student has yet to
 * use. `s = (s - mask) & mask` steps through the patterns of a mask. The backward half tapes the
 * posterior chance of every possible act of learning, so the forward half only moves probabilities
 * and cannot underflow.
 */
import { logistic, softplus } from '../../../math/logistic.ts';
import { TINY } from '../../../math/underflow.ts';
import { exponentiate } from '../../../math/vectors.ts';
import type { AnswerTable } from './answer-table.ts';
import { FOREIGN } from './groups.ts';
import { narrow, rescale, widen } from './patterns.ts';
import type { Program } from './program.ts';

export interface Workspace extends Pick<AnswerTable, 'likelihood' | 'counts'> {
  readonly program: Program;
  readonly patterns: number;
  /** From `firstOf[sequence]`: the sequence's evidence, and then the chances of its acts of learning. */
  readonly tape: Float64Array;
  readonly firstOf: Int32Array;
  /** By skill: learn and ln(1 − learn), and the expected tries that did and did not teach it. */
  readonly rates: Float64Array;
  readonly logStay: Float64Array;
  readonly successes: Float64Array;
  readonly failures: Float64Array;
  /** Receives the smoothed distribution over patterns at each step. */
  readonly observe?: (sequence: number, step: number, posterior: Float64Array) => void;
}

/** Likelihoods stay above 1e-13, so values above `TINY` stay above 1e-308 for 16 steps. */
const RESCALE_MASK = 15;

/** The expected number of failed tries before a skill that is learned within `steps` tries. */
function triesBefore(logStay: number, steps: number): number {
  return 1 / Math.expm1(-logStay) - steps / Math.expm1(-steps * logStay);
}

/** β(unknown) ← learn × β(known) + (1 − learn) × β(unknown). Plain numbers give NaN if they spread too widely. */
function backwardIn(
  inLogs: boolean,
  work: Workspace,
  sequence: number,
  beta: Float64Array,
): number {
  const { start, row, live, size, moving, gap } = work.program;
  const { patterns, likelihood, tape, firstOf, rates, logStay } = work;
  let logFactor = 0;
  let at = firstOf[sequence] + patterns;
  let mask = 0;
  beta[0] = inLogs ? 0 : 1;
  for (let i = start[sequence + 1] - 1, first = start[sequence]; i >= first; i--) {
    const own = row[i];
    if (live[i] !== mask) widen(beta, mask, (mask = live[i]));
    for (let s = 0, n = own === FOREIGN ? 0 : size[i]; n > 0; n--, s = (s - mask) & mask) {
      if (inLogs) beta[s] += Math.log(likelihood[own + s]);
      else beta[s] *= likelihood[own + s];
    }
    for (let left = moving[i]; left > 0; left &= left - 1) {
      const bit = left & -left;
      const rest = mask ^ bit;
      const k = 31 - Math.clz32(bit);
      const chance = gap[i] === 1 ? rates[k] : -Math.expm1(gap[i] * logStay[k]);
      for (let s = 0, end = at + (size[i] >> 1); at < end; s = (s - rest) & rest) {
        if (inLogs) {
          const stays = beta[s] + gap[i] * logStay[k];
          const logOdds = beta[s | bit] + Math.log(chance) - stays;
          tape[at++] = logistic(logOdds);
          beta[s] = stays + softplus(logOdds);
        } else {
          const learned = chance * beta[s | bit];
          tape[at++] = learned / (beta[s] = learned + (1 - chance) * beta[s]);
        }
      }
    }
    if (!inLogs && ((i - first) & RESCALE_MASK) === RESCALE_MASK) logFactor += rescale(beta, mask);
  }
  widen(beta, mask, patterns - 1);
  return inLogs ? exponentiate(beta) : logFactor + rescale(beta, patterns - 1);
}

/** As `Pass.backward`. */
export function backward(work: Workspace, sequence: number, evidence: Float64Array): number {
  let logFactor = backwardIn(false, work, sequence, evidence);
  if (Number.isNaN(logFactor)) logFactor = backwardIn(true, work, sequence, evidence);
  for (let s = 0; s < evidence.length; s++) work.tape[work.firstOf[sequence] + s] = evidence[s];
  return logFactor;
}

/** Moves the first posterior γ along a taped sequence, and counts what happens. */
export function forward(work: Workspace, sequence: number, gamma: Float64Array): void {
  const { start, row, live, size, moving, gap, moves } = work.program;
  const { patterns, counts, tape, firstOf, logStay, successes, failures } = work;
  let next = firstOf[sequence] + patterns + moves[sequence];
  let mask = patterns - 1;
  for (let i = start[sequence], last = start[sequence + 1] - 1; i <= last; i++) {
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
        stayed += gamma[s] = gamma[s] > TINY ? gamma[s] - moved : 0;
      }
      successes[k] += learned;
      failures[k] += gap[i] * stayed + (gap[i] > 1 ? learned * triesBefore(logStay[k], gap[i]) : 0);
    }
    const own = row[i];
    for (let s = 0, n = own === FOREIGN ? 0 : size[i]; n > 0; n--, s = (s - mask) & mask) {
      counts[own + s] += gamma[s];
    }
    work.observe?.(sequence, i, gamma);
  }
}
