/**
 * The first stage of a fit with many items: the values that all items share, and the distribution of b.
 * Fitted in one stage, `a` would be too high for two reasons.
 *
 * 1. The answers fix only a × b, so every b comes nearer its prior's centre as `a` grows. A prior that
 *    is wide enough removes this bias, at no cost.
 * 2. An item with few answers explains them by its own b (Neyman & Scott 1948). Only integrating b out
 *    removes this one, and that takes about ten times as long (integrated-fit.ts).
 */
import type { Dataset } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import type { FitOptions } from '../../inference/types.ts';
import { momentsOf } from '../../math/quadrature.ts';
import { sumOf } from '../../math/vectors.ts';
import type { Report } from '../../runner.ts';
import { countUses } from '../base/pooling.ts';
import { fitIntegrated, type SharedFit } from './integrated-fit.ts';
import { itemOrder } from './item-order.ts';
import { problemOf, roughDifficulties } from './problem.ts';
import { PRIOR_OF_B, type Structure } from './structure.ts';

/** A bias of this many standard errors costs an interval under one point of its coverage. */
const HARMLESS_BIAS = 0.25;
/** An item with fewer answers counts for less in the mean and variance of b, as its own is noisy. */
const ENOUGH_ANSWERS = 50;

/** Undefined where one stage will do: both biases are harmless, or the options ask for a plain fit. */
export function fitShared(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): SharedFit | undefined {
  if (options.mle || 'a' in options.fixed || 'b' in options.fixed) return undefined;
  // Rough sizes of the biases in the score of ln a, whose sd is √(2N) for N students.
  const { students, q, correct } = data;
  const byPrior =
    sumOf(roughDifficulties(data).map((b) => Math.max(b * b, 1))) / PRIOR_OF_B.sd ** 2;
  const byOwnAnswers = (3 * students.length * q.items.length) / correct.length;
  const harmless = HARMLESS_BIAS * Math.sqrt(2 * students.length);
  if (byPrior + byOwnAnswers <= harmless) return undefined;
  const fit = byOwnAnswers > harmless ? fitIntegrated : fitUnderWidePrior;
  return fit(structure, data, options, report);
}

/** The prior's variance grows with the number of items, so that all of them bias `a` as one would. */
function fitUnderWidePrior(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): SharedFit {
  const penalty = { mean: 0, sd: PRIOR_OF_B.sd * Math.sqrt(data.q.items.length) };
  const problem = problemOf(structure, data, { b: { penalty } });
  const { estimates, warnings } = estimate(problem, options, report);
  const difficulties = estimates.filter(({ name }) => name === 'b');
  const nodes = Float64Array.from(difficulties, (b) => b.estimate);
  const { byItem } = countUses(data.q, data.item);
  const counts = Float64Array.from(byItem, (answers) => Math.min(answers, ENOUGH_ANSWERS));
  const total = sumOf(counts);
  return {
    shared: estimates.filter(({ name }) => name !== 'b'),
    ofItems: momentsOf({ nodes, weights: counts.map((count) => count / total) }),
    warnings,
    steps: itemOrder(data, structure.moves).usualStep,
    difficulties,
  };
}
