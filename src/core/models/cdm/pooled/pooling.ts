/**
 * A prior that draws HO-DINA's values towards one another. On the log-odds scale, an item's ease is
 * the midpoint of its two chances of a right answer, and its contrast is half their distance.
 */
import { mean, sum } from 'simple-statistics';
import type { Dataset } from '../../../data/dataset.ts';
import { analyseItems, firstTries, type ItemSummary } from '../../../data/item-analysis.ts';
import type { Block, Column, Columns, Problem } from '../../../inference/problem.ts';
import { logit } from '../../../math/logistic.ts';
import { offEdges } from '../../../math/underflow.ts';
import { nestedNormal, type NestedNormal } from './nested-normal.ts';

/** A contrast of 1.5 at an ease of 0 is a guess and a slip of 0.18. */
const CONTRAST = { mean: 1.5, overall: 0.5, between: 0.25 };
const CONTRAST_WITHIN = { usual: 0.35, suspect: 1.5 };
/** Skills share one mean ease, so that a skill with few right answers is taken to be little known. */
const EASE = { mean: 0, overall: 0.2, between: 0 };
/** That is what tests are like. Where students repeat items, the data are no test, and say where ease lies. */
const EASE_OF_PRACTICE = { ...EASE, overall: 1 };
const LOG_DISCRIMINATION = { mean: -0.5, overall: 0.5, between: 0 };
const LOG_DISCRIMINATION_WITHIN = 0.25;

/** The blocks' own priors. Those of pooled values are flat, to leave the work to `logPrior`. */
const FLAT = { mean: 0, sd: 30, population: true };
const BLOCKS: Readonly<Record<string, Pick<Block, 'start' | 'penalty'>>> = {
  a: { start: 1, penalty: FLAT },
  b: { start: 0, penalty: { mean: 0, sd: 0.8, population: true } },
  guess: { start: 0.2, penalty: FLAT },
  slip: { start: 0.2, penalty: FLAT },
};

/** The variance of ease: before any item is seen, how many items that is worth, and its least. */
const EASE_VARIANCE = { usual: 0.2, items: 3, least: 0.06 };
/** A class that is half masters shows about two thirds of a difference in ease. */
const ATTENUATION = 0.67;
/** The share of binomial variance that is left where the same students answer every item. */
const UNSHARED_NOISE = 0.65;

/** The sd of ease, by the method of moments, from the spread of the shares right within each skill. */
function easeWithin(items: readonly ItemSummary[], groupOf: readonly number[]): number {
  let [excess, freedom] = [EASE_VARIANCE.usual * EASE_VARIANCE.items, EASE_VARIANCE.items];
  for (const group of new Set(groupOf)) {
    const own = items.filter(({ answers }, j) => groupOf[j] === group && answers > 0);
    if (own.length < 2) continue;
    const odds = own.map(({ right, answers }) => logit((right + 0.5) / (answers + 1)));
    const noise = own.map(({ right, answers }) => 1 / (right + 0.5) + 1 / (answers - right + 0.5));
    const centre = mean(odds);
    const squares = sum(odds.map((value) => (value - centre) ** 2));
    excess += (squares - UNSHARED_NOISE * mean(noise) * (own.length - 1)) / ATTENUATION ** 2;
    freedom += own.length - 1;
  }
  return Math.sqrt(Math.max(excess / freedom, EASE_VARIANCE.least));
}

/** Adds derivatives by a transform of a value, whose inverse has the given slope there. */
function addTo(column: Column, i: number, slope: number, first: number, second: number): void {
  column.gradient[i] += first / slope;
  column.curvature[i] += second / slope ** 2;
}

/** The same problem, with the prior's log density added to its log-likelihood. */
export function pool(problem: Problem, data: Dataset): Problem {
  const indexOf = new Map(data.q.items.map((item, j) => [item, j]));
  const order = problem.blocks.guess.keys.map((item) => indexOf.get(item) ?? 0);
  const analysed = analyseItems(data);
  const items = order.map((j) => analysed[j]);
  const sets = order.map((j) => data.q.skillsOf[j].join());
  const groupOf = sets.map((set) => sets.indexOf(set));
  const repeats = firstTries(data).flat().length < data.item.length;
  const easeSd = easeWithin(items, groupOf);
  const ease: NestedNormal = {
    ...(repeats ? EASE_OF_PRACTICE : EASE),
    groupOf,
    within: items.map(() => easeSd),
  };
  const contrast: NestedNormal = {
    ...CONTRAST,
    groupOf,
    within: items.map(({ suspectKey }) => CONTRAST_WITHIN[suspectKey ? 'suspect' : 'usual']),
  };
  const discrimination: NestedNormal = {
    ...LOG_DISCRIMINATION,
    groupOf: problem.blocks.a.keys.map(() => 0),
    within: problem.blocks.a.keys.map(() => LOG_DISCRIMINATION_WITHIN),
  };

  function logPrior({ a, guess, slip }: Columns<string>): number {
    const [guesses, slips] = [guess, slip].map(({ value }) =>
      Array.from(value, (p) => logit(offEdges(p))),
    );
    const byEase = nestedNormal(
      ease,
      guesses.map((odds, j) => (odds - slips[j]) / 2),
    );
    const byContrast = nestedNormal(
      contrast,
      guesses.map((odds, j) => -(odds + slips[j]) / 2),
    );
    items.forEach((_, j) => {
      const curvature = (easeSd ** -2 + contrast.within[j] ** -2) / 4;
      const [e, c] = [byEase.gradient[j] / 2, byContrast.gradient[j] / 2];
      addTo(guess, j, guess.value[j] * (1 - guess.value[j]), e - c, curvature);
      addTo(slip, j, slip.value[j] * (1 - slip.value[j]), -e - c, curvature);
    });
    const bySlope = nestedNormal(
      discrimination,
      Array.from(a.value, (value) => Math.log(Math.max(value, offEdges(0)))),
    );
    bySlope.gradient.forEach((slope, k) =>
      addTo(a, k, a.value[k], slope, LOG_DISCRIMINATION_WITHIN ** -2),
    );
    return byEase.logDensity + byContrast.logDensity + bySlope.logDensity;
  }

  return {
    ...problem,
    blocks: Object.fromEntries(
      Object.entries(problem.blocks).map(([name, block]) => [name, { ...block, ...BLOCKS[name] }]),
    ),
    logLikelihood: (columns) => problem.logLikelihood(columns) + logPrior(columns),
    multimodal: false,
  };
}
