/** Raises a plan until simulated classes, fitted as `fit` would fit them, meet its goal. */
import { mean, standardDeviation } from 'simple-statistics';
import { wilsonInterval } from '../../math/proportion.ts';
import type { Report, Runner } from '../../runner.ts';
import { quoted } from '../../text/wording.ts';
import { reliableFrom } from '../coetzee/analytic.ts';
import { STUDENTS_RULE } from '../coetzee/design.ts';
import { studentsFor, type FullGoal } from '../coetzee/goal.ts';
import { ASYMPTOTIC_MULTIPLE, TOO_MANY, type Check } from '../coetzee/plan-search.ts';
import { noPlan, planOf, type Plan } from '../coetzee/planner.ts';
import { largestClass, simulateErrors } from './classes.ts';
import { studyOf, type StudyDesign } from './design.ts';
import { leastCertain, type ValueError } from './precision.ts';

/** Its confidence holds for each value taken alone, and not for all at once. */
export interface ModelPlan extends Plan {
  /** The skill or item whose value decides the plan. */
  readonly of: string;
  /** Where there are several values: the share of the simulated classes with all of them within the margin. */
  readonly allAtOnce?: number;
}

export interface Search {
  readonly design: StudyDesign;
  readonly values: readonly ValueError[];
  /** Those of `values` that must meet the goal. */
  readonly wanted: readonly ValueError[];
  readonly goal: FullGoal<string>;
}

/** Classes are simulated so many at a time, while the outcome is in doubt. */
const CLASSES = { step: 100, most: 300 };
/** Errors are scaled by 1/√n up to this ratio of sizes. Past it, the larger class is simulated. */
const NEAR = 1.3;
const MOST_GROWTH = 3;
/** A class this many times the simulated one is nearer to the law than to what that one shows. */
const FAR = 4;
/** A bias is looked for again in larger classes, if they put the sd within this share of the range. */
const SECOND_LOOK = { classes: 15, times: 8, sd: 0.03 };
/** In standard errors. */
const CLEAR_BIAS = 2.5;

/** The size of the classes that check a plan. Where it is `lawful`, they need only not refute it. */
export function checkFor(
  { design, values }: Pick<Search, 'design' | 'values'>,
  students: number,
): { size: number; largest: boolean; lawful: boolean; classes: number } {
  const most = largestClass(studyOf(design));
  const lawful =
    students >= FAR * most ||
    values.every((value) => students >= ASYMPTOTIC_MULTIPLE * reliableFrom(value));
  const classes = lawful ? CLASSES.step : CLASSES.most;
  return { size: Math.min(students, most), largest: students >= most, lawful, classes };
}

/** One value's errors in classes of one size. Only the part beyond `bias` falls as 1/√n. */
interface Errors {
  readonly value: ValueError;
  readonly size: number;
  readonly errors: number[];
  readonly bias: number;
}

function within({ size, errors, bias }: Errors, students: number, margin: number): boolean[] {
  const scale = Math.sqrt(size / students);
  return errors.map((error) => Math.abs(bias + (error - bias) * scale) <= margin);
}

function checkOf(own: Errors, students: number, margin: number): Check {
  const [hits, classes] = [within(own, students, margin).filter(Boolean).length, own.errors.length];
  return { students: own.size, classes, share: hits / classes, ...wilsonInterval(hits, classes) };
}

/** The mean of some errors, where it is clearly not 0. */
function clearMean(errors: number[]): number {
  const noise = standardDeviation(errors) / Math.sqrt(errors.length);
  return Math.abs(mean(errors)) > CLEAR_BIAS * noise ? mean(errors) : 0;
}

/** The priors' bias fades in a larger class. One that lasts is the fit's own. */
function lastingBias(small: Errors, { value, size, errors }: Errors): number {
  const settled = value.unitSd / Math.sqrt(size) <= SECOND_LOOK.sd * value.span;
  return settled && small.bias && clearMean(errors) / small.bias > 0.5 ? mean(errors) : 0;
}

/**
 * The least size from `students` at which each value is within the margin often enough. Among many
 * values some fall short by chance, so one that is not `watched` counts only if it is clearly short.
 */
