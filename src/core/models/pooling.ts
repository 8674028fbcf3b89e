/**
 * Priors that draw each skill's or item's value towards a fit in which all share one. Under a fixed
 * light prior, a value with few answers fits their noise. Under `mle` nothing is changed.
 */
import type { QMatrix } from '../data/qmatrix.ts';
import { createObjective } from '../inference/objective.ts';
import { borrowedAnswers } from '../inference/policy.ts';
import { createColumn, type Block, type Column, type Problem } from '../inference/problem.ts';
import { search } from '../inference/search.ts';
import { sumOf } from '../math/vectors.ts';
import { clamp } from '../math/clamp.ts';
import type { FitOptions } from '../inference/types.ts';
import { SHARED } from '../inference/parameters.ts';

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

/** Fits one value for each named block, and has `change` remake it from its column at that fit. */
function aboutSharedFit(
  problem: Problem,
  names: readonly string[],
  options: FitOptions,
  change: (block: Block, shared: Column, name: string) => Block,
): Problem {
  const pooled = Object.entries(problem.blocks).filter(
    ([name, { keys }]) => names.includes(name) && !(name in options.fixed) && keys.length > 1,
  );
  if (options.mle || pooled.length === 0) return problem;
  const remade = (remake: (block: Block, name: string) => Block): Problem['blocks'] => ({
    ...problem.blocks,
    ...Object.fromEntries(pooled.map(([name, block]) => [name, remake(block, name)])),
  });
  const own = Object.fromEntries(
    pooled.map(([name, { keys }]) => [name, createColumn(keys.length)]),
  );
  const shared: Problem = {
    blocks: remade(({ spec, penalty, start }) => ({
      spec,
      penalty,
      keys: [SHARED],
      start: typeof start === 'number' ? start : undefined,
    })),
    cost: problem.cost,
    tolerance: Math.max(TOLERANCE, problem.tolerance ?? 0),
    logLikelihood(columns) {
      for (const [name, { value, gradient, curvature }] of Object.entries(own)) {
        value.fill(columns[name].value[0]);
        gradient.fill(0);
        curvature.fill(0);
      }
      const total = problem.logLikelihood({ ...columns, ...own });
      for (const [name, { gradient, curvature }] of Object.entries(own)) {
        columns[name].gradient[0] = sumOf(gradient);
        columns[name].curvature[0] = sumOf(curvature);
      }
      return total;
    },
  };
  const objective = createObjective(shared, options);
  // The last evaluation leaves the columns at the best point.
  objective.at(search(shared, objective, options, () => {}).point.x);
  return { ...problem, blocks: remade((block, name) => change(block, own[name], name)) };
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
    penalty: { mean: value[0], sd: clamp(sd, SHARE.least * usualSd, SHARE.most * usualSd) },
  };
}
