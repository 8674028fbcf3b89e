/**
 * The observed information of groups of skills that only proficiency links. With s(θ) a student's
 * score given θ, Louis's identity (1982) gives it as
 *
 *   I = Σ_students (E[−∂s] − Cov(s)),
 *
 * with both moments over the student's posterior of θ. The first is 0 between groups. So a step in
 * one value needs a pass over its own group alone, and differences give both terms.
 */
import { mirror, subtractCovariance } from '../../../inference/missing-information.ts';
import type { Column } from '../../../inference/problem.ts';
import { LEAST_DIVISOR } from '../../../math/underflow.ts';
import {
  differentiate,
  expectCounts,
  likelihoodAt,
  NODES,
  refresh,
  type GroupPass,
} from './integrate.ts';

/** Value `at` of one of a group's columns, which has row `place` of the matrix. */
interface FreeValue {
  readonly column: Column;
  readonly at: number;
  readonly place: number;
  readonly domain: readonly [number, number];
}

/** s(θ) for one value, by sequence × nodes + node, up to a constant for each sequence. */
interface Score {
  readonly place: number;
  readonly byNode: Float32Array;
}

/** As a share of a value's distance from the nearer end of its domain, or of 1 if that is less. */
const STEP = 1e-6;
/** A node with less of a student's posterior than this is left out of their covariances. */
const NEGLIGIBLE = 1e-6;

/**
 * @param free By group.
 * @param weights Each student's posterior of θ at the groups' present values, by student × nodes + node.
 */
export function linkedInformation(
  groups: readonly GroupPass[],
  free: readonly (readonly FreeValue[])[],
  weights: Float64Array,
): Float64Array {
  const size = free.flat().length;
  const matrix = new Float64Array(size * size);
  const scores = groups.map((group, k) => {
    const before = passGiven(group, weights);
    const gradient = free[k].map(({ column, at }) => column.gradient[at]);
    return free[k].map(({ column, at, place, domain: [low, high] }): Score => {
      const value = column.value[at];
      const step = Math.max(STEP * Math.min(1, value - low, high - value), Number.EPSILON);
      column.value[at] = value + step;
      const after = passGiven(group, weights);
      column.value[at] = value;
      free[k].forEach((row, i) => {
        matrix[row.place * size + place] = (gradient[i] - row.column.gradient[row.at]) / step;
      });
      return { place, byNode: new Float32Array(after.map((log, i) => (log - before[i]) / step)) };
    });
  });
  const met = Array.from({ length: weights.length / NODES }, (): [Score[], number][] => []);
  groups.forEach(({ sequences }, k) =>
    sequences.forEach(({ students }, i) => students.forEach((n) => met[n].push([scores[k], i]))),
  );
  const byPlace = new Float64Array(size * NODES);
  met.forEach((own, n) => {
    const all = weights.subarray(n * NODES, (n + 1) * NODES);
    const from = all.findIndex((weight) => weight > NEGLIGIBLE);
    const posterior = all.subarray(from, all.findLastIndex((weight) => weight > NEGLIGIBLE) + 1);
    const places: number[] = [];
    for (const [groupScores, sequence] of own) {
      for (const { place, byNode } of groupScores) {
        places.push(place);
        for (let g = 0; g < posterior.length; g++)
          byPlace[place * posterior.length + g] = byNode[sequence * NODES + from + g];
      }
    }
    subtractCovariance(matrix, size, Int32Array.from(places).toSorted(), byPlace, posterior);
  });
  mirror(matrix, size);
  return matrix;
}

/**
 * Leaves Σ E[s] in a group's gradients, with the posteriors of θ held still. Returns
 * ln P(sequence | θ), laid out as a `Score` is.
 */
function passGiven(group: GroupPass, weights: Float64Array): Float64Array {
  const logs = new Float64Array(group.sequences.length * NODES);
  for (const { gradient } of Object.values(group.columns)) gradient.fill(0);
  refresh(group);
  group.sequences.forEach((distinct, i) => {
    group.pass.backward(distinct.sequence, group.evidence);
    for (let g = 0; g < NODES; g++) {
      logs[i * NODES + g] = Math.log(likelihoodAt(group, g) + LEAST_DIVISOR);
    }
    expectCounts(group, distinct, weights);
  });
  differentiate(group);
  return logs;
}