function sizeShown(
  all: readonly Errors[],
  students: number,
  watched: ReadonlySet<ValueError>,
  { margin, confidence }: FullGoal<string>,
): { needed: number; short?: Errors } {
  let [needed, short]: [number, Errors?] = [students];
  for (const own of all) {
    if (!watched.has(own.value) && checkOf(own, students, margin).high >= confidence) continue;
    while (needed <= STUDENTS_RULE.max && checkOf(own, needed, margin).share < confidence) {
      [needed, short] = [Math.ceil(1.01 * needed), own];
    }
  }
  return { needed, short };
}

export async function checkedPlan(
  search: Search,
  runner: Runner,
  report: Report,
): Promise<ModelPlan> {
  const { design, values, wanted, goal } = search;
  const { margin, confidence, seed, mle } = goal;
  const hardest = leastCertain(wanted);
  const simulate = (students: number, from: number, to: number, onBatch?: Report) =>
    simulateErrors({ design, students, seed, mle, from, to }, runner, onBatch);
  const byValue = (rows: readonly number[][], size: number): Errors[] =>
    wanted.map((value) => {
      const j = values.indexOf(value);
      return { value, size, errors: rows.map((row) => row[j]), bias: 0 };
    });

  const watched = new Set<ValueError>();
  let students = studentsFor(hardest.unitSd, goal);
  let failed: number | undefined;
  let passed: (ModelPlan & { readonly students: number }) | undefined;
  for (let round = 0; students <= STUDENTS_RULE.max; round++) {
    const { size, largest, lawful, classes } = checkFor(search, students);
    if (!lawful) watched.add(hardest);
    const shown = (all: readonly Errors[]) => sizeShown(all, students, watched, goal);
    const rows: number[][] = [];
    let all: Errors[];
    let doubtful: boolean;
    do {
      const from = rows.length;
      const progress: Report = (part) =>
        report(1 - (1 - (0.8 * (from + part * CLASSES.step)) / classes) / 5 ** round);
      rows.push(...(await simulate(size, from, from + CLASSES.step, progress)));
      all = byValue(rows, size);
      const { needed } = shown(all);
      const close = all.some((own) => checkOf(own, students, margin).share <= confidence);
      doubtful = close && (largest || needed < MOST_GROWTH * size);
    } while (doubtful && rows.length < classes);

    const biased = all.map((own) => ({ ...own, bias: clearMean(own.errors) }));
    if (largest && shown(biased).needed > shown(all).needed) {
      const times = SECOND_LOOK.times * size;
      const larger = byValue(await simulate(times, 0, SECOND_LOOK.classes), times);
      all = biased.map((own, j) => ({ ...own, bias: lastingBias(own, larger[j]) }));
    }
    const { needed, short = all[wanted.indexOf(hardest)] } = shown(all);
    const { name, of, unitSd } = short.value;
    if (Math.abs(short.bias) > margin / 2) {
      const reason = `However many students there are, fits of this model settle about ${Math.abs(short.bias).toPrecision(2)} from the true ${name} of ${quoted(of)}. Either a true value is outside the fit’s bounds, or the fit is an approximation.`;
      return { of, ...noPlan(reason) };
    }
    if (needed <= STUDENTS_RULE.max && (largest || needed <= NEAR * size)) {
      const hits = all.map((own) => within(own, needed, margin));
      const together = rows.map((_, i) => Number(hits.every((own) => own[i])));
      const allAtOnce = all.length > 1 ? mean(together) : undefined;
      const found = { students: needed, check: checkOf(short, needed, margin) };
      passed = { of, allAtOnce, ...planOf(found, unitSd || hardest.unitSd, goal), ...found };
      if (!failed || largest || found.check.share <= (1 + confidence) / 2) return passed;
    } else {
      failed = students;
      watched.add(short.value);
      students = largest ? needed : Math.min(needed, MOST_GROWTH * size);
    }
    // Small classes' errors can fall faster than the law says. After a step too far, bisect.
    if (passed && passed.students <= NEAR * failed) return passed;
    if (passed) students = Math.ceil(Math.sqrt(failed * passed.students));
    if (students === passed?.students) return passed;
  }
  return { of: hardest.of, ...noPlan(TOO_MANY) };
}
