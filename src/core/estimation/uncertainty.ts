/** The variance of each working value, from the curvature at the optimum. */
import { randomNormal } from 'd3-random';
import { createRandom } from '../math/random.ts';
import { covarianceBlocks, timesBlocks, type CovarianceBlock } from './covariance.ts';
import { informationAt, type Information } from './information.ts';
import type { Objective, Point } from './objective.ts';
import type { Problem } from './problem.ts';
import { addScaled, dot } from './vectors.ts';

export interface Uncertainty {
  readonly variance: Float64Array;
  /** The part of each variance that comes from the priors: nearly all where the data say nothing. */
  readonly fromPrior: Float64Array;
  /** Set where the search for trade-offs ran out of steps, so that some variances may be too small. */
  readonly rough?: boolean;
}

/** The full matrix takes one evaluation for each value, and past 100 values must fit a budget. */
const ALWAYS_FULL = 100;
const MAX_FULL = 600;
const FULL_BUDGET = 3e9;
/** More is spent where the model supplies the matrix, or where the cheaper way has fallen short. */
const MAX_INVERTED = 1200;
const LAST_BUDGET = 2e10;
const NO_INFORMATION = 1e-5;

export function uncertainty(objective: Objective, point: Point, problem: Problem): Uncertainty {
  const size = point.x.length;
  const work = size * problem.cost;
  const exact = size <= MAX_INVERTED ? problem.information : undefined;
  const information = informationAt(objective, point, exact);
  const inFull = (): Uncertainty =>
    withinBlocks(covarianceBlocks(information, [informed(point)]), information);
  if (exact || size <= ALWAYS_FULL || (size <= MAX_FULL && work <= FULL_BUDGET)) return inFull();
  const blocks = groupsByKind(objective).flatMap((groups) => covarianceBlocks(information, groups));
  const found = addTradeOffs(information, blocks, withinBlocks(blocks, information));
  return found.rough && size <= MAX_INVERTED && work <= LAST_BUDGET ? inFull() : found;
}

/** Leaves out values that even complete data would say nothing about, such as an empty class's. */
function informed({ curvature, gradient }: Point): number[] {
  const all = Array.from(curvature.keys());
  if (curvature.every((hint) => hint === 0)) return all;
  return all.filter((i) => curvature[i] + Math.abs(gradient[i]) > NO_INFORMATION);
}

/** A value in no block keeps its prior's variance. */
function withinBlocks(blocks: readonly CovarianceBlock[], information: Information): Uncertainty {
  const variance = information.prior.map((precision) => 1 / precision);
  const fromPrior = variance.slice();
  for (const { members, covariance, prior } of blocks) {
    members.forEach((at, i) => {
      const row = covariance.subarray(i * members.length, (i + 1) * members.length);
      variance[at] = row[i];
      fromPrior[at] = row.reduce((sum, c, j) => sum + c * c * prior[j], 0);
    });
  }
  return { variance, fromPrior };
}

/** For skills, items, students and so on, the working values that belong to each one. */
function groupsByKind({ segments }: Objective): number[][][] {
  const kinds = new Map<string, Map<string, number[]>>();
  for (const { block, offset } of segments) {
    const groups = kinds.get(block.spec.per) ?? new Map<string, number[]>();
    block.keys.forEach((key, i) => groups.set(key, [...(groups.get(key) ?? []), offset + i]));
    kinds.set(block.spec.per, groups);
  }
  return [...kinds.values()].map((groups) => [...groups.values()]);
}

const PROBES = 6;
const MAX_DIRECTIONS = 90;
/** A probe ends when its residual's squared length has fallen to this share. */
const SOLVED = 1e-4;

/**
 * Widens the blocks' variances for trade-offs between blocks, such as a shift of all difficulties
 * against all proficiencies. Conjugate gradients solve H u = √prior × z for random normal z. Each
 * direction that they take updates the variances as in BFGS, and the mean of u² estimates the
 * priors' part, which shows up flat directions however many there are.
 */
function addTradeOffs(
  information: Information,
  blocks: readonly CovarianceBlock[],
  within: Uncertainty,
): Uncertainty {
  const { prior, pinned } = information;
  let rough = false;
  const variance = within.variance.slice();
  const probed = new Float64Array(prior.length);
  const taken: { direction: Float64Array; image: Float64Array }[] = [];
  const conjugate = (vector: Float64Array): Float64Array => {
    const result = timesBlocks(blocks, vector);
    for (const { direction, image } of taken) addScaled(result, -dot(image, result), direction);
    return result;
  };
  const take = (way: Float64Array): (typeof taken)[number] => {
    const product = information.times(way).map((value, i) => (pinned[i] ? 0 : value));
    const priorPart = way.map((value, i) => value * prior[i]);
    const shortfall = Math.max(0.5 - dot(way, product) / dot(way, priorPart), 0);
    addScaled(product, shortfall, priorPart);
    const length = Math.sqrt(dot(way, product));
    const [direction, image] = [way, product].map((vector) => vector.map((v) => v / length));
    const before = conjugate(image);
    const gain = 1 + dot(image, before);
    direction.forEach((value, i) => (variance[i] += value * (gain * value - 2 * before[i])));
    taken.push({ direction, image });
    return { direction, image };
  };

  const normal = randomNormal.source(createRandom(0))();
  for (let probe = 1; probe <= PROBES; probe++) {
    const residual = prior.map((precision, i) => (pinned[i] ? 0 : Math.sqrt(precision) * normal()));
    const solution = new Float64Array(prior.length);
    const follow = ({ direction, image }: (typeof taken)[number]): void => {
      const distance = dot(direction, residual);
      addScaled(solution, distance, direction);
      addScaled(residual, -distance, image);
    };
    const goal = SOLVED * dot(residual, timesBlocks(blocks, residual));
    taken.forEach(follow);
    while (taken.length < (MAX_DIRECTIONS * probe) / PROBES) {
      const way = conjugate(residual);
      if (!(dot(way, residual) > goal)) break;
      follow(take(way));
    }
    rough = taken.length >= MAX_DIRECTIONS;
    solution.forEach((value, i) => (probed[i] += (value * value) / PROBES));
  }
  const fromPrior = probed.map((value, i) => Math.max(value, within.fromPrior[i]));
  return {
    rough,
    fromPrior,
    variance: variance.map((value, i) =>
      Math.max(value, within.variance[i] - within.fromPrior[i] + fromPrior[i]),
    ),
  };
}
