/**
 * The variance of each working value: the diagonal of the inverse information. The first of these
 * routes that the fit can afford is taken.
 *
 * 1. Exactly, by eliminating values that only a few shared ones link (elimination.ts).
 * 2. Exactly, by inverting the whole matrix (covariance.ts).
 * 3. Roughly, from its diagonal blocks and the trade-offs between them (trade-offs.ts).
 */
import { covarianceBlocks, withinBlocks, type Uncertainty } from './covariance.ts';
import { byElimination } from './elimination.ts';
import { informationAt } from './information.ts';
import { gather, isPinned, type Objective, type Point, type Segment } from './objective.ts';
import type { Problem } from './problem.ts';
import { addTradeOffs } from './trade-offs.ts';

/** The full matrix takes one evaluation for each value, and past 100 values must fit a budget. */
const ALWAYS_FULL = 100;
const MAX_FULL = 600;
const FULL_BUDGET = 3e9;
/** More is spent where the model supplies the matrix, or where the cheaper way has fallen short. */
const MAX_INVERTED = 1200;
const LAST_BUDGET = 2e10;
/** Groups in one batch disturb each other's blocks, which loosely linked clusters hardly do. */
const BATCHES = { kind: 8, clusters: 2 };
const NO_INFORMATION = 1e-5;

export function uncertainty(objective: Objective, point: Point, problem: Problem): Uncertainty {
  const size = point.x.length;
  const work = size * problem.cost;
  const own = placesOf(objective, ({ block }) => block.unlinked === true);
  const shared = placesOf(objective, ({ block }) => !block.unlinked);
  // Elimination takes an evaluation for each shared value, and inversion the cube of the size.
  const eliminates =
    own.length > 0 && shared.length <= ALWAYS_FULL && shared.length * problem.cost < size ** 3;
  if (eliminates && !shared.some((i) => isPinned(objective, point, i))) {
    return byElimination(informationAt(objective, point), own, shared);
  }
  const exact = size <= MAX_INVERTED ? problem.information : undefined;
  const information = informationAt(objective, point, exact);
  const inFull = (): Uncertainty => {
    const [whole] = covarianceBlocks(information, [informed(point)]);
    return { ...withinBlocks([whole], information), whole };
  };
  if (exact || size <= ALWAYS_FULL || (size <= MAX_FULL && work <= FULL_BUDGET)) return inFull();
  const blocks = [...groupsByKind(objective)].flatMap(([kind, groups]) =>
    covarianceBlocks(information, [...groups.values()], kind ? BATCHES.kind : BATCHES.clusters),
  );
  // A few skills count for as much as thousands of students.
  const importance = gather(objective.segments, ({ block }) => 1 / block.keys.length);
  const modelWide = placesOf(objective, ({ block }) => block.spec.per === 'model');
  const found = addTradeOffs(information, blocks, importance, modelWide);
  return found.rough && size <= MAX_INVERTED && work <= LAST_BUDGET ? inFull() : found;
}

function placesOf({ segments }: Objective, wanted: (segment: Segment) => boolean): number[] {
  return segments
    .filter(wanted)
    .flatMap(({ block, offset }) => block.keys.map((_, i) => offset + i));
}

/** Leaves out values that even complete data would say nothing about, such as an empty class's. */
function informed({ curvature, gradient }: Point): number[] {
  const all = Array.from(curvature.keys());
  if (curvature.every((hint) => hint === 0)) return all;
  return all.filter((i) => curvature[i] + Math.abs(gradient[i]) > NO_INFORMATION);
}

/** For skills, items, students and so on, each one's working values. Clusters have no kind. */
type Kinds = Map<string | undefined, Map<string | number, number[]>>;

function groupsByKind({ segments }: Objective): Kinds {
  const kinds: Kinds = new Map();
  for (const { block, offset } of segments) {
    block.keys.forEach((key, i) => {
      const cluster = block.clusters?.[i];
      const kind = cluster === undefined ? block.spec.per : undefined;
      const groups = kinds.get(kind) ?? new Map<string | number, number[]>();
      groups.set(cluster ?? key, [...(groups.get(cluster ?? key) ?? []), offset + i]);
      kinds.set(kind, groups);
    });
  }
  return kinds;
}
