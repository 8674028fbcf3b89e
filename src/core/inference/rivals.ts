/**
 * Crossing one local maximum with another. A maximum can be the better one for one skill and the
 * worse for the next, so each set of values in which they differ is tried on its own.
 */
import type { Objective, Point } from './objective.ts';
import { INTERVAL_DROP } from './policy.ts';

/** Working values that differ by less than this belong to one explanation. */
const DISTINCT = 1;
/** Each set costs an evaluation, so only those with the largest differences are tried. */
const MOST_SETS = 40;

/** The values of each cluster of parts in which two points differ. Parts that share a value cluster. */
function differences({ segments }: Objective, one: Point, other: Point): number[][] {
  const partsOf = segments.flatMap(({ block }) => block.parts ?? block.keys.map(() => [0]));
  const all = [...one.x.keys()];
  const apart = (i: number): number => Math.abs(one.x[i] - other.x[i]);
  const moved = all.filter((i) => apart(i) > DISTINCT && partsOf[i].length > 0);
  let clusters: Set<number>[] = [];
  for (const i of moved.toSorted((x, y) => apart(y) - apart(x))) {
    const touched = clusters.filter((cluster) => partsOf[i].some((part) => cluster.has(part)));
    if (touched.length === 0 && clusters.length === MOST_SETS) continue;
    const joined = new Set([...partsOf[i], ...touched.flatMap((cluster) => [...cluster])]);
    clusters = [...clusters.filter((cluster) => !touched.includes(cluster)), joined];
  }
  return clusters.map((cluster) => all.filter((i) => partsOf[i].some((part) => cluster.has(part))));
}

function crossed(objective: Objective, base: Point, other: Point, set: readonly number[]): Point {
  const x = base.x.slice();
  for (const i of set) x[i] = other.x[i];
  return objective.at(x);
}

/** `best`, with each of the differences that improve it. */
export function recombine(objective: Objective, best: Point, other: Point): Point {
  return differences(objective, best, other).reduce((soFar, set) => {
    const mixed = crossed(objective, soFar, other, set);
    return mixed.value > soFar.value ? mixed : soFar;
  }, best);
}

/** Second explanations: `best` with each of the differences that fit the answers about as well. */
export function rivalsOf(objective: Objective, best: Point, other: Point): Point[] {
  return differences(objective, best, other)
    .map((set) => crossed(objective, best, other, set))
    .filter(({ value }) => value > best.value - INTERVAL_DROP);
}
