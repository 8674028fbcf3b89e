import { addCounts, type Column } from '../../../estimation/problem.ts';
import { exponentiate } from '../../../estimation/vectors.ts';
import { logistic, softplus } from '../../../math/logistic.ts';
import { logStayOf, type Structure } from '../structure.ts';
import type { AnswerTable } from './answer-table.ts';
import { FOREIGN, type Group } from './groups.ts';
import type { Pass } from './pass.ts';
import { narrow, rescale, widen } from './patterns.ts';
import { programOf } from './program.ts';

/** Receives the smoothed distribution over patterns at each of a group's steps. */
export type Observer = (student: number, time: number, posterior: Float64Array) => void;

/** Likelihoods stay above 1e-13, so the spread that `rescale` allows cannot underflow in 16 steps. */
const RESCALE_MASK = 15;

/**
 * Forward-backward with Xu & Mostow 2014, Equation 4, applied to one skill at a time: O(2^K) for
 * each answer and each skill that can move, where K counts the skills that the student has yet to
 * use. `s = (s - mask) & mask` steps through the patterns of a mask. The backward half keeps the
 * posterior chance of every possible act of learning, so the forward half only moves probabilities
 * and cannot underflow.
 */
export function learningPass(
  structure: Structure,
  group: Group,
  { classes: patterns, likelihood, counts }: AnswerTable,
  learn: Column | undefined,
  { room, observe }: { room: number; observe?: Observer },
): Pass {
  const { row, live, size, moving, gap, moves } = programOf(structure, group, Boolean(observe));
  const { start } = group;
  const { tape, firstOf, keepsAll } = tapeFor(moves, patterns, room);
  const rates = learn?.value ?? new Float64Array(0);
  const [successes, failures, logStay] = [0, 1, 2].map(() => new Float64Array(rates.length));

  const chanceWithin = (k: number, steps: number): number =>
    steps === 1 ? rates[k] : -Math.expm1(steps * logStay[k]);

  /** Gives NaN where a long streak spreads the values too widely for plain numbers. */
  function backwardPlain(chain: number, beta: Float64Array): number {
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
        const chance = chanceWithin(31 - Math.clz32(bit), gap[i]);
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

  function backwardInLogs(chain: number, beta: Float64Array): number {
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
        const logLearn = Math.log(chanceWithin(k, gap[i]));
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

  /** The expected number of failed tries before a skill that is learned within `steps` tries. */
  const triesBefore = (k: number, steps: number): number =>
    1 / Math.expm1(-logStay[k]) - steps / Math.expm1(-steps * logStay[k]);

  function forward(chain: number, gamma: Float64Array): void {
    let next = firstOf[chain] + patterns + moves[chain];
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
        failures[k] += gap[i] * stayed + (gap[i] > 1 ? learned * triesBefore(k, gap[i]) : 0);
      }
      const own = row[i];
      if (own !== FOREIGN) {
        for (let s = 0, n = size[i]; n > 0; n--, s = (s - mask) & mask) counts[own + s] += gamma[s];
      }
      observe?.(group.student[chain], group.time[i], gamma);
    }
  }

  function backward(chain: number, evidence: Float64Array): number {
    let logFactor = backwardPlain(chain, evidence);
    if (Number.isNaN(logFactor)) logFactor = backwardInLogs(chain, evidence);
    for (let s = 0; s < patterns; s++) tape[firstOf[chain] + s] = evidence[s];
    return logFactor;
  }

  return {
    begin() {
      for (let k = 0; k < rates.length; k++) {
        logStay[k] = logStayOf(rates[k]);
        successes[k] = failures[k] = 0;
      }
    },
    backward,
    recall(chain, evidence) {
      if (keepsAll) for (let s = 0; s < patterns; s++) evidence[s] = tape[firstOf[chain] + s];
      else backward(chain, evidence);
    },
    forward,
    end() {
      if (learn) successes.forEach((count, k) => addCounts(learn, k, count, failures[k]));
    },
  };
}

/**
 * Space for a chain's evidence and then the chances of its acts of learning. Every chain has its
 * own if all fit in `room` numbers, and otherwise they take turns.
 */
function tapeFor(
  moves: readonly number[],
  patterns: number,
  room: number,
): { tape: Float64Array; firstOf: Int32Array; keepsAll: boolean } {
  const keepsAll = moves.reduce((sum, count) => sum + patterns + count, 0) <= room;
  let length = 0;
  const firstOf = Int32Array.from(moves, (count) => {
    const first = keepsAll ? length : 0;
    length = Math.max(length, first + patterns + count);
    return first;
  });
  return { tape: new Float64Array(length), firstOf, keepsAll };
}
