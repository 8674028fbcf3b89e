/**
 * The scaled forward–backward algorithm (Rabiner 1989, Sections III-A and V-A) on a prefix tree.
 * It is EM's E-step, and it gives the likelihood of KT with forgetting.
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
import { LEAST_PROBABILITY } from '../math/underflow.ts';
import { RIGHT, type PrefixTree } from './prefix-tree.ts';
import { SIZE, type Likelihood } from './values.ts';

/**
 * The E-step on one sample. For parameter j it writes the expected count of the event (starting
 * known, learning, guessing, slipping, forgetting) at 2j + 1, and of the event's absence at 2j.
 */
export type Expectation = (values: Float64Array, counts: Float64Array) => void;

/**
 * The E-step for any tree of up to `capacity` nodes, in time linear in the tree's size.
 *
 * @param floor Stands in for a probability of 0. Without one, every sequence must be possible.
 * @param scale Receives 1 / cᵢ for each node.
 */
export function treeExpectation(
  capacity: number,
  floor = 0,
  scale = new Float64Array(capacity),
): (tree: PrefixTree) => Expectation {
  // For the empty prefix and then each node: an entry for unknown, and one for known.
  const alpha = new Float64Array(2 * capacity + 2);
  const beta = new Float64Array(2 * capacity + 2);
  /** Laid out as the counts are, so b(y) is at 4 + y if unknown and at 7 − y if known. */
  const chance = new Float64Array(2 * SIZE);

  return ({ size, flags, parent, ends }) =>
    (values, counts) => {
      for (let j = 0; j < SIZE; j++) {
        chance[2 * j] = Math.max(1 - values[j], floor);
        chance[2 * j + 1] = Math.max(values[j], floor);
      }
      const stay = chance[2];
      const learn = chance[3];
      const keep = chance[8];
      const forget = chance[9];
      alpha[0] = chance[0];
      alpha[1] = chance[1];
      beta[0] = beta[1] = 0;
      for (let i = 0; i < size; i++) {
        const y = flags[i] & RIGHT;
        const unknown = alpha[2 * parent[i]] * chance[4 + y];
        const known = alpha[2 * parent[i] + 1] * chance[7 - y];
        scale[i] = 1 / (unknown + known);
        alpha[2 * i + 2] = (unknown * stay + known * forget) * scale[i];
        alpha[2 * i + 3] = (unknown * learn + known * keep) * scale[i];
        beta[2 * i + 2] = beta[2 * i + 3] = 0;
      }
      counts[4] = counts[5] = counts[6] = counts[7] = 0;
      // prettier-ignore
      let stayed = 0, learned = 0, kept = 0, forgot = 0;
      for (let i = size - 1; i >= 0; i--) {
        const y = flags[i] & RIGHT;
        const from = 2 * parent[i];
        const toUnknown = beta[2 * i + 2];
        const toKnown = beta[2 * i + 3];
        const ifUnknown = ends[i] + stay * toUnknown + learn * toKnown;
        const ifKnown = ends[i] + forget * toUnknown + keep * toKnown;
        const emitUnknown = chance[4 + y] * scale[i];
        const emitKnown = chance[7 - y] * scale[i];
        beta[from] += emitUnknown * ifUnknown;
        beta[from + 1] += emitKnown * ifKnown;
        // Rabiner's γ for the answer, then his ξ for the next transition, but for the factor A.
        const unknown = alpha[from] * emitUnknown;
        const known = alpha[from + 1] * emitKnown;
        counts[4 + y] += unknown * ifUnknown;
        counts[7 - y] += known * ifKnown;
        stayed += unknown * toUnknown;
        learned += unknown * toKnown;
        kept += known * toKnown;
        forgot += known * toUnknown;
      }
      counts[0] = alpha[0] * beta[0];
      counts[1] = alpha[1] * beta[1];
      counts[2] = stay * stayed;
      counts[3] = learn * learned;
      counts[8] = keep * kept;
      counts[9] = forget * forgot;
    };
}

const LOGIT_STEP = 1e-5;

/**
 * The likelihood of KT with forgetting. By Fisher's identity, the score for the logit of p is
 * (1 − p) × expected events − p × expected absences. The information comes from forward differences
 * of the score, so a call costs six passes over the tree.
 */
export function forgettingLikelihood(tree: PrefixTree): Likelihood {
  const { size, parent, ends } = tree;
  /** How many students' sequences begin with each prefix, the empty one first. */
  const students = new Float64Array(size + 1);
  for (let i = size - 1; i >= 0; i--) students[parent[i]] += students[i + 1] += ends[i];
  const scale = new Float64Array(size);
  const expect = treeExpectation(size, LEAST_PROBABILITY, scale)(tree);
  const counts = new Float64Array(2 * SIZE);
  const moved = new Float64Array(SIZE);
  const scoreOf = (p: number, j: number): number => (1 - p) * counts[2 * j + 1] - p * counts[2 * j];
  return (values, { score, information }) => {
    expect(values, counts);
    for (let j = 0; j < SIZE; j++) score[j] = scoreOf(values[j], j);
    let logLikelihood = 0;
    for (let i = 0; i < size; i++) logLikelihood -= students[i + 1] * Math.log(scale[i]);
    for (let j = 0; j < SIZE; j++) {
      moved.set(values);
      moved[j] = logistic(logit(values[j]) + LOGIT_STEP);
      expect(moved, counts);
      for (let k = 0; k <= j; k++) {
        const slope = (score[k] - scoreOf(moved[k], k)) / LOGIT_STEP;
        information[SIZE * j + k] = information[SIZE * k + j] = slope;
      }
    }
    return logLikelihood;
  };
}
