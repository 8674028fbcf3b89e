/**
 * The search for a class size, in any model. It starts from the 1/√n law (Coetzee 2014, Section 5),
 * and grows until enough simulated classes are fitted within the margin.
 */
import type { Report } from '../../runner.ts';
import { reliableFrom, type Uncertain } from '../coetzee/analytic.ts';
import { STUDENTS_RULE } from '../coetzee/design.ts';
import { checkOf, clearMean, isSettled, shareTogether, sizeNeeded } from './check.ts';
import type { Errors, Standard } from './check.ts';
import { noPlan, studentsFor, TOO_MANY, type Check, type FullGoal, type Plan } from './goal.ts';

/** What a model supplies to the search. */
export interface Source {
  /** The values that must meet the goal, the least certain first. */
  readonly values: readonly { label: string; unitSd: number; span: number }[];
  /** From this class size the law is reliable, so its plan stands unless the classes refute it. */
  readonly lawFrom: number;
  /** Below it, the share within the margin must pass the confidence by this many standard errors. */
  readonly z: number;
  /** Errors are scaled by 1/√n up to this ratio of sizes. Past it, the larger class is simulated. */
  readonly near: number;
  /** Set where fits may settle away from the truth, however large the class. */
  readonly mayBeBiased?: boolean;
  /** The classes that check a plan: of its size, or smaller ones. Undefined if none will do. */
  readonly classesFor: (students: number) => { size: number; classes: number } | undefined;
}

/** The classes from number `from` up to `to`. */
export interface Batch {
  readonly students: number;
  readonly from: number;
  readonly to: number;
  readonly report?: Report;
}

/**
 * Work that yields each batch that it needs, and is resumed with its errors, by class and then by
 * value. So the caller decides whether classes are fitted on the spot or on workers.
 */
type Simulating<Result> = Generator<Batch, Result, number[][]>;

export interface Found {
  readonly plan: Plan;
  /** The place among the values of the one that decides the plan. */
  readonly decisive: number;
  /** Where there are several values: the share of the classes that had all within the margin. */
  readonly allAtOnce?: number;
}

/** Classes are simulated so many at a time, while the outcome is in doubt. */
export const BATCH = 100;
const MOST_GROWTH = 3;
/** A bias is looked for again in larger classes, if they put the sd within this share of the range. */
const SECOND_LOOK = { classes: 15, times: 8, sd: 0.03 };

/** The law is taken to be reliable from ten times the size at which all estimates are near normal. */
export function lawReliableFrom(values: readonly Uncertain[]): number {
  return 10 * Math.max(...values.map(reliableFrom)) || Infinity;
}

/** A plan for at least `least` students. */
export function* searchSize(
  source: Source,
  goal: FullGoal<string>,
  report: Report = () => {},
  least = 1,
): Simulating<Found> {
  const { values, near } = source;
  let students = Math.max(least, studentsFor(values[0].unitSd, goal));
  // Among many values some fall short by chance, so at first only the least certain is watched.
  const watched = new Set(students < source.lawFrom ? [0] : []);
  const standard = { ...goal, z: source.z, watched };
  let failed = 0;
  let passed: { students: number; found: Found } | undefined;
  for (let round = 0; students <= STUDENTS_RULE.max; round++) {
    const onClass: Report = (part) => report(1 - (1 - 0.8 * part) / 5 ** round);
    const all = yield* errorsFor(source, students, standard, onClass);
    if (!all) return passed?.found ?? { plan: uncheckedPlan(source, students), decisive: 0 };
    const { needed, decisive } = sizeNeeded(all, students, standard);
    const { size, bias } = all[decisive];
    if (Math.abs(bias) > goal.margin / 2) {
      const reason = `However many students there are, fits of this model settle about ${Math.abs(bias).toPrecision(2)} from the true ${values[decisive].label}. Either a true value is outside the fit’s bounds, or the fit is an approximation.`;
      return { plan: noPlan(reason), decisive };
    }
    const standsIn = size < students;
    if (needed <= STUDENTS_RULE.max && (standsIn || needed <= near * size)) {
      const unitSd = values[decisive].unitSd || values[0].unitSd;
      const plan = checkedPlan(needed, unitSd, checkOf(all[decisive], needed, goal.margin), goal);
      const allAtOnce = all.length > 1 ? shareTogether(all, needed, goal.margin) : undefined;
      passed = { students: needed, found: { plan, decisive, allAtOnce } };
      const smaller = students / near;
      const tooFar = failed > 0 && sizeNeeded(all, smaller, standard).needed === smaller;
      if (standsIn || !tooFar) return passed.found;
    } else {
      failed = students;
      watched.add(decisive);
      students = standsIn ? needed : Math.min(needed, MOST_GROWTH * size);
    }
    if (!passed) continue;
    // Small classes' errors can fall faster than the law says. After a step too far, bisect.
    students = Math.ceil(Math.sqrt(failed * passed.students));
    if (passed.students <= Math.max(students, near * failed)) return passed.found;
  }
  return { plan: noPlan(TOO_MANY), decisive: 0 };
}

