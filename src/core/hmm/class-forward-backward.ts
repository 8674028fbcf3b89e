/**
 * The forward–backward algorithm (Rabiner 1989, Section III) for KT whose parameters change from
 * answer to answer, so that students cannot share a prefix tree. Each answer names its classes, and
 * each class has its own values.
 *
 * Given the answers, the hidden states are still a Markov chain, and the backward pass leaves that
 * chain's transition probabilities. The forward pass runs it, to count the expected events.
 */
import { addCounts, type Column } from '../inference/problem.ts';
import { HUGE, LEAST_PROBABILITY, TINY } from '../math/underflow.ts';
import type { Sequences } from './prefix-tree.ts';
import { perName, type Tables } from './values.ts';

/** Roughly the multiplications that the two passes spend on one answer. */
export const COST_PER_ANSWER = 25;

export interface ClassedSequences extends Sequences {
  /** For each answer, the class of the guess and slip that it is given with. */
  readonly answerClass: Int32Array;
  /** For each answer, the class of the learning and forgetting that follow it. */
  readonly transitionClass: Int32Array;
}

interface Messages {
  /** For each answer, the chance of learning next, given an unknown skill and the later answers. */
  readonly learns: Float64Array;
  /** The same for forgetting, given a known skill. */
  readonly forgets: Float64Array;
  /** For each sequence, ln P(answers | unknown at the start). */
  readonly logIfUnknown: Float64Array;
  /** For each sequence, P(answers | known at the start) / P(answers | unknown at the start). */
  readonly ratio: Float64Array;
}

export function createMessages({ start, correct }: ClassedSequences): Messages {
  return {
    learns: new Float64Array(correct.length),
    forgets: new Float64Array(correct.length),
    logIfUnknown: new Float64Array(start.length - 1),
    ratio: new Float64Array(start.length - 1),
  };
}

/** Expected counts for each class: of an event at 2 × class + 1, and of its absence at 2 × class. */
function createCounts(tables: Tables): Tables {
  return perName((name) => new Float64Array(2 * tables[name].length));
}

/**
 * βₜ(s) = P(answers from t on | state s at t) = P(answer t | s) × Σ P(s → s′) βₜ₊₁(s′), over s′.
 *
 * It is kept as β(unknown) = scale × exp(logScale), and β(known) / β(unknown) = ratio × TINY^exponent.
 * Without the exponent, a long run of wrong answers would round the ratio to 0 for good.
 */
function backward(
  sequences: ClassedSequences,
  sequence: number,
  rates: Tables,
  out: Messages,
): void {
  const { start, correct, answerClass, transitionClass } = sequences;
  const { learn, forget, guess, slip } = rates;
  const { learns, forgets } = out;
  let ratio = 1;
  let exponent = 0;
  let scale = 1;
  let logScale = 0;
  for (let at = start[sequence + 1] - 1; at >= start[sequence]; at--) {
    const l = learn[transitionClass[at]];
    const f = forget[transitionClass[at]];
    // The sums over s′, in units of βₜ₊₁(unknown).
    const learning = exponent > 0 ? 0 : (l + LEAST_PROBABILITY) * ratio;
    const fromUnknown = learning + (1 - l + LEAST_PROBABILITY);
    const fromKnown = (1 - f + LEAST_PROBABILITY) * ratio + f;
    learns[at] = learning / fromUnknown;
    forgets[at] = f > 0 ? f / fromKnown : 0;

    const y = correct[at];
    const ifKnown = y + (1 - 2 * y) * slip[answerClass[at]] + LEAST_PROBABILITY;
    const ifUnknown =
      (1 - y + (2 * y - 1) * guess[answerClass[at]] + LEAST_PROBABILITY) * fromUnknown;
    ratio = (ifKnown * fromKnown) / ifUnknown;
    scale *= ifUnknown;
    if (ratio < TINY) {
      ratio /= TINY;
      exponent++;
    } else if (exponent > 0 && ratio > 1) {
      ratio *= TINY;
      exponent--;
    }
    if (scale < TINY || scale > HUGE) {
      logScale += Math.log(scale);
      scale = 1;
    }
  }
  out.logIfUnknown[sequence] = logScale + Math.log(scale);
  out.ratio[sequence] = exponent > 0 ? 0 : ratio;
}

/**
 * Adds a sequence's expected counts, from the posterior weights of its two starting states. `unknown`
 * and `known` are Rabiner's γ, and `learnt` and `lost` his ξ.
 */
function forward(
  { start, correct, answerClass, transitionClass }: ClassedSequences,
  sequence: number,
  { learns, forgets }: Messages,
  [startsUnknown, startsKnown]: readonly [number, number],
  { learn, forget, guess, slip }: Tables,
): void {
  let unknown = startsUnknown;
  let known = startsKnown;
  for (let at = start[sequence], last = start[sequence + 1] - 1; ; at++) {
    guess[2 * answerClass[at] + correct[at]] += unknown;
    slip[2 * answerClass[at] + 1 - correct[at]] += known;
    if (at === last) return;
    const learnt = unknown * learns[at];
    const lost = known * forgets[at];
    const transition = 2 * transitionClass[at];
    learn[transition] += unknown - learnt;
    learn[transition + 1] += learnt;
    forget[transition] += known - lost;
    forget[transition + 1] += lost;
    unknown += lost - learnt;
    known += learnt - lost;
    // Arithmetic on subnormal numbers is many times slower.
    if (unknown < TINY) unknown = 0;
  }
}

/**
 * Both passes over independent sequences, where sequence c starts with the prior of `priorClass[c]` and
 * stands for `weight[c]` students, or for one.
 */
export function expectCounts(
  sequences: ClassedSequences & { readonly priorClass: Int32Array },
  tables: Tables,
  messages: Messages,
): { logLikelihood: number; counts: Tables } {
  const counts = createCounts(tables);
  let logLikelihood = 0;
  sequences.priorClass.forEach((priorClass, sequence) => {
    backward(sequences, sequence, tables, messages);
    const prior = tables.prior[priorClass];
    const relative = prior * messages.ratio[sequence] + (1 - prior + LEAST_PROBABILITY);
    const weight = sequences.weight?.[sequence] ?? 1;
    const known = (weight * prior * messages.ratio[sequence]) / relative;
    const unknown = (weight * (1 - prior)) / relative;
    logLikelihood += weight * (messages.logIfUnknown[sequence] + Math.log(relative));
    counts.prior[2 * priorClass] += unknown;
    counts.prior[2 * priorClass + 1] += known;
    forward(sequences, sequence, messages, [unknown, known], counts);
  });
  return { logLikelihood, counts };
}

/** Adds the expected counts of a table to the derivatives of the column that holds it. */
export function addTableCounts(column: Column, counts: Float64Array): void {
  for (let c = 0; c < column.value.length; c++)
    addCounts(column, c, counts[2 * c + 1], counts[2 * c]);
}

/**
 * For the log-odds of class c's probability p: the score, events − p × trials (Fisher's identity), and
 * the complete-data information, p(1 − p) × trials.
 */
export function logitDerivatives(
  table: Float64Array,
  counts: Float64Array,
  c: number,
): { score: number; information: number } {
  const trials = counts[2 * c] + counts[2 * c + 1];
  return {
    score: counts[2 * c + 1] - trials * table[c],
    information: trials * table[c] * (1 - table[c]),
  };
}
