/**
 * The scaled forward–backward algorithm (Rabiner 1989, Sections III-A and V-A) on a prefix tree. It is
 * EM's E-step, and gives the likelihood of KT with forgetting, or with values that differ by answer.
 *
 * Let b(y) be the chance of answer y in each state, A the transition matrix, and ∘ the product state
 * by state. The empty prefix has α = (1 − prior, prior). A node i with answer y and parent p has
 *
 *     cᵢ = sum of αₚ ∘ b(y)       the chance of its answer, given those before it
 *     αᵢ = (αₚ ∘ b(y)) A / cᵢ     the chance of each state at the next answer
 *     βₚ += b(y) ∘ (endsᵢ + A βᵢ) / cᵢ
 *
 * The log-likelihood is Σ ln cᵢ over every student's answers. β is the backward variable summed over
 * the students who share a prefix, so α ∘ β is the expected number of them in each state.
 */
import { logistic, logit } from '../math/logistic.ts';
import { HUGE, LEAST_PROBABILITY, LogProduct, TINY } from '../math/underflow.ts';
import { RIGHT, type PrefixTree } from './prefix-tree.ts';
import { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP, type Likelihood } from './values.ts';

/** Roughly the multiplications that the two passes spend on one node. */
export const COST_PER_ANSWER = 25;

/**
 * The E-step on one sample. For value j it writes the expected count of the event (starting known,
 * learning, guessing, slipping, forgetting) at 2j + 1, and of the event's absence at 2j.
 */
export type Expectation = (values: Float64Array, counts: Float64Array) => void;

type Tree = Omit<PrefixTree, 'forks'>;

/** Where the values differ by answer, they come in rows of SIZE, and each node names its rows. */
interface Rows {
  /** The first rows' priors each start an empty prefix. A parent is one of those, or `roots` + a node. */
  readonly roots: number;
  /** The row of the guess and slip that a node's answer is given with. */
  readonly answer: Int32Array;
  /** The row of the learning and forgetting that follow it. */
  readonly transition: Int32Array;
}

/** `alpha`, `beta` and `emission` hold pairs: an entry for unknown, and then one for known. */
function createMessages(capacity: number, rows?: Rows) {
  const zeros = new Int32Array(capacity);
  const { roots, answer, transition } = rows ?? { roots: 1, answer: zeros, transition: zeros };
  return {
    roots,
    answer,
    transition,
    alpha: new Float64Array(2 * (roots + capacity)),
    beta: new Float64Array(2 * (roots + capacity)),
    /**
     * α(unknown) is to be multiplied by TINY to this power, and β(unknown) divided. Without forgetting,
     * a long run of right answers takes α out of a double's range, and later wrong ones bring it back.
     */
    exponent: new Int32Array(roots + capacity),
    /** b(y) / cᵢ. */
    emission: new Float64Array(2 * capacity),
    /** cᵢ. */
    forecast: new Float64Array(capacity),
  };
}
type Messages = ReturnType<typeof createMessages>;

/** @param floor Is added to each chance but forgetting's, so that no answers are impossible. */
function forward(tree: Tree, messages: Messages, values: Float64Array, floor: number): void {
  const { size, flags, parent } = tree;
  const { roots, answer, transition, alpha, exponent, emission, forecast } = messages;
  for (let root = 0; root < roots; root++) {
    alpha[2 * root] = 1 - values[SIZE * root + PRIOR] + floor;
    alpha[2 * root + 1] = values[SIZE * root + PRIOR] + floor;
  }
  for (let i = 0; i < size; i++) {
    const y = flags[i] & RIGHT;
    const learn = values[SIZE * transition[i] + LEARN];
    const forget = values[SIZE * transition[i] + FORGET];
    const ifKnown = y + (1 - 2 * y) * values[SIZE * answer[i] + SLIP] + floor;
    let ifUnknown = 1 - y + (2 * y - 1) * values[SIZE * answer[i] + GUESS] + floor;
    let power = exponent[parent[i]];
    let unknown = alpha[2 * parent[i]] * ifUnknown;
    if (unknown < TINY ? forget === 0 : unknown > 1 && power > 0) {
      power += unknown < TINY ? 1 : -1;
      ifUnknown *= unknown < TINY ? HUGE : TINY;
      unknown = alpha[2 * parent[i]] * ifUnknown;
    }
    const known = alpha[2 * parent[i] + 1] * ifKnown;
    // With an exponent, `unknown` is negligible in any sum.
    const counted = power > 0 ? 0 : unknown;
    const scale = 1 / (forecast[i] = counted + known);
    exponent[roots + i] = power;
    emission[2 * i] = ifUnknown * scale;
    emission[2 * i + 1] = ifKnown * scale;
    alpha[2 * (roots + i)] = (unknown * (1 - learn + floor) + known * forget) * scale;
    alpha[2 * (roots + i) + 1] = (counted * (learn + floor) + known * (1 - forget + floor)) * scale;
  }
}