/** Each value's errors in the classes that check a plan for so many students. */
function* errorsFor(
  { values, classesFor, mayBeBiased }: Source,
  students: number,
  standard: Standard,
  report: Report,
): Simulating<Errors[] | undefined> {
  const planned = classesFor(students);
  if (!planned) return undefined;
  const { size, classes } = planned;
  const all = values.map((): Errors => ({ size, errors: [], bias: 0 }));
  for (let from = 0; from < classes; from += BATCH) {
    const onClass: Report = (part) => report((from + part * BATCH) / classes);
    const rows = yield { students: size, from, to: from + BATCH, report: onClass };
    all.forEach(({ errors }, j) => errors.push(...rows.map((row) => row[j])));
    if (isSettled(all, students, standard)) break;
  }
  if (!mayBeBiased || size === students) return all;

  // The priors' bias fades in a larger class. One that lasts is the fit's own, and is not scaled.
  const biased = all.map((own) => ({ ...own, bias: clearMean(own.errors) }));
  const neededBy = (errors: Errors[]): number => sizeNeeded(errors, students, standard).needed;
  if (neededBy(biased) <= neededBy(all)) return all;
  const larger = SECOND_LOOK.times * size;
  const rows = yield { students: larger, from: 0, to: SECOND_LOOK.classes };
  return biased.map((own, j) => {
    const bias = clearMean(rows.map((row) => row[j]));
    const narrow = values[j].unitSd / Math.sqrt(larger) <= SECOND_LOOK.sd * values[j].span;
    return { ...own, bias: narrow && own.bias && bias / own.bias > 0.5 ? bias : 0 };
  });
}

function checkedPlan(students: number, unitSd: number, check: Check, goal: FullGoal<string>): Plan {
  const caution = `${check.classes.toLocaleString('en')} simulated classes cannot confirm so high a confidence. They show at least ${Math.floor(1e4 * check.low) / 100}%.`;
  const tooFew = check.classes * (1 - goal.confidence) < 4;
  return { students, check, unitSd, warnings: tooFew ? [caution] : [] };
}

/** For a class too large to simulate: the size from which the law needs no check. */
function uncheckedPlan({ values: [{ unitSd }], lawFrom }: Source, students: number): Plan {
  if (lawFrom > STUDENTS_RULE.max) {
    return noPlan(
      `This goal may need ${students.toLocaleString('en')} students or more. That is too many to simulate, and the analytic figure does not hold here. Try a wider margin.`,
    );
  }
  const caution =
    'Classes this large take too long to simulate. This plan is a size at which the analytic figure is reliable, and may be more than is needed.';
  return { students: Math.max(students, lawFrom), unitSd, warnings: [caution] };
}
