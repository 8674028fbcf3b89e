/** The search for a class size at which enough simulated classes are fitted within a margin. */
import { clamp } from '../../math/clamp.ts';
import { wilsonInterval } from '../../math/proportion.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { fitTree } from '../../hmm/fit-skill.ts';
import type { PrefixTree } from '../../hmm/prefix-tree.ts';
import type { Report } from '../../runner.ts';
import { trustedFrom } from './analytic.ts';
import { STUDENTS_RULE, type ByParameter } from './design.ts';
import { marginFor, studentsFor, type FullGoal, type Goal } from './goal.ts';

/** Where classes come from: a model with known values, or the students in a file. */
export interface Source {
  readonly truth: ByParameter;
  /** The model's standard deviations in a large class, times √n. */
  readonly unitSd: ByParameter;
  /** Whether the classes follow the model, without which `unitSd` is only a first guess. */
  readonly followsModel: boolean;
  /** Draws class number `index`, with the values that its fit should find. */
  sampler(
    students: number,
  ): (random: Random, index: number) => { tree: PrefixTree; truth: ByParameter };
  /** The most nodes in a class's prefix tree, to which the cost of a fit is proportional. */
  prefixes(students: number): number;
}

/** What simulation found for one class size. */
export interface Check {
  /** In each simulated class. Where they are fewer than planned, errors are scaled by 1/√n. */
  readonly students: number;
  readonly classes: number;
  /** The share of classes within the margin, and its 95% Monte Carlo interval. */
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

export type Found =
  | { readonly students: number; readonly check?: Check }
  | { readonly students: null; readonly refusal: string };

export const TOO_MANY = 'Even a billion students would not be enough.';

/** The 1/√n law is taken to hold from this many times the size at which the analytic error first does. */
export const ASYMPTOTIC_MULTIPLE = 10;
/** A check fits about this many prefixes in all, within the limits on its classes. */
const CHECK_PREFIXES = 2.5e6;
const CLASSES = [400, 2000] as const;
/** A class with more prefixes is costly. One whose standard deviations are within this can stand in. */
const COSTLY_PREFIXES = 2e4;
const STAND_IN_SD = 0.05;
/** The most in a simulated class. A file's plan has no law to fall back on, so it may take longer. */
const MOST_PREFIXES = { model: 5e4, file: 1e6 };
/** After every so many classes, a check stops if its outcome is decisive. */
const BATCH = 100;
/** The search ends once it has the size to within this ratio. */
const CLOSE = 1.08;
const MOST_GROWTH = 4;
const SECONDS_PER_PREFIX = 3e-7;
/** Apart from the streams of studies, so that a study is an independent check of a plan. */
const STREAM = 2 ** 30;

/** From this class size, errors are close to normal and follow the 1/√n law. */
function asymptoticFrom({ truth, unitSd }: Source): number {
  return ASYMPTOTIC_MULTIPLE * trustedFrom(truth, unitSd).students;
}

/** Whether the analytic error can be relied on for classes of this size. */
export function isAsymptotic(source: Source, students: number): boolean {
  return source.followsModel && students >= asymptoticFrom(source);
}

/** The class that is simulated in place of `students`: a smaller one, where the law allows that. */
function standIn(source: Source, students: number): number {
  const roughFrom = (Math.max(...Object.values(source.unitSd)) / STAND_IN_SD) ** 2;
  let size = students;
  const halve = (least: number, prefixes: number): void => {
    while (size / 2 >= least && source.prefixes(size) > prefixes) size = Math.ceil(size / 2);
  };
  halve(asymptoticFrom(source), CHECK_PREFIXES / CLASSES[0]);
  halve(roughFrom, COSTLY_PREFIXES);
  return size;
}

function isTooLarge(source: Source, size: number): boolean {
  return source.prefixes(size) > MOST_PREFIXES[source.followsModel ? 'model' : 'file'];
}

/** A guess at the seconds that a search takes. */
export function searchSeconds(source: Source, goal: Goal): number {
  const students = studentsFor(source.unitSd[goal.parameter], goal);
  if (students > STUDENTS_RULE.max || isTooLarge(source, standIn(source, students))) return 0;
  return checksSeconds(source.prefixes(standIn(source, students)), isAsymptotic(source, students));
}

/** The same, for classes of so many prefixes. Where the 1/√n law holds, one check is enough. */
export function checksSeconds(prefixes: number, asymptotic = false): number {
  const checks = asymptotic ? 1 : 3;
  return checks * clamp(CHECK_PREFIXES / prefixes, ...CLASSES) * prefixes * SECONDS_PER_PREFIX;
}

interface Trial {
  readonly check: Check;
  /** The margin that the classes met as often as the confidence asks. */
  readonly met: number;
  /** The margin that they met so often that the whole Monte Carlo interval is high enough. */
  readonly assured: number;
}

/** Fits simulated classes as `fit` would, until `enough`. It declines where they are too large. */
function tryClasses(
  source: Source,
  students: number,
  { parameter, margin, confidence, mle, seed }: FullGoal,
  enough: (check: Check) => boolean = () => false,
): Trial | undefined {
  const size = standIn(source, students);
  if (isTooLarge(source, size)) return undefined;
  const sample = source.sampler(size);
  const errors: number[] = [];
  let [within, prefixes] = [0, 0];
  let check: Check;
  do {
    for (let i = 0; i < BATCH; i++) {
      const index = errors.length;
      const { tree, truth } = sample(createRandom(seed, STREAM, size, index), index);
      const estimate = fitTree(tree, { mle, intervals: false }).values[parameter];
      const error = Math.abs(estimate - truth[parameter]) * Math.sqrt(size / students);
      errors.push(error);
      prefixes += tree.size;
      within += Number(error <= margin);
    }
    const classes = errors.length;
    check = {
      students: size,
      classes,
      share: within / classes,
      ...wilsonInterval(within, classes),
    };
  } while (errors.length < CLASSES[prefixes < CHECK_PREFIXES ? 1 : 0] && !enough(check));

  errors.sort((a, b) => a - b);
  const least = Math.ceil(confidence * errors.length);
  let sure = least;
  while (sure < errors.length && wilsonInterval(sure, errors.length).low < confidence) sure++;
  return { check, met: errors[least - 1], assured: errors[sure - 1] };
}

/**
 * The least class size whose check shows the confidence to be met, from the analytic size or `least`
 * upwards. Where the analytic size can be relied on, it is enough that its check does not refute it.
 */
export function searchUpwards(
  source: Source,
  goal: FullGoal,
  report: Report = () => {},
  least = 1,
): Found {
  const { parameter, margin, confidence } = goal;
  const start = Math.max(least, studentsFor(source.unitSd[parameter], goal));
  let failed = 0;
  let passed: { students: number; check: Check } | undefined;
  for (let students = start, round = 1; students <= STUDENTS_RULE.max; round++) {
    const asymptotic = students === start && isAsymptotic(source, start);
    const trial = tryClasses(source, students, goal, (check) => isDecisive(check, confidence));
    if (!trial) return passed ?? asymptoticPlan(source, students);
    report(round / (round + 2));
    const { check, assured } = trial;
    if (assured <= margin || (asymptotic && check.high >= confidence)) passed = { students, check };
    else failed = students;
    // Aims a little past the size at which the 1/√n law would bring the errors within the margin.
    const aim = students * (assured / margin) ** 2 * Math.sqrt(CLOSE);
    if (!passed) {
      if (students === STUDENTS_RULE.max) break;
      const next = clamp(aim, CLOSE * students, MOST_GROWTH * students);
      students = Math.min(Math.ceil(next), STUDENTS_RULE.max);
    } else if (failed === 0 || passed.students <= Math.ceil(CLOSE * failed)) return passed;
    else if (passed.students === students && aim * CLOSE > students) return passed;
    else students = Math.round(Math.sqrt(failed * passed.students));
  }
  return { students: null, refusal: TOO_MANY };
}

/** Whether the share is four standard errors from the confidence, so that more classes cannot matter. */
function isDecisive({ share, classes }: Check, confidence: number): boolean {
  const error = Math.sqrt((confidence * (1 - confidence)) / classes);
  return Math.abs(share - confidence) > 4 * error + 1 / classes;
}

/**
 * The margin that classes of this size meet, unless they are too large to simulate. It is never below
 * the analytic one: a small class seems exact wherever the priors happen to favour the truth.
 */
export function marginMet(source: Source, students: number, goal: FullGoal): number | undefined {
  const analytic = marginFor(source.unitSd[goal.parameter], students, goal.confidence);
  if (isAsymptotic(source, students)) return analytic;
  const trial = tryClasses(source, students, goal);
  return trial && Math.max(analytic, trial.met);
}

/** For a class too large to simulate: the size from which the law needs no check. */
function asymptoticPlan(source: Source, students: number): Found {
  if (isAsymptotic(source, STUDENTS_RULE.max))
    return { students: Math.max(students, asymptoticFrom(source)) };
  const refusal = `This goal may need ${students.toLocaleString('en')} students or more. That is too many to simulate, and the analytic figure does not hold here. Try a wider margin.`;
  return { students: null, refusal };
}