/** Fills in β, and the expected counts: Rabiner's γ for each answer, and his ξ for each transition. */
function backward(
  { size, flags, parent, ends }: Tree,
  { roots, answer, transition, alpha, beta, exponent, emission }: Messages,
  values: Float64Array,
  floor: number,
  counts: Float64Array,
): void {
  counts.fill(0);
  beta.fill(0, 0, 2 * (roots + size));
  for (let i = size - 1; i >= 0; i--) {
    const y = flags[i] & RIGHT;
    const from = 2 * parent[i];
    const row = SIZE * transition[i];
    const noise = SIZE * answer[i];
    const learn = values[row + LEARN];
    const forget = values[row + FORGET];
    const toUnknown = beta[2 * (roots + i)];
    const toKnown = beta[2 * (roots + i) + 1];
    const emitUnknown = emission[2 * i];
    const emitKnown = emission[2 * i + 1];
    const unknown = alpha[from] * emitUnknown;
    const known = alpha[from + 1] * emitKnown;
    const counted = exponent[roots + i] > 0 ? 0 : 1;
    // The four terms of A βᵢ.
    const stays = (1 - learn + floor) * toUnknown;
    const learns = (learn + floor) * counted * toKnown;
    const forgets = forget * toUnknown;
    const keeps = (1 - forget + floor) * toKnown;
    const ifUnknown = ends[i] * counted + stays + learns;
    const ifKnown = ends[i] + forgets + keeps;
    beta[from] += emitUnknown * ifUnknown;
    beta[from + 1] += emitKnown * ifKnown;
    counts[2 * (noise + GUESS) + y] += unknown * ifUnknown;
    counts[2 * (noise + SLIP) + 1 - y] += known * ifKnown;
    counts[2 * (row + LEARN)] += unknown * stays;
    counts[2 * (row + LEARN) + 1] += unknown * learns;
    counts[2 * (row + FORGET)] += known * keeps;
    counts[2 * (row + FORGET) + 1] += known * forgets;
  }
  for (let root = 0; root < roots; root++) {
    counts[2 * (SIZE * root + PRIOR)] = alpha[2 * root] * beta[2 * root];
    counts[2 * (SIZE * root + PRIOR) + 1] = alpha[2 * root + 1] * beta[2 * root + 1];
  }
}

/** The E-step for any tree of up to `capacity` nodes. The values must allow every sequence. */
export function treeExpectation(capacity: number): (tree: Tree) => Expectation {
  const messages = createMessages(capacity);
  return (tree) => (values, counts) => {
    forward(tree, messages, values, 0);
    backward(tree, messages, values, 0, counts);
  };
}

/** The E-step at any values, and the log-likelihood at those that it last had. */
export function treeLikelihood(
  tree: Tree,
  rows?: Rows,
): { expect: Expectation; logLikelihood: () => number } {
  const { size, parent, ends } = tree;
  const messages = createMessages(size, rows);
  const { roots, forecast } = messages;
  /** How many students' sequences begin with each prefix. */
  const students = new Float64Array(roots + size);
  for (let i = size - 1; i >= 0; i--) students[parent[i]] += students[roots + i] += ends[i];
  return {
    expect(values, counts) {
      forward(tree, messages, values, LEAST_PROBABILITY);
      backward(tree, messages, values, LEAST_PROBABILITY, counts);
    },
    logLikelihood() {
      const alone = new LogProduct();
      let shared = 0;
      for (let i = 0; i < size; i++) {
        if (students[roots + i] === 1) alone.times(forecast[i]);
        else shared += students[roots + i] * Math.log(forecast[i]);
      }
      return shared + alone.log();
    },
  };
}

/** By Fisher's identity, the score for the logit of p is (1 − p) × events − p × absences. */
export function logitScore(values: Float64Array, counts: Float64Array, j: number): number {
  return (1 - values[j]) * counts[2 * j + 1] - values[j] * counts[2 * j];
}

const LOGIT_STEP = 1e-5;

/** KT with forgetting. The information comes from differences of the score, so a call costs six E-steps. */
export function forgettingLikelihood(tree: Tree): Likelihood {
  const { expect, logLikelihood } = treeLikelihood(tree);
  const counts = new Float64Array(2 * SIZE);
  const moved = new Float64Array(SIZE);
  return (values, { score, information }) => {
    expect(values, counts);
    for (let j = 0; j < SIZE; j++) score[j] = logitScore(values, counts, j);
    const here = logLikelihood();
    for (let j = 0; j < SIZE; j++) {
      moved.set(values);
      moved[j] = logistic(logit(values[j]) + LOGIT_STEP);
      expect(moved, counts);
      for (let k = 0; k <= j; k++) {
        const slope = (score[k] - logitScore(moved, counts, k)) / LOGIT_STEP;
        information[SIZE * j + k] = information[SIZE * k + j] = slope;
      }
    }
    return here;
  };
}
