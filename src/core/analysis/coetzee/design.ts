/** What a study is run on, its limits and its cost. */
import { checkChoice, checkNumber, InputError } from '../../text/errors.ts';
import { MOST_PATTERN_STEPS } from '../../hmm/patterns.ts';
import { KT_NAMES, type KtName } from '../../hmm/values.ts';
import { checkTimeLimit, withinTimeLimit } from '../../text/time-limit.ts';

export type ByParameter<T = number> = Readonly<Record<KtName, T>>;

/** How many answers each student gives: any number from `fewestSteps` to `steps`, equally often. */
export interface Lengths {
  readonly steps: number;
  /** Defaults to `steps`. */
  readonly fewestSteps?: number;
}

export interface Population extends Lengths {
  readonly truth: ByParameter;
}

export interface Cohort extends Population {
  readonly students: number;
}

/**
 * Both start at the true values. `converged` maximises the likelihood by Newton's method; `paper` is
 * EM stopped after 100 iterations (Coetzee 2014, Section 3).
 */
export const PROTOCOLS = ['converged', 'paper'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface Experiment extends Cohort {
  readonly replicates: number;
  readonly protocol?: Protocol;
  /** Where the paper's protocol stops EM. Defaults to PAPER_ITERATIONS. */
  readonly iterations?: number;
  /** Experiments on one stream share their samples. Defaults to the place in a sweep. */
  readonly stream?: number;
}

export const PAPER_ITERATIONS = 100;

/** Coetzee 2014, Section 3.1. */
export const BASELINE: ByParameter = { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05 };
/** Coetzee 2014, Figure 4. */
export const HARD_CASE: ByParameter = { prior: 0.5, learn: 0.67, guess: 0.5, slip: 0.67 };

export const STEPS_RULE = { min: 2, max: 100, whole: true } as const;
export const STUDENTS_RULE = { min: 1, max: 1e9, whole: true } as const;
const REPLICATES_RULE = { min: 2, max: 1e6, whole: true } as const;
export const ITERATIONS_RULE = { min: 1, max: 1e6, whole: true } as const;
const MAX_PREFIXES = 4e6;

/** For callers without types, who may leave a whole argument out. */
export function checkGiven(label: string, value: unknown): void {
  if (typeof value !== 'object' || value === null) {
    throw new InputError(`${label} must be given, as an object.`);
  }
}

export function checkPopulation(population: Population): void {
  checkGiven('The request', population);
  const { truth, steps, fewestSteps = steps } = population;
  checkGiven('The truth (prior, learn, guess and slip)', truth);
  for (const name of KT_NAMES) checkNumber(name, truth[name], { min: 0, max: 1 });
  checkNumber('The number of steps', steps, STEPS_RULE);
  checkNumber('The fewest steps', fewestSteps, { min: 1, max: steps, whole: true });
}

export function checkExperiment(experiment: Experiment): void {
  checkPopulation(experiment);
  const { students, steps, replicates, protocol = 'converged' } = experiment;
  checkNumber('The number of students', students, STUDENTS_RULE);
  checkNumber('The number of replicates', replicates, REPLICATES_RULE);
  checkNumber('The number of iterations', experiment.iterations ?? 1, ITERATIONS_RULE);
  checkChoice('The protocol', protocol, PROTOCOLS);
  const size = `${students.toLocaleString('en')} students × ${steps} answers`;
  if (mostPrefixes(experiment) > MAX_PREFIXES) {
    throw new InputError(`A class of ${size} is too much to simulate. Use fewer of either.`);
  }
  const work = `${replicates.toLocaleString('en')} replicates of ${size}`;
  checkTimeLimit(costOf([experiment]), work, 'replicates');
}

export function canSimulate(experiment: Experiment): boolean {
  return mostPrefixes(experiment) <= MAX_PREFIXES && withinTimeLimit(costOf([experiment]));
}

/** Whether a class gives enough of the 2ᵀ answer patterns for EM to be faster on all of them. */
export function fillsPatterns({ steps, fewestSteps = steps, students }: Cohort): boolean {
  return fewestSteps === steps && steps <= MOST_PATTERN_STEPS && 2 ** steps <= 8 * students;
}

/** Rough seconds for a replicate, and for each of its prefixes. They size batches and warnings. */
const COSTS = { converged: [12e-6, 5e-8], paper: [4e-6, 6e-7], patterns: [4e-6, 2e-7] } as const;

/** A guess at the seconds that the experiments take on one thread. Easy truths take a fifth, hard ones twice. */
export function costOf(experiments: readonly Experiment[]): number {
  return experiments.reduce((sum, experiment) => {
    const { replicates, protocol = 'converged', iterations = PAPER_ITERATIONS } = experiment;
    const fitter = protocol === 'paper' && fillsPatterns(experiment) ? 'patterns' : protocol;
    const [each, perPrefix] = COSTS[fitter];
    const effort = protocol === 'paper' ? Math.max(1, iterations / PAPER_ITERATIONS) : 1;
    return sum + replicates * (each + effort * perPrefix * mostPrefixes(experiment));
  }, 0);
}

/** The most nodes that a sample's prefix tree can have. */
export function mostPrefixes({ students, steps }: Pick<Cohort, 'students' | 'steps'>): number {
  let prefixes = 0;
  for (let step = 1; step <= steps; step++) prefixes += Math.min(2 ** step, students);
  return prefixes;
}

/** The chance that a student who has given `step` answers gives no more. */
export function chanceOfStopping({ steps, fewestSteps = steps }: Lengths, step: number): number {
  return step < fewestSteps ? 0 : 1 / (steps - step + 1);
}
