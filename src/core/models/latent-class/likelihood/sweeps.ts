/** The passes over every chain of every group, which meet in the first distribution. */
import { THETA_GRID } from '../start.ts';
import type { Twins } from './groups.ts';
import type { Pass } from './pass.ts';
import type { StartTable } from './start-table.ts';

/** A group, ready to be evaluated. */
export interface Part {
  readonly chains: readonly Twins[];
  readonly start: StartTable;
  readonly pass: Pass;
  /** The current chain's likelihood from each class, and then the expected count of each. */
  readonly evidence: Float64Array;
  readonly posterior: Float64Array;
}

const NODES = THETA_GRID.nodes.length;
/** A student's weights are rescaled when their sum falls to this. */
const RESCALE_BELOW = 1e-20;
/** Keeps a node alive, however far thousands of skills push against it. */
const LEAST_WEIGHT = 1e-200;
/** Fewer expected students than this at a node add nothing that a gradient could show. */
const NEGLIGIBLE = 1e-15;

function likelihoodAt({ start: { shares }, evidence }: Part, node: number): number {
  let sum = 0;
  for (let c = 0, at = node * evidence.length; c < evidence.length; c++) {
    sum += shares[at++] * evidence[c];
  }
  return sum;
}

/** Adds the first classes of the students at a node, given their number over their likelihood. */
function addStudents({ start, evidence, posterior }: Part, node: number, weight: number): void {
  const { shares, slopes } = start;
  for (let c = 0, at = node * evidence.length; c < evidence.length; c++, at++) {
    const slope = weight * evidence[c];
    slopes[at] += slope;
    posterior[c] += slope * shares[at];
  }
}

/** The log-likelihood of a group whose first distribution is the same for everyone. */
export function sweepAlone(part: Part): number {
  let total = 0;
  for (const { chain, students } of part.chains) {
    const logFactor = part.pass.backward(chain, part.evidence);
    const likelihood = likelihoodAt(part, 0);
    total += students.length * (logFactor + Math.log(likelihood));
    part.posterior.fill(0);
    addStudents(part, 0, students.length / likelihood);
    part.pass.forward(chain, part.posterior);
  }
  return total;
}

/**
 * The log-likelihood of groups that proficiency links. It touches only the first state, so one
 * backward pass over a chain serves every node. Leaves each student's posterior in `weights`,
 * indexed by student × nodes + node.
 */
export function sweepLinked(parts: readonly Part[], weights: Float64Array): number {
  const byNode = new Float64Array(NODES);
  for (let at = 0; at < weights.length; at += NODES) weights.set(THETA_GRID.weights, at);
  let total = 0;
  for (const part of parts) total += weighNodes(part, weights, byNode);
  for (let at = 0; at < weights.length; at += NODES) total += normalise(weights, at);
  for (const part of parts) shareOut(part, weights, byNode);
  return total;
}

function weighNodes(part: Part, weights: Float64Array, byNode: Float64Array): number {
  let total = 0;
  for (const { chain, students } of part.chains) {
    total += students.length * part.pass.backward(chain, part.evidence);
    for (let g = 0; g < NODES; g++) byNode[g] = likelihoodAt(part, g);
    for (const student of students) {
      let sum = 0;
      for (let g = 0, at = student * NODES; g < NODES; g++, at++) {
        sum += weights[at] = weights[at] * byNode[g] + LEAST_WEIGHT;
      }
      if (sum < RESCALE_BELOW) total += normalise(weights, student * NODES);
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

function shareOut(part: Part, weights: Float64Array, byNode: Float64Array): void {
  for (const { chain, students } of part.chains) {
    for (let g = 0; g < NODES; g++) byNode[g] = 0;
    for (const student of students) {
      for (let g = 0, at = student * NODES; g < NODES; g++) byNode[g] += weights[at++];
    }
    part.pass.recall(chain, part.evidence);
    for (let c = 0; c < part.posterior.length; c++) part.posterior[c] = 0;
    for (let g = 0; g < NODES; g++) {
      if (byNode[g] > NEGLIGIBLE) addStudents(part, g, byNode[g] / likelihoodAt(part, g));
    }
    part.pass.forward(chain, part.posterior);
  }
}
