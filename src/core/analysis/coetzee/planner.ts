/**
 * How many students a margin of error needs. A plan starts from the 1/√n law (Coetzee 2014,
 * Section 5), and grows until simulated classes, fitted as `fit` would fit them, meet its goal.
 */
import { withinBounds } from '../../inference/policy.ts';
import type { Report } from '../../runner.ts';
import { precisionOf, whyUndetermined } from './analytic.ts';
import { mostPrefixes, type Cohort, type Population } from './design.ts';
import { checkGoal, type FullGoal, type Goal } from './goal.ts';
import {
  isAsymptotic,
  marginMet,
  searchSeconds,
  searchUpwards,
  type Check,
  type Found,
  type Source,
} from './plan-search.ts';
import { createSampler } from './sampler.ts';
import { cornersOf, worstCase, type WorstCaseRequest } from './worst-case.ts';

export interface Plan {
  /** Null where no size can be shown to be enough. The warnings then say why. */
  readonly students: number | null;
  /** The standard deviation of the estimate in a large class, times √n. */
  readonly unitSd: number;
  /** What simulation found for classes of that many students, unless they are too large. */
  readonly check?: Check;
  readonly warnings: readonly string[];
}

export function noPlan(reason: string): Plan {
  return { students: null, unitSd: Infinity, warnings: [reason] };
}

export function planOf(found: Found, unitSd: number, { confidence }: FullGoal<string>): Plan {
  if (found.students === null) return noPlan(found.refusal);
  if (!found.check) {
    const caution =
      'Classes this large take too long to simulate. This plan is a size at which the analytic figure is reliable, and may be more than is needed.';
    return { ...found, unitSd, warnings: [caution] };
  }
  const { classes, low } = found.check;
  const shown = Math.floor(1e4 * low) / 100;
  const warnings =
    classes * (1 - confidence) < 4
      ? [
          `${classes.toLocaleString('en')} simulated classes cannot confirm so high a confidence. They show at least ${shown}%.`,
        ]
      : [];
  return { ...found, unitSd, warnings };
}

function sourceOf(population: Population): Source {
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
  const source = sourceOf(population);
  const unitSd = source.unitSd[goal.parameter];
  if (unitSd === Infinity) {
    return noPlan(`No sample would be enough: ${whyUndetermined(population)}.`);
  }
  if (!goal.mle && !withinBounds(population.truth)) {
    return noPlan(
      'No sample would be enough for the default fit, which keeps slip below 0.5 and guess below 1 − slip. ' +
        'Plan for maximum likelihood instead, which has no such bounds.',
    );
  }
  return planOf(searchUpwards(source, goal, report, least), unitSd, goal);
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
    const asymptotic = isAsymptotic(sourceOf(population), worst.students);
    if (asymptotic && (goal.mle || withinBounds(corner))) continue;
    const plan = planFor(population, goal, worst.students);
    if (plan.students !== worst.students) worst = { truth: corner, ...plan };
  }
  return worst;
}

/** The margin that a class of this size can count on. Absent where it cannot be simulated. */
export function classMargin(request: Cohort & Goal): number | undefined {
  return marginMet(sourceOf(request), request.students, checkGoal(request));
}

/** A guess at the seconds that a plan takes. */
export function planSeconds(request: Population & Goal): number {
  return searchSeconds(sourceOf(request), request);
}
