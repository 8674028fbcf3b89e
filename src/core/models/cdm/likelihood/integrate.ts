/**
 * Sums the first mastery pattern c, and proficiency θ, out of each student's likelihood:
 *
 *   L = Σ_θ w(θ) Π_groups Σ_c P(c | θ) P(the group's answers | c).
 *
 * The posterior of c goes back to each group's pass, for the expected counts of the E-step.
 */
import type { Columns } from '../../../inference/problem.ts';
import { scratch } from '../../../math/scratch.ts';
import { LEAST_DIVISOR, TINY } from '../../../math/underflow.ts';
import { THETA_GRID } from '../base/start.ts';
import type { AnswerTable } from './answer-table.ts';
import type { DistinctSequence } from './groups.ts';
import type { Pass } from './pass.ts';
import type { StartTable } from './start-table.ts';

/** A group, ready to be evaluated. */
export interface GroupPass {
  readonly columns: Columns<string>;
  readonly answers: AnswerTable;
  readonly sequences: readonly DistinctSequence[];
  readonly start: StartTable;
  readonly pass: Pass;
  /** The current sequence's likelihood from each class, and then the expected count of each. */
  readonly evidence: Float64Array;
  readonly posterior: Float64Array;
}

export const NODES = THETA_GRID.nodes.length;
/** Fewer expected students than this at a node add nothing that a gradient could show. */
const NEGLIGIBLE = 1e-15;
const byNode = scratch(NODES);

/** Reads the group's values, and clears its expected counts. */
export function refresh({ answers, start, pass }: GroupPass): void {
  answers.refresh();
  start.refresh();
  pass.begin();
}

/** Adds the expected counts' derivatives to the group's columns. */
export function differentiate({ answers, start, pass }: GroupPass): void {
  pass.end();
  answers.differentiate();
  start.differentiate();
}

/** Σ_c P(c | θ) P(answers | c) at one node of θ, for the sequence last passed or recalled. */
export function likelihoodAt({ start: { shares }, evidence }: GroupPass, node: number): number {
  let sum = 0;
  for (let c = 0, at = node * evidence.length; c < evidence.length; c++) {
    sum += shares[at++] * evidence[c];
  }
  return sum;
}

/** Adds the first classes of the students at a node, given their number over their likelihood. */
function addStudents(
  { start, evidence, posterior }: GroupPass,
  node: number,
  weight: number,
): void {
  const { shares, slopes } = start;
  for (let c = 0, at = node * evidence.length; c < evidence.length; c++, at++) {
    const slope = weight * evidence[c];
    slopes[at] += slope;
    posterior[c] += slope * shares[at];
  }
}

/** The log-likelihood of a group whose first distribution is the same for everyone. */
export function integrateAlone(part: GroupPass): number {
  let total = 0;
  for (const { sequence, students } of part.sequences) {
    const logFactor = part.pass.backward(sequence, part.evidence);
    const likelihood = likelihoodAt(part, 0);
    total += students.length * (logFactor + Math.log(likelihood));
    part.posterior.fill(0);
    addStudents(part, 0, students.length / likelihood);
    part.pass.forward(sequence, part.posterior);
  }
  return total;
}

/**
 * The log-likelihood of groups that proficiency links. It touches only the first state, so one
 * backward pass over a sequence serves every node. Leaves each student's posterior in `weights`,
 * indexed by student × nodes + node.
 */
export function integrateLinked(parts: readonly GroupPass[], weights: Float64Array): number {
  for (let at = 0; at < weights.length; at += NODES) weights.set(THETA_GRID.weights, at);
  let total = 0;
  for (const part of parts) total += expectProficiency(part, weights);
  for (let at = 0; at < weights.length; at += NODES) total += normalise(weights, at);
  for (const part of parts) {
    for (const distinct of part.sequences) {
      part.pass.recall(distinct.sequence, part.evidence);
      expectCounts(part, distinct, weights);
    }
  }
  return total;
}

/** Multiplies each student's weights by the group's likelihood, and returns the logarithms taken out. */
function expectProficiency(part: GroupPass, weights: Float64Array): number {
  let total = 0;
  for (const { sequence, students } of part.sequences) {
    total += students.length * part.pass.backward(sequence, part.evidence);
    for (let g = 0; g < NODES; g++) byNode[g] = likelihoodAt(part, g);
    for (const student of students) {
      let sum = 0;
      for (let g = 0, at = student * NODES; g < NODES; g++, at++) {
        sum += weights[at] = weights[at] * byNode[g] + LEAST_DIVISOR;
      }
      if (sum < TINY) total += normalise(weights, student * NODES);
    }
  }
  return total;
}

/** Makes one student's weights sum to 1, and returns the logarithm of their old sum. */
function normalise(weights: Float64Array, first: number): number {
  let sum = 0;
  for (let at = first; at < first + NODES; at++) sum += weights[at];
  for (let at = first; at < first + NODES; at++) weights[at] /= sum;
  return Math.log(sum);
}

/** The E-step of the sequence last passed or recalled, given its students' posteriors of θ. */
export function expectCounts(
  part: GroupPass,
  { sequence, students }: DistinctSequence,
  weights: Float64Array,
): void {
  for (let g = 0; g < NODES; g++) byNode[g] = 0;
  for (const student of students) {
    for (let g = 0, at = student * NODES; g < NODES; g++) byNode[g] += weights[at++];
  }
  for (let c = 0; c < part.posterior.length; c++) part.posterior[c] = 0;
  for (let g = 0; g < NODES; g++) {
    if (byNode[g] > NEGLIGIBLE) addStudents(part, g, byNode[g] / likelihoodAt(part, g));
  }
  part.pass.forward(sequence, part.posterior);
}
