/**
 * Priors that draw each skill's value towards the rest, as firmly as the answers show
 * them to be alike (empirical Bayes). Under a fixed light prior, a value with few answers fits
 * their noise.
 */
import type { Design } from '../data/dataset.ts';
import { estimate } from '../estimation/estimate.ts';
import {
  createColumn,
  logLikelihoodAt,
  type Block,
  type Column,
  type Problem,
} from '../estimation/problem.ts';
import { sumOf } from '../estimation/vectors.ts';
import { clamp } from '../math/clamp.ts';
import type { FitOptions } from './model.ts';
import { SHARED, toParameters } from './parameters.ts';

/** Limits on the sd, beside the usual one. However alike the others are, a value can still differ. */
const SHARE = { least: 0.2, most: 2 };
/** The shared values only centre a prior, so this gain in log-likelihood is near enough. */
const TOLERANCE = 1e-3;

/**
 * Fits the model with one value for each of the named blocks, and centres their priors there. It
 * costs one small fit, and changes nothing under `mle`.
 *
 * @param usualSd By block, the sd that is expected before any answer is seen. Each must be unbounded.
 */
export function withPooledPriors(
  problem: Problem,
  design: Design,
  usualSd: Readonly<Record<string, number>>,
  options: FitOptions,
): Problem {
  const entries = Object.entries(problem.blocks);
  const pooled = entries.filter(
    ([name, { keys }]) => name in usualSd && !(name in options.fixed) && keys.length > 1,
  );
  if (options.mle || pooled.length === 0) return problem;
  const own = Object.fromEntries(
    pooled.map(([name, { keys }]) => [name, createColumn(keys.length)]),
  );
  const shared: Problem = {
    blocks: {
      ...problem.blocks,
      ...Object.fromEntries(
        pooled.map(([name, block]) => [name, { ...block, keys: [SHARED], start: 0 }]),
      ),
    },
    cost: problem.cost,
    tolerance: TOLERANCE,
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
  const { estimates } = estimate(shared, { ...options, intervals: false });
  logLikelihoodAt(shared, design, toParameters(estimates));
  const blocks = pooled.map(
    ([name, block]) => [name, centred(block, own[name], usualSd[name])] as const,
  );
  return { ...problem, blocks: { ...problem.blocks, ...Object.fromEntries(blocks) } };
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
