/** Plans for plain KT on one skill, from its true values or from ranges of them. */
import { withinBounds } from '../../inference/policy.ts';
import type { Report } from '../../runner.ts';
import { precisionOf, whyUndetermined } from '../coetzee/analytic.ts';
import { mostPrefixes, STUDENTS_RULE, type Cohort, type Population } from '../coetzee/design.ts';
import { createSampler } from '../coetzee/sampler.ts';
import { checkGoal, noPlan, studentsFor, type FullGoal, type Goal, type Plan } from './goal.ts';
import {
  classesFor,
  lawFrom,
  marginMet,
  planFromTrees,
  searchSeconds,
  type Trees,
} from './tree-classes.ts';
import { cornersOf, worstCase, type WorstCaseRequest } from './worst-case.ts';

function treesOf(population: Population): Trees {
  const { unitSd } = precisionOf(population);
  const { truth, steps } = population;
  return {
    truth,
    unitSd,
    followsModel: true,
    sampler(students) {
      const sample = createSampler({ ...population, students });
      return (random) => ({ tree: sample(random), truth });
    },
    prefixes: (students) => mostPrefixes({ students, steps }),
  };
}

/** A plan for at least `least` students. */
function planFor(population: Population, goal: FullGoal, least: number, report?: Report): Plan {
  const trees = treesOf(population);
  if (trees.unitSd[goal.parameter] === Infinity) {
    return noPlan(`No sample would be enough: ${whyUndetermined(population)}.`);
  }
  if (!goal.mle && !withinBounds(population.truth)) {
    return noPlan(
      'No sample would be enough for the default fit, which keeps slip below 0.5 and guess below 1 − slip. ' +
        'Plan for maximum likelihood instead, which has no such bounds.',
    );
  }
  return planFromTrees(trees, goal, report, least);
}

/** Takes about a second, and longer for long sequences or weak data. */
export function planStudents(request: Population & Goal, report?: Report): Plan {
  return planFor(request, checkGoal(request), 1, report);
}

/**
 * The plan for the values within the ranges that need most students: those with the largest
 * analytic error, or else a corner of the ranges at which simulation finds that plan too small.
 */
export function planForRanges(
  request: WorstCaseRequest & Goal,
  report?: Report,
): Plan & Pick<Population, 'truth'> {
  const goal = checkGoal(request);
  const truth = worstCase(request);
  let worst = { truth, ...planFor({ ...request, truth }, goal, 1, report) };
  for (const corner of cornersOf(request, truth)) {
    if (worst.students === null) break;
    const population = { ...request, truth: corner };
    const lawHolds = worst.students >= lawFrom(treesOf(population));
    if (lawHolds && (goal.mle || withinBounds(corner))) continue;
    const plan = planFor(population, goal, worst.students);
    if (plan.students !== worst.students) worst = { truth: corner, ...plan };
  }
  return worst;
}

/** The margin that a class of this size can count on. Absent where it cannot be simulated. */
export function classMargin(request: Cohort & Goal): number | undefined {
  return marginMet(treesOf(request), request.students, checkGoal(request));
}

/** A guess at the seconds that a plan takes. */
export function planSeconds(request: Population & Goal): number {
  const trees = treesOf(request);
  const students = studentsFor(trees.unitSd[request.parameter], request);
  const planned = students <= STUDENTS_RULE.max && classesFor(trees, students);
  return planned ? searchSeconds(trees.prefixes(planned.size), students >= lawFrom(trees)) : 0;
}
