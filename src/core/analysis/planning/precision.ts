/** The large-sample error of every value of a model: a covariance of I⁻¹ / n. */
import { cholesky, inverseFrom } from '../../math/cholesky.ts';
import { addScaled } from '../../math/vectors.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { precisionOf } from '../coetzee/analytic.ts';
import type { KtName } from '../../hmm/values.ts';
import { asPopulation, studyOf, type Study, type StudyDesign, type TrueValue } from './design.ts';
import type { Extra, informationOf } from './information.ts';

type Tasks = { informationOf: typeof informationOf };

export interface ValueError extends TrueValue {
  /**
   * The standard deviation of its estimate in a large class, times √n. Infinite where no class could
   * determine it, and NaN on the edge of its domain, where estimates are not normal in any class.
   */
  readonly unitSd: number;
}

export interface Precision {
  readonly values: readonly ValueError[];
  /** I⁻¹, row by row. Absent where the information is exact. */
  readonly covariance?: Float64Array;
}

export interface PrecisionOptions {
  readonly seed?: number;
  /** How many simulated students the information is averaged over. */
  readonly students?: number;
  readonly extra?: Extra;
}

/** The information is averaged over at least so many students, answers, and answers for each value. */
const LEAST = { students: 1000, answers: 60_000, perValue: 400 };
/** The sample is taken in this many pieces, and a result is offered each time that it has doubled. */
const PIECES = 128;
/** Short tasks let a newer request take over without stopping a worker. */
const TASK_STUDENTS = 16;
/** Raises the diagonal by this share, so that a singular direction gets a vast error and spares the rest. */
const RIDGE = 1e-11;
/** Past this variance inflation, a value's information is only the error of the differences. */
const MOST_INFLATION = 1e7;
/** Past this, a hundred million students would not narrow a value within its range. */
const UNDETERMINED_SD = 1e4;
/** Nearer than this to the edge of its domain, a value is on it. */
const EDGE = 1e-4;

export function sampleSize({ values, length }: Study, effort = 1): number {
  const answers = Math.max(LEAST.answers, LEAST.perValue * values.length);
  return Math.ceil(effort * Math.max(LEAST.students, answers / length));
}

export const isOnEdge = ({ estimate, domain: [low, high] }: TrueValue): boolean =>
  Math.min(estimate - low, high - estimate) < EDGE;

function withError(value: TrueValue, unitSd: number): ValueError {
  if (!(unitSd < UNDETERMINED_SD * value.span)) return { ...value, unitSd: Infinity };
  return { ...value, unitSd: isOnEdge(value) ? NaN : unitSd };
}

/** From the lower triangle of the information of so many students. */
function invert(values: readonly TrueValue[], lower: Float64Array, students: number): Precision {
  const size = values.length;
  const own = values.map((_, j) => lower[j * size + j] / students);
  const matrix = lower.map((_, at) => {
    const [j, k] = [Math.floor(at / size), at % size];
    if (j === k) return own[j] * (1 + RIDGE) + (UNDETERMINED_SD * values[j].span) ** -2 / 100;
    return lower[Math.max(j, k) * size + Math.min(j, k)] / students;
  });
  const factor = cholesky(matrix, size);
  if (!factor) throw new Error('The information is not a number.');
  const covariance = inverseFrom(factor, size);
  return {
    covariance,
    values: values.map((value, j) => {
      const variance = covariance[j * size + j];
      return withError(value, variance * own[j] < MOST_INFLATION ? Math.sqrt(variance) : Infinity);
    }),
  };
}

/** Each value's error. `report` receives rougher results on the way, the first within moments. */
export async function analyticErrors(
  design: StudyDesign,
  runner: Runner,
  options: PrecisionOptions = {},
  report?: (fraction: number, soFar: Precision) => void,
): Promise<Precision> {
  const study = studyOf(design);
  const { values } = study;
  const { seed = 1, students = sampleSize(study), extra } = options;
  const population = asPopulation(study, design.steps && design.steps + Number(Boolean(extra)));
  if (population) {
    const { unitSd } = precisionOf(population);
    return { values: values.map((value) => withError(value, unitSd[value.name as KtName])) };
  }
  const upTo = (pieces: number): number => Math.ceil((students * pieces) / PIECES);
  const total = new Float64Array(values.length ** 2);
  for (let done = 0, end = report ? 1 : PIECES; done < PIECES; done = end, end *= 2) {
    const parts = Math.ceil((upTo(end) - upTo(done)) / Math.max(TASK_STUDENTS, students / 64));
    const cut = (part: number): number => upTo(done + ((end - done) * part) / parts);
    const sums = Array.from({ length: parts }, (_, part) =>
      withTasks<Tasks>(runner).run('informationOf', {
        design,
        seed,
        extra,
        from: cut(part),
        to: cut(part + 1),
      }),
    );
    for (const sum of await Promise.all(sums)) addScaled(total, 1, sum);
    if (end < PIECES) report?.(end / PIECES, invert(values, total, upTo(end)));
  }
  return invert(values, total, students);
}

/** The value with the largest error for its range. One on the edge of its domain comes last. */
export function leastCertain(values: readonly ValueError[]): ValueError {
  const doubt = ({ unitSd, span }: ValueError): number => unitSd / span || 0;
  return values.reduce((worst, value) => (doubt(value) > doubt(worst) ? value : worst));
}
