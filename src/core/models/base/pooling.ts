/**
 * Priors that draw each skill's or item's value towards a fit in which all share one. Under a fixed
 * light prior, a value with few answers fits their noise. Under `mle` nothing is changed.
 */
import type { QMatrix } from '../../data/qmatrix.ts';
import { createObjective } from '../../inference/objective.ts';
import { borrowedAnswers } from '../../inference/policy.ts';
import {
  createColumn,
  type Block,
  type Column,
  type Columns,
  type Problem,
} from '../../inference/problem.ts';
import { search } from '../../inference/search.ts';
import { sumOf } from '../../math/vectors.ts';
import { clamp } from '../../math/clamp.ts';
import type { FitOptions } from '../../inference/types.ts';
import { SHARED, type ParameterSpec } from '../../inference/parameters.ts';

/** Limits on the sd, beside the usual one. However alike the others are, a value can still differ. */
const SHARE = { least: 0.2, most: 2 };
/** The shared values only centre a prior, so this gain in log-likelihood is near enough. */
const TOLERANCE = 1e-2;

/**
 * Empirical Bayes: normal priors that are as firm as the answers show the values to be alike.
 *
 * @param usualSd By block, the sd that is expected before any answer is seen. Each must be unbounded.
 */
export function withPooledPriors(
  problem: Problem,
  usualSd: Readonly<Record<string, number>>,
  options: FitOptions,
): Problem {
  return aboutSharedFit(problem, Object.keys(usualSd), options, (block, shared, name) =>
    centred(block, shared, usualSd[name]),
  );
}

/** The policy's borrowing, for the blocks where `answersOf` gives each value's number of answers. */
export function withBorrowing(
  problem: Problem,
  answersOf: (block: Block) => readonly number[] | undefined,
  options: FitOptions,
): Problem {
  const borrowedBy = (block: Block): number[] => answersOf(block)?.map(borrowedAnswers) ?? [];
  const names = Object.keys(problem.blocks).filter((name) =>
    borrowedBy(problem.blocks[name]).some((answers) => answers > 0),
  );
  return aboutSharedFit(problem, names, options, (block, { value }) => ({
    ...block,
    borrowed: { from: value[0], answers: borrowedBy(block) },
  }));
}

/** The start and the prior that a spec states. A normal or lognormal prior is a normal on the working scale. */
export function statedIn({ start, prior }: ParameterSpec): Pick<Block, 'start' | 'penalty'> {
  if (!prior || prior.family === 'uniform') return { start };
  const [x, y] = prior.values;
  const beta = prior.family === 'beta';
  return { start, penalty: beta ? { successes: x - 1, failures: y - 1 } : { mean: x, sd: y } };
}

/** How many of some answers go to each item, and how many need each skill. */
export function countUses(
  q: QMatrix,
  items: Iterable<number>,
): Record<'byItem' | 'bySkill', number[]> {
  const [byItem, bySkill] = [q.items.map(() => 0), q.skills.map(() => 0)];
  for (const item of items) byItem[item]++;
  q.skillsOf.forEach((skills, item) => skills.forEach((k) => (bySkill[k] += byItem[item])));
  return { byItem, bySkill };
}

/** The problem with one value for each named block, and the full columns that an evaluation fills. */
export function withSharedValues(
  problem: Problem,
  names: readonly string[],
): { shared: Problem; own: Columns<string> } {
  const own = Object.fromEntries(
    names.map((name) => [name, createColumn(problem.blocks[name].keys.length)]),
  );
  const shared: Problem = {
    blocks: remade(problem, names, ({ spec, penalty, start, parts }) => ({
      spec,
      penalty,
      keys: [SHARED],
      start: typeof start === 'number' ? start : undefined,
      parts: parts && [[]],
    })),
    cost: problem.cost,
    tolerance: problem.tolerance,
    newton: problem.newton,
    logLikelihood(columns) {
      for (const [name, { value, gradient, curvature }] of Object.entries(own)) {
        value.fill(columns[name].value[0]);
        gradient.fill(0);
        curvature.fill(0);
      }
      const total = problem.logLikelihood(joined(columns));
      for (const [name, { gradient, curvature }] of Object.entries(own)) {
        columns[name].gradient[0] = sumOf(gradient);
        columns[name].curvature[0] = sumOf(curvature);
      }
      return total;
    },
  };
  // A likelihood may bind its tables to the columns, so the same ones go to it each time.
  let last: readonly [given: Columns<string>, all: Columns<string>] | undefined;
  const joined = (given: Columns<string>): Columns<string> =>
    (last = last?.[0] === given ? last : [given, { ...given, ...own }])[1];
  return { shared, own };
}

function remade(
  { blocks }: Problem,
  names: readonly string[],
  remake: (block: Block, name: string) => Block,
): Problem['blocks'] {
  return {
    ...blocks,
    ...Object.fromEntries(names.map((name) => [name, remake(blocks[name], name)])),
  };
}

/** Fits one value for each named block, and has `change` remake it from its column at that fit. */
function aboutSharedFit(
  problem: Problem,
  names: readonly string[],
  options: FitOptions,
  change: (block: Block, shared: Column, name: string) => Block,
): Problem {
  const pooled = names.filter(
    (name) => !(name in options.fixed) && problem.blocks[name]?.keys.length > 1,
  );
  if (options.mle || pooled.length === 0) return problem;
  const { shared, own } = withSharedValues(problem, pooled);
  const rough = { ...shared, tolerance: Math.max(TOLERANCE, problem.tolerance ?? 0) };
  const objective = createObjective(rough, options);
  // The last evaluation leaves the columns at the best point.
  objective.at(search(rough, objective, options, () => {}).point.x);
  const blocks = remade(problem, pooled, (block, name) => change(block, own[name], name));
  return { ...problem, blocks };
}

/** The variance is DerSimonian & Laird's, from the scores, with `usualSd` as one more value's. */
function centred(block: Block, { value, gradient, curvature }: Column, usualSd: number): Block {
  const information = sumOf(curvature);
  const degrees = Math.max(curvature.filter((own) => own > 0).length - 1, 0);
  const chiSquare =
    sumOf(gradient.map((score, i) => (curvature[i] > 0 ? score ** 2 / curvature[i] : 0))) -
    sumOf(gradient) ** 2 / information;
  const weight = information - sumOf(curvature.map((own) => own * own)) / information;
  const found = degrees > 0 && chiSquare > degrees ? (chiSquare - degrees) / weight : 0;
  const sd = Math.sqrt((degrees * found + usualSd ** 2) / (degrees + 1));
  return {
    ...block,
    start: value[0],
    penalty: { mean: value[0], sd: clamp(sd, SHARE.least * usualSd, SHARE.most * usualSd) },
  };
}
