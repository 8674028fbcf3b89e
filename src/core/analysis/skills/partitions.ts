/** Candidate splits of one skill's items. */
import type { Dataset } from '../../data/dataset.ts';
import type { Factor } from '../../data/read/other-columns.ts';
import type { PracticeLog, Subset, SubsetFit } from './transfer.ts';

export interface Part {
  readonly items: readonly number[];
  /** The factor and level that pick these items out. */
  readonly by?: readonly [factor: string, level: string];
}

/** Iterations of the power method. */
const POWER_STEPS = 30;
/** Of a skill's parts by factors, only those with most answers on their smaller side are fitted. */
const MOST_PARTS = 40;

/** LFA's binary split (Cen, Koedinger & Junker 2006): the items with one level of a factor, against the rest. */
export function partsByFactors(
  { q }: Dataset,
  items: readonly number[],
  factors: readonly Factor[],
): Part[] {
  const parts = new Map<string, Part>();
  for (const { name, levelsOf } of factors) {
    const byLevel = new Map<string, number[]>();
    for (const j of items) {
      for (const level of levelsOf.get(q.items[j]) ?? []) {
        if (!byLevel.get(level)?.push(j)) byLevel.set(level, [j]);
      }
    }
    for (const [level, own] of byLevel) {
      if (own.length < items.length && !parts.has(own.join()))
        parts.set(own.join(), { items: own, by: [name, level] });
    }
  }
  const balance = (part: Part): number =>
    Math.min(part.items.length, items.length - part.items.length);
  return [...parts.values()].toSorted((x, y) => balance(y) - balance(x)).slice(0, MOST_PARTS);
}

/** The items above the cut that leaves least variance within the two sides. */
function above(items: readonly number[], values: ArrayLike<number>): number[] {
  const order = [...items.keys()].toSorted((x, y) => values[y] - values[x]);
  const mean = order.reduce((sum, at) => sum + values[at], 0) / order.length;
  let [sum, best, cut] = [0, -1, 1];
  for (let size = 1; size < order.length; size++) {
    sum += values[order[size - 1]] - mean;
    const between = sum ** 2 / (size * (order.length - size));
    if (between > best) [best, cut] = [between, size];
  }
  return order.slice(0, cut).map((at) => items[at]);
}

/**
 * The leading eigenvector of the covariance between different answers of one student, by item,
 * once the student's mean on the skill is taken out. Items that share a skill get the same sign.
 */
function contrast(
  { student, residual }: PracticeLog,
  { items, answers, place }: Subset,
): Float64Array {
  const runs: { places: Int32Array; centred: number[] }[] = [];
  for (let from = 0, to = 1; to <= answers.length; to++) {
    if (to < answers.length && student[answers[to]] === student[answers[from]]) continue;
    const own = Array.from(answers.subarray(from, to), (i) => residual[i]);
    const mean = own.reduce((sum, value) => sum + value) / own.length;
    runs.push({ places: place.subarray(from, to), centred: own.map((value) => value - mean) });
    from = to;
  }
  // Dividing by each item's own sum of squares makes the diagonal 1, which moves no eigenvector.
  const squares = new Float64Array(items.length).fill(1);
  for (const { places, centred } of runs)
    centred.forEach((value, a) => (squares[places[a]] += value ** 2));
  let vector = squares.map((_, at) => Math.sin(1 + at * at));
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = new Float64Array(items.length);
    for (const { places, centred } of runs) {
      let along = 0;
      for (let a = 0; a < places.length; a++) along += centred[a] * vector[places[a]];
      for (let a = 0; a < places.length; a++) next[places[a]] += centred[a] * along;
    }
    const length =
      Math.sqrt(next.reduce((sum, value, at) => sum + (value / squares[at]) ** 2, 0)) || 1;
    vector = next.map((value, at) => value / squares[at] / length);
  }
  return vector;
}

/** By which items' answers go together, and by which items are easier. */
export function partsByAnswers(log: PracticeLog, subset: Subset, whole: SubsetFit): number[][] {
  return [contrast(log, subset), whole.effects].map((values) => above(subset.items, values));
}
