/**
 * The observed information of groups of skills that only proficiency links, in one evaluation for
 * each value of the largest group, however many groups there are.
 *
 * Let s(θ) be a student's score given θ. By Louis's identity (1982), the information between values
 * i and j of different groups is −Σ_students Cov(s_i, s_j), over the student's posterior of θ. So one
 * value of every group is stepped at once: differences give the scores, and what the other groups'
 * steps did to a group's gradient can be taken back out.
 */
import type { Column } from '../../../inference/problem.ts';
import { LEAST_DIVISOR } from '../../../math/underflow.ts';
import { THETA_GRID } from '../start.ts';
import { likelihoodAt, type GroupPass } from './integrate.ts';

/** Value `at` of a column, which has row `place` of the matrix. */
export interface FreeValue {
  readonly column: Column;
  readonly at: number;
  readonly place: number;
  readonly domain: readonly [number, number];
}

const NODES = THETA_GRID.nodes.length;
/** As a share of a value's distance from the nearer end of its domain, or of 1 if that is less. */
const STEP = 1e-6;
/** A node with less of a student's posterior than this is left out of their covariances. */
const NEGLIGIBLE = 1e-6;

/**
 * @param free By group. A value's *slot* is its index within its group.
 * @param weights Each student's posterior of θ, by student × nodes + node. `evaluate` fills it.
 * @param evaluate Evaluates the likelihood at the columns' present values, as has just been done.
 */
export function linkedInformation(
  groups: readonly GroupPass[],
  free: readonly (readonly FreeValue[])[],
  weights: Float64Array,
  evaluate: () => void,
): Float64Array {
  const size = free.flat().length;
  const gradients = (): number[][] =>
    free.map((own) => own.map(({ column, at }) => column.gradient[at]));
  const before = { gradients: gradients(), logs: groups.map(logLikelihoods) };
  const steps = new Float64Array(size);
  const slots = free.reduce((most, { length }) => Math.max(most, length), 0);
  const scores = free.map((): Float32Array[] => []);
  const stepped = Array.from({ length: slots }, (_, slot) => {
    const moved = free.flatMap((own) => own[slot] ?? []);
    const saved = moved.map(({ column, at }) => column.value[at]);
    moved.forEach(({ column, at, place, domain: [low, high] }, i) => {
      steps[place] = Math.max(STEP * Math.min(1, saved[i] - low, high - saved[i]), Number.EPSILON);
      column.value[at] += steps[place];
    });
    evaluate();
    free.forEach((own, k) => {
      if (slot >= own.length) return;
      const logs = logLikelihoods(groups[k]);
      const step = steps[own[slot].place];
      const score = (scores[k][slot] = new Float32Array(logs.length));
      const base = before.logs[k];
      for (let i = 0; i < logs.length; i++) score[i] = (logs[i] - base[i]) / step;
    });
    moved.forEach(({ column, at }, i) => (column.value[at] = saved[i]));
    return gradients();
  });
  evaluate();

  const matrix = betweenGroups(groups, free, scores, weights);
  // Stepping one slot of every group lowered gradient i by Σ_j information(i, j) × step(j).
  free.forEach((own, k) =>
    own.forEach(({ place: row }, i) =>
      own.forEach(({ place }, slot) => {
        let fall = before.gradients[k][i] - stepped[slot][k][i];
        for (const other of free) {
          if (other === own || slot >= other.length) continue;
          fall -= matrix[row * size + other[slot].place] * steps[other[slot].place];
        }
        matrix[row * size + place] = fall / steps[place];
      }),
    ),
  );
  return matrix;
}

/** ln P(sequence | θ), by sequence × nodes + node, up to a constant for each sequence. */
function logLikelihoods(group: GroupPass): Float64Array {
  const logs = new Float64Array(group.sequences.length * NODES);
  group.sequences.forEach(({ sequence }, i) => {
    group.pass.recall(sequence, group.evidence);
    for (let g = 0; g < NODES; g++) {
      logs[i * NODES + g] = Math.log(likelihoodAt(group, g) + LEAST_DIVISOR);
    }
  });
  return logs;
}

/** −Σ_students Cov(s_i, s_j), from `scores` by group and slot, laid out as `logLikelihoods` is. */
function betweenGroups(
  groups: readonly GroupPass[],
  free: readonly (readonly FreeValue[])[],
  scores: readonly (readonly Float32Array[])[],
  weights: Float64Array,
): Float64Array {
  const size = free.flat().length;
  const met = Array.from({ length: weights.length / NODES }, (): [number, number][] => []);
  groups.forEach(({ sequences }, k) =>
    sequences.forEach(({ students }, i) => students.forEach((n) => met[n].push([k, i * NODES]))),
  );
  const matrix = new Float64Array(size * size);
  /** For each of a student's values in turn, √w(θ) × (s(θ) − E s) at each node that counts. */
  const centred = new Float64Array((size + 1) * NODES);
  met.forEach((sequences, n) => {
    const all = weights.subarray(n * NODES, (n + 1) * NODES);
    const from = all.findIndex((weight) => weight > NEGLIGIBLE);
    const posterior = all.subarray(from, all.findLastIndex((weight) => weight > NEGLIGIBLE) + 1);
    const roots = posterior.map(Math.sqrt);
    const width = posterior.length;
    const places: number[] = [];
    for (const [k, first] of sequences) {
      for (let slot = 0; slot < scores[k].length; slot++) {
        const score = scores[k][slot];
        const row = width * (places.push(free[k][slot].place) - 1);
        let mean = 0;
        for (let g = 0; g < width; g++) mean += posterior[g] * score[first + from + g];
        for (let g = 0; g < width; g++)
          centred[row + g] = roots[g] * (score[first + from + g] - mean);
      }
    }
    subtractProducts(matrix, size, places, centred, width);
  });
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) matrix[j * size + i] = matrix[i * size + j] += matrix[j * size + i];
  }
  return matrix;
}

/** Takes the dot product of each pair of `rows` from one of the pair's two cells. Three at a time share their loads. */
function subtractProducts(
  matrix: Float64Array,
  size: number,
  places: readonly number[],
  rows: Float64Array,
  width: number,
): void {
  for (let i = 0; i < places.length; i++) {
    const cell = places[i] * size;
    for (let j = 0; j < i; j += 3) {
      let first = 0;
      let second = 0;
      let third = 0;
      for (let at = i * width, end = at + width, other = j * width; at < end; at++, other++) {
        first += rows[at] * rows[other];
        second += rows[at] * rows[other + width];
        third += rows[at] * rows[other + 2 * width];
      }
      matrix[cell + places[j]] -= first;
      if (j + 1 < i) matrix[cell + places[j + 1]] -= second;
      if (j + 2 < i) matrix[cell + places[j + 2]] -= third;
    }
  }
}
