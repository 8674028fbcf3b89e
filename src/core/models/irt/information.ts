/**
 * The observed information of item curves with θ integrated out, by Louis's (1982) identity: the
 * expected information of the complete data, less the variance of their score. A student costs
 * O(nodes × the square of the number of values that their answers bear on).
 */
import type { Dataset } from '../../data/dataset.ts';
import { mirror, subtractCovariance } from '../../inference/missing-information.ts';
import { oddsAgainst, OGIVE_SCALE } from '../../math/logistic.ts';
import { answerChance, curveOf, type Curve, type Curves } from './curves.ts';
import type { Posterior } from './likelihood.ts';

/** For each item, and its a, b and c in turn, the matrix rows of the values that are summed into it. */
export type Places = readonly (readonly (readonly number[])[])[];

interface Item {
  readonly curve: Curve;
  readonly places: Places[number];
  /** The complete-data information among a, b and c, 3 × 3, in the upper triangle. */
  readonly complete: Float64Array;
  /** The current student's answers. */
  right: number;
  wrong: number;
}

export function curveInformation(
  data: Dataset,
  curves: Curves,
  posteriors: readonly Posterior[],
  places: Places,
  size: number,
): Float64Array {
  const matrix = new Float64Array(size * size);
  const items = places.map((own, j): Item => ({
    curve: curveOf(curves, j),
    places: own,
    complete: new Float64Array(9),
    right: 0,
    wrong: 0,
  }));
  const scores = new Float64Array(
    size * posteriors.reduce((most, { nodes }) => Math.max(most, nodes.length), 0),
  );
  for (const posterior of posteriors) {
    const [student] = posterior.students;
    const met = new Set<Item>();
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      const item = items[data.item[i]];
      item.right += data.correct[i];
      item.wrong += 1 - data.correct[i];
      met.add(item);
    }
    const rows = new Set<number>();
    for (const item of met) {
      integrate(item, posterior, scores);
      item.right = item.wrong = 0;
      for (const own of item.places) for (const row of own) rows.add(row);
    }
    const { weights, students } = posterior;
    const sorted = Int32Array.from(rows).toSorted();
    subtractCovariance(matrix, size, sorted, scores, weights, students.length);
  }
  mirror(matrix, size);
  for (const item of items) addComplete(matrix, size, item);
  return matrix;
}

/** Adds a student's answers to an item's `complete`, and to `scores`, indexed by row × nodes + node. */
function integrate(
  { curve: { a, b, c }, places, complete, right, wrong }: Item,
  { nodes, weights, students }: Posterior,
  scores: Float64Array,
): void {
  const [rowsA, rowsB, rowsC] = places;
  const zByB = -OGIVE_SCALE * a;
  const cByMiss = 1 / (1 - c);
  for (let g = 0; g < nodes.length; g++) {
    // The log-odds of a right answer are ln((c + exp z) / (1 − c)), with z = 1.7 a (θ − b).
    const odds = oddsAgainst(nodes[g], a, b);
    const miss = answerChance(odds, c, 0);
    const residual = right * miss - wrong * (1 - miss);
    const variance = (right + wrong) * miss * (1 - miss);
    const byZ = 1 / (1 + c * odds);
    const byFloor = odds * byZ;
    const byC = byFloor + cByMiss;
    const zByA = OGIVE_SCALE * (nodes[g] - b);
    const weight = students.length * weights[g];
    const zz = weight * byZ * (variance * byZ - residual * (1 - byZ));
    const zc = weight * byZ * (variance * byC + residual * byFloor);
    complete[0] += zz * zByA * zByA;
    complete[1] += zz * zByA * zByB + weight * residual * byZ * OGIVE_SCALE;
    complete[2] += zc * zByA;
    complete[4] += zz * zByB * zByB;
    complete[5] += zc * zByB;
    complete[8] += weight * byC * (variance * byC + residual * (byFloor - cByMiss));
    for (const row of rowsA) scores[row * nodes.length + g] += residual * byZ * zByA;
    for (const row of rowsB) scores[row * nodes.length + g] += residual * byZ * zByB;
    for (const row of rowsC) scores[row * nodes.length + g] += residual * byC;
  }
}

function addComplete(matrix: Float64Array, size: number, { places, complete }: Item): void {
  places.forEach((rows, x) =>
    places.forEach((columns, y) => {
      const entry = complete[3 * Math.min(x, y) + Math.max(x, y)];
      for (const row of rows) for (const column of columns) matrix[row * size + column] += entry;
    }),
  );
}
