/**
 * The E-step of a two-state chain whose parameters change from answer to answer. The backward pass
 * comes first and does not involve the prior, so that one pass serves any number of priors. Each
 * pass costs a few multiplications an answer.
 */
import { addCounts, type Column } from '../../estimation/problem.ts';
import { perName, type Tables } from './tables.ts';

/** Roughly the multiplications that the two passes spend on one answer. */
export const COST_PER_ANSWER = 25;

export interface IndexedChains {
  readonly start: Int32Array;
  readonly correct: Uint8Array;
  /** For each answer, the class of the guess and slip that it is given with. */
  readonly answerClass: Int32Array;
  /** For each answer, the class of the learning and forgetting that follow it. */
  readonly moveClass: Int32Array;
}

export interface Messages {
  /** For each answer, the chance of learning next, given an unknown skill and the later answers. */
  readonly learns: Float64Array;
  /** The same for forgetting, given a known skill. */
  readonly forgets: Float64Array;
  /** For each chain, ln P(answers | unknown at the start). */
  readonly logIfUnknown: Float64Array;
  /** For each chain, P(answers | known at the start) / P(answers | unknown at the start). */
  readonly ratio: Float64Array;
}

/** Keeps an answer that fixed values make impossible from dividing by zero. */
export const TINY = 1e-30;
/** Products are rescaled before they leave the range from SMALL to 1 / SMALL. */
export const SMALL = 1e-150;

export function createMessages({ start, correct }: IndexedChains): Messages {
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

export function backward(chains: IndexedChains, chain: number, rates: Tables, out: Messages): void {
  const { start, correct, answerClass, moveClass } = chains;
  const { learn, forget, guess, slip } = rates;
  const { learns, forgets } = out;
  // A long run of wrong answers would round the ratio to 0 for good, so it is ratio × SMALL^depth.
  let ratio = 1;
  let depth = 0;
  let scale = 1;
  let logScale = 0;
  for (let at = start[chain + 1] - 1; at >= start[chain]; at--) {
    const l = learn[moveClass[at]];
    const f = forget[moveClass[at]];
    const learning = depth > 0 ? 0 : (l + TINY) * ratio;
    const fromUnknown = learning + (1 - l + TINY);
    const fromKnown = (1 - f + TINY) * ratio + f;
    learns[at] = learning / fromUnknown;
    forgets[at] = f > 0 ? f / fromKnown : 0;

    const y = correct[at];
    const ifKnown = y + (1 - 2 * y) * slip[answerClass[at]] + TINY;
    const ifUnknown = (1 - y + (2 * y - 1) * guess[answerClass[at]] + TINY) * fromUnknown;
    ratio = (ifKnown * fromKnown) / ifUnknown;
    scale *= ifUnknown;
    if (ratio < SMALL) {
      ratio /= SMALL;
      depth++;
    } else if (depth > 0 && ratio > 1) {
      ratio *= SMALL;
      depth--;
    }
    if (scale < SMALL || scale > 1 / SMALL) {
      logScale += Math.log(scale);
      scale = 1;
    }
  }
  out.logIfUnknown[chain] = logScale + Math.log(scale);
  out.ratio[chain] = depth > 0 ? 0 : ratio;
}

/** P(answers) / P(answers | unknown at the start), for a chain that starts known with `prior`. */
export function relativeLikelihood(prior: number, ratio: number): number {
  return prior * ratio + (1 - prior + TINY);
}

/** Adds a chain's expected counts, from the posterior weights of its two starting states. */
export function forward(
  { start, correct, answerClass, moveClass }: IndexedChains,
  chain: number,
  { learns, forgets }: Messages,
  [startsUnknown, startsKnown]: readonly [number, number],
  { learn, forget, guess, slip }: Tables,
): void {
  let unknown = startsUnknown;
  let known = startsKnown;
  for (let at = start[chain], last = start[chain + 1] - 1; ; at++) {
    guess[2 * answerClass[at] + correct[at]] += unknown;
    slip[2 * answerClass[at] + 1 - correct[at]] += known;
    if (at === last) return;
    const learnt = unknown * learns[at];
    const lost = known * forgets[at];
    const move = 2 * moveClass[at];
    learn[move] += unknown - learnt;
    learn[move + 1] += learnt;
    forget[move] += known - lost;
    forget[move + 1] += lost;
    unknown += lost - learnt;
    known += learnt - lost;
    // Arithmetic on subnormal numbers is many times slower.
    if (unknown < SMALL) unknown = 0;
  }
}

/**
 * Both passes over independent chains, where chain c starts with the prior of `priorClass[c]` and
 * stands for `weight[c]` students, or for one.
 */
export function expectCounts(
  chains: IndexedChains & { readonly priorClass: Int32Array; readonly weight?: Float64Array },
  tables: Tables,
  messages: Messages,
): { logLikelihood: number; counts: Tables } {
  const counts = createCounts(tables);
  let logLikelihood = 0;
  chains.priorClass.forEach((priorClass, chain) => {
    backward(chains, chain, tables, messages);
    const prior = tables.prior[priorClass];
    const relative = relativeLikelihood(prior, messages.ratio[chain]);
    const weight = chains.weight?.[chain] ?? 1;
    const known = (weight * prior * messages.ratio[chain]) / relative;
    const unknown = (weight * (1 - prior)) / relative;
    logLikelihood += weight * (messages.logIfUnknown[chain] + Math.log(relative));
    counts.prior[2 * priorClass] += unknown;
    counts.prior[2 * priorClass + 1] += known;
    forward(chains, chain, messages, [unknown, known], counts);
  });
  return { logLikelihood, counts };
}

/** Adds the expected counts of a table to the derivatives of the column that holds it. */
export function addTableCounts(column: Column, counts: Float64Array): void {
  for (let c = 0; c < column.value.length; c++)
    addCounts(column, c, counts[2 * c + 1], counts[2 * c]);
}

/** The score and the complete-data information for the log-odds of class c's probability. */
export function logitDerivatives(
  table: Float64Array,
  counts: Float64Array,
  c: number,
): { score: number; information: number } {
  const total = counts[2 * c] + counts[2 * c + 1];
  return {
    score: counts[2 * c + 1] - total * table[c],
    information: total * table[c] * (1 - table[c]),
  };
}
