/**
 * Forward-backward with Xu & Mostow 2014, Equation 4, applied to one skill at a time: O(2^K) for
 * each answer and each skill that can move, where K counts the skills that the student has yet to
 * use. `s = (s - mask) & mask` steps through the patterns of a mask. The backward half tapes the
 * posterior chance of every possible act of learning, so the forward half only moves probabilities
 * and cannot underflow.
 */
import { addCounts, type Column } from '../../../inference/problem.ts';
import { logistic, softplus } from '../../../math/logistic.ts';
import { logStayOf, TINY } from '../../../math/underflow.ts';
import { exponentiate } from '../../../math/vectors.ts';
import type { AnswerTable } from './answer-table.ts';
import { FOREIGN } from './groups.ts';
import type { Pass } from './pass.ts';
import { narrow, rescale, widen } from './patterns.ts';
import type { Program } from './program.ts';

/** Likelihoods stay above 1e-13, so values above `TINY` stay above 1e-308 for 16 steps. */
const RESCALE_MASK = 15;

/** The expected number of failed tries before a skill that is learned within `steps` tries. */
function triesBefore(logStay: number, steps: number): number {
  return 1 / Math.expm1(-logStay) - steps / Math.expm1(-steps * logStay);
}

/**
 * @param room How many numbers it may keep, so that `recall` need not pass a sequence again.
 * @param observe Receives the smoothed distribution over patterns at each step.
 */
export function learningPass(
  { start, row, live, size, moving, gap, moves }: Program,
  { classes: patterns, likelihood, counts }: AnswerTable,
  learn: Column,
  room: number,
  observe?: (sequence: number, step: number, posterior: Float64Array) => void,
): Pass {
  // A sequence tapes its evidence, and then its acts of learning. Without room, all share one stretch.
  const keepsAll = moves.reduce((sum, count) => sum + patterns + count, 0) <= room;
  let length = 0;
  const firstOf = Int32Array.from(moves, (count) => {
    const first = keepsAll ? length : 0;
    length = Math.max(length, first + patterns + count);
    return first;
  });
  const tape = new Float64Array(length);
  // By skill: ln(1 − learn), and the expected tries that did and did not teach it.
  const [logStay, successes, failures] = [0, 1, 2].map(() => new Float64Array(learn.value.length));

  /** β(unknown) ← learn × β(known) + (1 − learn) × β(unknown). Plain numbers give NaN if they spread too widely. */
  function backwardIn(inLogs: boolean, sequence: number, beta: Float64Array): number {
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
        const chance = gap[i] === 1 ? learn.value[k] : -Math.expm1(gap[i] * logStay[k]);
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
      if (!inLogs && ((i - first) & RESCALE_MASK) === RESCALE_MASK)
        logFactor += rescale(beta, mask);
    }
    widen(beta, mask, patterns - 1);
    return inLogs ? exponentiate(beta) : logFactor + rescale(beta, patterns - 1);
  }

  function backward(sequence: number, evidence: Float64Array): number {
    let logFactor = backwardIn(false, sequence, evidence);
    if (Number.isNaN(logFactor)) logFactor = backwardIn(true, sequence, evidence);
    for (let s = 0; s < patterns; s++) tape[firstOf[sequence] + s] = evidence[s];
    return logFactor;
  }

  /** Moves the first posterior γ along a taped sequence, and counts what happens. */
  function forward(sequence: number, gamma: Float64Array): void {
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
        failures[k] +=
          gap[i] * stayed + (gap[i] > 1 ? learned * triesBefore(logStay[k], gap[i]) : 0);
      }
      const own = row[i];
      for (let s = 0, n = own === FOREIGN ? 0 : size[i]; n > 0; n--, s = (s - mask) & mask) {
        counts[own + s] += gamma[s];
      }
      observe?.(sequence, i, gamma);
    }
  }

  return {
    begin() {
      for (let k = 0; k < logStay.length; k++) {
        logStay[k] = logStayOf(learn.value[k]);
        successes[k] = failures[k] = 0;
      }
    },
    backward,
    recall(sequence, evidence) {
      if (keepsAll) for (let s = 0; s < patterns; s++) evidence[s] = tape[firstOf[sequence] + s];
      else backward(sequence, evidence);
    },
    forward,
    end: () => successes.forEach((count, k) => addCounts(learn, k, count, failures[k])),
  };
}
