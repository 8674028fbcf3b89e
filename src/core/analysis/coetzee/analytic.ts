/** The large-sample error of maximum likelihood: a covariance of I⁻¹ / n. */
import { cholesky, inverseFrom } from '../../math/cholesky.ts';
import { byName, KT_NAMES, type KtName } from '../../hmm/values.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { checkPopulation, type ByParameter, type Cohort, type Population } from './design.ts';
import { fisherInformation, groupsVisited } from './information.ts';

type Tasks = { precisions: typeof precisions };

export interface Precision {
  /** For one student: divide by √n. Infinite where no sample could determine the parameter. */
  readonly unitSd: ByParameter;
  /** Between the estimates. Absent where one is undetermined, or its true value is 0 or 1. */
  readonly correlation?: ByParameter<ByParameter>;
}

/** Past this, a hundred million students would not narrow a probability at all. */
const UNDETERMINED_SD = 1e4;
/** Raises the diagonal by this share, so that a singular direction gets a vast error and spares the rest. */
const RIDGE = 1e-13;
/** The normal approximation fails where a standard deviation passes about this. */
export const LARGEST_TRUSTED_SD = 0.1;

/** A few milliseconds of work. */
const BATCH_GROUPS = 30_000;

export function precisionOf(population: Population): Precision {
  checkPopulation(population);
  const { steps, truth } = population;
  const singular = steps < 3 || isCoinTossing(truth);
  const covariance = singular ? undefined : invert(fisherInformation(population));
  if (!covariance) return { unitSd: byName(() => Infinity) };
  const sd = covariance.map((row, j) => Math.sqrt(row[j]));
  // Where everyone learns at once, prior and guess show only through the first answer's mean.
  const confounded = (name: KtName): boolean =>
    truth.learn === 1 && (name === 'prior' || name === 'guess');
  const unitSd = byName((name, j) =>
    sd[j] < UNDETERMINED_SD && !confounded(name) ? sd[j] : Infinity,
  );
  if (KT_NAMES.some((name) => unitSd[name] === Infinity || isBoundary(truth[name]))) {
    return { unitSd };
  }
  return {
    unitSd,
    correlation: byName((_, j) => byName((__, k) => covariance[j][k] / (sd[j] * sd[k]))),
  };
}

/**
 * Whether every answer has one and the same chance of being right. A class that knows everything,
 * one that never knows anything and one that gains nothing by knowing then all look alike.
 */
function isCoinTossing({ prior, learn, guess, slip }: ByParameter): boolean {
  return prior === 1 || prior + learn === 0 || Math.abs(guess + slip - 1) < 1e-9;
}

const isBoundary = (value: number): boolean => value === 0 || value === 1;

function invert(information: Float64Array): number[][] | undefined {
  for (let j = 0; j < 4; j++) information[4 * j + j] *= 1 + RIDGE;
  const factor = cholesky(information, 4);
  const inverse = factor && inverseFrom(factor, 4);
  return inverse && KT_NAMES.map((_, j) => [...inverse.subarray(4 * j, 4 * j + 4)]);
}

/** NaN where the true value is 0 or 1, since estimates are not normal there in any class. */
export function sdAt({ truth, students }: Cohort, unitSd: ByParameter): ByParameter {
  return byName((name) =>
    unitSd[name] < Infinity && isBoundary(truth[name]) ? NaN : unitSd[name] / Math.sqrt(students),
  );
}

/** A true value and its error. Unless it says otherwise, it is a probability. */
export interface Uncertain {
  readonly estimate: number;
  readonly unitSd: number;
  readonly domain?: readonly [number, number];
  readonly span?: number;
}

/**
 * The class size from which one value's estimate is close to normal: its standard deviation is below
 * LARGEST_TRUSTED_SD of its usual `span`, and the truth is not within two of them of its domain's edge.
 */
export function reliableFrom(value: Uncertain): number {
  const { estimate, unitSd, domain: [low, high] = [0, 1], span = 1 } = value;
  const allowed = Math.min(LARGEST_TRUSTED_SD * span, (estimate - low) / 2, (high - estimate) / 2);
  return Math.ceil((unitSd / allowed) ** 2);
}

/** The estimates are correlated, so one that is unreliable spoils the rest. `limiting` is the last to pass. */
export function trustedFrom(
  truth: ByParameter,
  unitSd: ByParameter,
): { students: number; limiting: KtName } {
  return KT_NAMES.map((name) => ({
    students: reliableFrom({ estimate: truth[name], unitSd: unitSd[name] }),
    limiting: name,
  })).reduce((worst, one) => (one.students > worst.students ? one : worst));
}

/** Why the information is singular, in words. */
export function whyUndetermined({ truth, steps }: Population): string {
  const { prior, learn, guess, slip } = truth;
  if (steps < 3) return 'two answers give only three free proportions, for four parameters';
  if (Math.abs(guess + slip - 1) < 0.02) {
    return 'with guess + slip at or near 1, knowing the skill makes no difference to the answers';
  }
  if (prior > 0.99) return 'a class that starts out knowing the skill looks like one that guesses';
  if (learn > 0.99) return 'when one answer is enough to learn, prior and guess blur';
  if (prior < 0.01 && learn < 0.01) {
    return 'a class that never knows the skill looks like one that knows it and slips';
  }
  return 'other parameter values give almost exactly the same answers';
}

/** Why the analytic standard deviations do not hold for this class, in words, if they do not. */
export function whyUntrusted(cohort: Cohort, unitSd: ByParameter): string | undefined {
  const { truth, students } = cohort;
  if (KT_NAMES.some((name) => unitSd[name] === Infinity)) return whyUndetermined(cohort);
  const { students: least, limiting } = trustedFrom(truth, unitSd);
  if (students >= least) return undefined;
  if (isBoundary(truth[limiting])) return `${limiting} is exactly ${truth[limiting]}`;
  return unitSd[limiting] / Math.sqrt(students) > LARGEST_TRUSTED_SD
    ? `the standard deviation of ${limiting} is above ${LARGEST_TRUSTED_SD}`
    : `${limiting} is within two standard deviations of ${Math.round(truth[limiting])}`;
}

/** A sentence for when the analytic standard deviations do not hold for this class. */
export function approximationWarnings(cohort: Cohort, unitSd: ByParameter): string[] {
  const reason = whyUntrusted(cohort, unitSd);
  if (!reason) return [];
  const undetermined = KT_NAMES.filter((name) => unitSd[name] === Infinity);
  return [
    undetermined.length > 0
      ? `No sample can determine ${undetermined.join(', ')}: ${reason}. Simulated fits start at the true values, so their spread can understate the error.`
      : `The analytic figure does not hold here, because ${reason}. Go by the converged fits of simulated classes.`,
  ];
}

export function precisions(populations: readonly Population[]): Precision[] {
  return populations.map(precisionOf);
}

/** `precisions` in batches on `runner`, or at once where one batch holds them all. */
export async function analyse(
  populations: readonly Population[],
  runner: Runner,
  report: Report = () => {},
): Promise<Precision[]> {
  const size = Math.ceil(BATCH_GROUPS / groupsVisited(populations[0].steps));
  if (populations.length <= size) return precisions(populations);
  const batches = Math.ceil(populations.length / size);
  let done = 0;
  const parts = Array.from({ length: batches }, async (_, batch) => {
    const part = await withTasks<Tasks>(runner).run(
      'precisions',
      populations.slice(batch * size, (batch + 1) * size),
    );
    report(++done / batches);
    return part;
  });
  return (await Promise.all(parts)).flat();
}
