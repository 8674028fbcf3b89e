/**
 * The likelihood of the factored filter's forecasts, which stands in for the exact one where there
 * are too many patterns. The filter runs once at each node of proficiency.
 */
import type { Column, Columns, Problem } from '../../../inference/problem.ts';
import { exponentiate } from '../../../math/vectors.ts';
import { clamp } from '../../../math/clamp.ts';
import { momentsOf, NO_GRID, normalGrid, type Grid } from '../../../math/quadrature.ts';
import { offEdges } from '../../../math/underflow.ts';
import { blocksOf } from '../likelihood/blocks.ts';
import { initialMasteryOf, type InitialMastery } from '../likelihood/initial-mastery.ts';
import type { Group } from '../likelihood/groups.ts';
import type { Listeners } from '../likelihood/marginal.ts';
import { THETA_GRID } from '../base/start.ts';
import { type Structure } from '../base/structure.ts';
import { FactoredFilter } from './filter.ts';
import { stepsOf } from './steps.ts';
import { termsOf } from './terms.ts';

/** The multiplications for one factor of one term, forward and back. */
const FACTOR_COST = 25;
/** A node with less of a student's posterior than this adds nothing to a gradient. */
const NEGLIGIBLE = 1e-7;

/**
 * A fit has as many nodes as keep an evaluation within `work` factors. A coarse grid biases `a`, so
 * it has more as the root of the number of students narrows the intervals.
 */
const NODES = { least: 3, most: 9, work: 600_000, perRoot: 0.25 };
/** The gain in log-likelihood below which a search ends. It is far below the filter's own error. */
const TOLERANCE = 0.003;

/** Evenly spaced nodes with a variance of 1. */
function gridFor(factors: number, students: number): Grid {
  const wanted = Math.max(NODES.work / factors, NODES.perRoot * Math.sqrt(students));
  const count = clamp(Math.floor(wanted), NODES.least, NODES.most);
  const grid = normalGrid(count, Math.sqrt(count));
  const sd = Math.sqrt(momentsOf(grid).variance);
  return { nodes: grid.nodes.map((node) => node / sd), weights: grid.weights };
}

export function factoredLikelihood(
  structure: Structure,
  group: Group,
  { onProficiency }: Listeners = {},
): Problem {
  const { q } = group;
  const steps = stepsOf(structure, group);
  const terms = termsOf(structure, q);
  const skills = q.skills.length;
  const [stay, staySlope, tries] = [0, 1, 2].map(() => new Float64Array(skills));
  const { firstFactor } = terms;
  const factors = steps.item.reduce((sum, j) => sum + firstFactor[j + 1] - firstFactor[j], 0);
  const grid =
    structure.start !== 'trait'
      ? NO_GRID
      : onProficiency
        ? THETA_GRID
        : gridFor(factors, group.student.length);
  const filters = Array.from(
    grid.nodes,
    () => new FactoredFilter(steps, terms, { stay, staySlope, tries }),
  );
  const posterior = new Float64Array(filters.length);

  function addSequence(sequence: number, { chances, known, unknown }: InitialMastery): number {
    filters.forEach((filter, g) => {
      posterior[g] = Math.log(grid.weights[g]) + filter.forward(sequence, chances, g * skills);
    });
    const logFactor = exponentiate(posterior);
    const total = posterior.reduce((sum, weight) => sum + weight);
    filters.forEach((filter, g) => {
      const share = (posterior[g] /= total);
      if (share < NEGLIGIBLE) return;
      filter.backward(sequence, share);
      for (const k of steps.skillsMet[sequence]) {
        // The derivative by a chance's log-odds is its expected count less its prior one.
        const at = g * skills + k;
        known[at] += share * chances[at] + filter.oddsSlope[k];
        unknown[at] += share * (1 - chances[at]) - filter.oddsSlope[k];
      }
    });
    onProficiency?.(group.student[sequence], posterior);
    return logFactor + Math.log(total);
  }

  function logLikelihood(columns: Columns<string>): number {
    const learn: Column | undefined = columns.learn;
    const initial = initialMasteryOf(structure, columns, grid);
    initial.refresh();
    terms.refresh(columns);
    learn?.value.forEach((rate, k) => {
      stay[k] = offEdges(1 - rate);
      staySlope[k] = tries[k] = 0;
    });

    const total = group.student.reduce(
      (sum, _, sequence) => sum + addSequence(sequence, initial),
      0,
    );

    initial.differentiate();
    terms.differentiate(columns);
    learn?.value.forEach((rate, k) => {
      learn.gradient[k] = -staySlope[k] / stay[k];
      learn.curvature[k] = tries[k] / (offEdges(rate) * stay[k]);
    });
    return total;
  }

  const cost = FACTOR_COST * factors * filters.length;
  return { blocks: blocksOf(structure, [group]).blocks, cost, tolerance: TOLERANCE, logLikelihood };
}
