/** The large-sample error of every value of a model: a covariance of I⁻¹ / n. */
import { cholesky, inverseFrom } from '../../math/cholesky.ts';
import { addScaled } from '../../math/vectors.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { precisionOf } from '../coetzee/analytic.ts';
import type { KtName } from '../../hmm/values.ts';
import { asPopulation, studyOf, type Study, type StudyDesign, type TrueValue } from './design.ts';
import type { Extra, informationOf, Sample } from './information.ts';

type Tasks = { informationOf: typeof informationOf };

export interface ValueError extends TrueValue {
  /**
   * The standard deviation of its estimate in a large class, times √n. Infinite where no class could
   * determine it, and NaN on the edge of its domain, where estimates are not normal in any class.
   */
  readonly unitSd: number;
  /** Where it is undetermined: the other parameter whose change best makes up for a change in it. */
  readonly tradesWith?: string;
}

export interface Precision {
  readonly values: readonly ValueError[];
  /** I⁻¹, row by row, with its singular directions damped. Absent where the information is exact. */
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
/** With long sequences, this many answers stand in for that many students. */
const LONG_SAMPLE = 200_000;
/** A sketch has so many answers, or fewer where answers × values would pass `work`. */
const SKETCH = { answers: 600, work: 16_000 };
/** The sample is taken in this many pieces, and a result is offered each time that it has doubled. */
const PIECES = 8;
const LEAST_TASK_STUDENTS = 5;
const MOST_TASKS = 16;
/** Raises the diagonal by this share, so that a singular direction gets a vast error and spares the rest. */
const RIDGE = 1e-11;
/** With this ridge in its place, singular directions stay out of the other values' rows. */
const DAMPING = 1e-6;
/** Past this variance inflation, a value's information is only the error of the differences. */
const MOST_INFLATION = 1e7;
/** Two undetermined values trade off where their squared correlation passes this. */
const LEAST_SHARE = 0.1;
/** Past this, a hundred million students would not narrow a value within its range. */
const UNDETERMINED_SD = 1e4;
/** Nearer than this to the edge of its domain, a value is on it. */
const EDGE = 1e-4;

export function sampleSize({ values, length }: Study, effort = 1): number {
  const answers = Math.max(LEAST.answers, LEAST.perValue * values.length);
  return Math.ceil(
    effort * Math.max(Math.min(LEAST.students, LONG_SAMPLE / length), answers / length),
  );
}

/** Students enough for a first sketch of the errors, within about a tenth of a second. */
export function sketchSize({ values: { length: size }, length }: Study): number {
  return Math.ceil(Math.max(Math.min(SKETCH.answers, SKETCH.work / size), 1.5 * size) / length);
}

const isOnEdge = ({ estimate, domain: [low, high] }: TrueValue): boolean =>
  Math.min(estimate - low, high - estimate) < EDGE;

function withError(value: TrueValue, unitSd: number): ValueError {
  if (!(unitSd < UNDETERMINED_SD * value.span)) return { ...value, unitSd: Infinity };
  return { ...value, unitSd: isOnEdge(value) ? NaN : unitSd };
}

/** From the lower triangle of one student's information. A value with none gets a finite, vast error. */
function inverseOf(values: readonly TrueValue[], lower: Float64Array, ridge: number): Float64Array {
  const size = values.length;
  const matrix = lower.map((_, at) => {
    const [j, k] = [Math.floor(at / size), at % size];
    if (j === k) return lower[at] * (1 + ridge) + (10 * UNDETERMINED_SD * values[j].span) ** -2;
    return lower[Math.max(j, k) * size + Math.min(j, k)];
  });
  const factor = cholesky(matrix, size);
  if (!factor) throw new Error('The information is not a number.');
  return inverseFrom(factor, size);
}

function precisionFrom(
  values: readonly TrueValue[],
  sum: Float64Array,
  students: number,
): Precision {
  const information = sum.map((entry) => entry / students);
  const inverse = inverseOf(values, information, RIDGE);
  const size = values.length;
  return {
    covariance: inverseOf(values, information, DAMPING),
    values: values.map((value, j) => {
      const at = j * (size + 1);
      if (inverse[at] * information[at] < MOST_INFLATION)
        return withError(value, Math.sqrt(inverse[at]));
      const shares = values.map(({ name }, k) =>
        name === value.name
          ? 0
          : inverse[j * size + k] ** 2 / (inverse[at] * inverse[k * (size + 1)]),
      );
      const most = Math.max(...shares);
      const tradesWith = most > LEAST_SHARE ? values[shares.indexOf(most)].name : undefined;
      return { ...value, unitSd: Infinity, tradesWith };
    }),
  };
}

/** `informationOf`, in short tasks, so that a newer request can take over without stopping a worker. */
async function sumInformation(sample: Sample, runner: Runner): Promise<Float64Array> {
  const { from, to } = sample;
  const parts = Math.min(Math.ceil((to - from) / LEAST_TASK_STUDENTS), MOST_TASKS);
  const cut = (part: number): number => from + Math.ceil(((to - from) * part) / parts);
  const [total, ...rest] = await Promise.all(
    Array.from({ length: parts || 1 }, (_, part) =>
      withTasks<Tasks>(runner).run('informationOf', {
        ...sample,
        from: cut(part),
        to: cut(part + 1),
      }),
    ),
  );
  for (const sum of rest) addScaled(total, 1, sum);
  return total;
}

/** Each value's error. `report` receives rougher results on the way. */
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
    const sample = { design, seed, extra, from: upTo(done), to: upTo(end) };
    addScaled(total, 1, await sumInformation(sample, runner));
    if (end < PIECES) report?.(end / PIECES, precisionFrom(values, total, upTo(end)));
  }
  return precisionFrom(values, total, students);
}

/** The value with the largest error for its range. One on the edge of its domain comes last. */
export function leastCertain(values: readonly ValueError[]): ValueError {
  const doubt = ({ unitSd, span }: ValueError): number => unitSd / span || 0;
  return values.reduce((worst, value) => (doubt(value) > doubt(worst) ? value : worst));
}
