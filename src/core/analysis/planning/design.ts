/** A study of any model: what is true, and which items its students meet. */
import type { Design, Schedule } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import { byName } from '../../hmm/values.ts';
import {
  toParameters,
  type Parameters,
  type ParameterSpec,
  type ParameterValue,
} from '../../inference/parameters.ts';
import type { Switches } from '../../inference/types.ts';
import { randomIndex, type Random } from '../../math/random.ts';
import { resolveModel, type ModelChoice } from '../../models/catalogue.ts';
import { checkQMatrix, checkValues } from '../../models/input-checks.ts';
import type { Model } from '../../models/base/model.ts';
import { simulatedDesign, trueValues } from '../../models/simulate.ts';
import { checkNumber, InputError } from '../../text/errors.ts';
import { checkGiven, STEPS_RULE, type Population } from '../coetzee/design.ts';

export interface StudyDesign extends ModelChoice {
  readonly q: QMatrix;
  /** The true values. A parameter that is left out takes its typical ones. */
  readonly parameters?: Parameters;
  /** Each student answers this many items, drawn at random as `simulate` draws them. */
  readonly steps?: number;
  /** Without `steps`: each student meets the items that one of these did. A Dataset will do. */
  readonly schedule?: Omit<Schedule, 'q'>;
}

/** One of the values that a whole class shares. Its `estimate` is the truth. */
export interface TrueValue extends ParameterValue {
  readonly per: string;
  readonly domain: ParameterSpec['domain'];
  /** The width of its usual range, by which errors on different scales are compared. */
  readonly span: number;
}

export interface Study {
  readonly model: Model;
  readonly switches: Switches;
  readonly specs: readonly ParameterSpec[];
  readonly design: Design;
  readonly values: readonly TrueValue[];
  /** The mean number of answers by a student. */
  readonly length: number;
  /** The student of `design` whom a class's nth student is like, and the items that they meet. */
  student(
    n: number,
    random: Random,
    drawnFrom?: number,
  ): { like: number; items: readonly number[] };
}

export const LENGTH_RULE = { min: 1, max: 1000, whole: true } as const;
/** The information's cost grows with the square of the number of values. */
export const MOST_VALUES = 500;
/** Its multiples, modulo 1, spread evenly however many are taken. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** A test, in which every student answers each item once. */
export function eachItemOnce(q: QMatrix): Schedule {
  const { length } = q.items;
  const item = Int32Array.from({ length: 2 * length }, (_, i) => i % length);
  return { ...simulatedDesign(q, 2), start: Int32Array.of(0, length, 2 * length), item };
}

function studentsOf({ q, steps, schedule }: StudyDesign): Pick<Study, 'length' | 'student'> {
  if (steps !== undefined || !schedule) {
    const length = checkNumber('The number of steps', steps as number, LENGTH_RULE);
    const rows = schedule?.students.length ?? 2;
    return {
      length,
      student: (n, random, drawnFrom = q.items.length) => ({
        like: n % rows,
        items: Array.from({ length }, () => randomIndex(random, drawnFrom)),
      }),
    };
  }
  const { students, start, item } = schedule;
  return {
    length: item.length / students.length,
    student(n) {
      const like = Math.floor(((n * GOLDEN) % 1) * students.length);
      return { like, items: [...item.subarray(start[like], start[like + 1])] };
    },
  };
}

/** Checks a design, and lists its true values. */
export function studyOf(request: StudyDesign): Study {
  checkGiven('The request', request);
  const { q, schedule, parameters = new Map() } = request;
  const { model, switches } = resolveModel(request);
  checkQMatrix(q);
  if (q.items.length === 0) throw new InputError('The Q-matrix has no step that needs a skill.');
  const design = schedule ? { ...schedule, q } : simulatedDesign(q, 2);
  const specs = model.parameters(switches).filter(({ drawn }) => !drawn);
  if (specs.some(({ per }) => per === 'student')) {
    throw new InputError(
      `In ${model.name} each student has values of their own, so more students would not narrow any of them. Only more answers by each would.`,
    );
  }
  checkValues(specs, parameters);
  const values = specs.flatMap((spec) => {
    const { per, domain, range } = spec;
    const span = range[1] - range[0];
    return trueValues([spec], design, parameters).map((value) => ({ ...value, per, domain, span }));
  });
  if (values.length > MOST_VALUES) {
    throw new InputError(
      `${model.name} has ${values.length.toLocaleString('en')} values on this Q-matrix, and a plan can take ${MOST_VALUES}. Use fewer steps, or plan for one skill.`,
    );
  }
  return { model, switches, specs, design, values, ...studentsOf(request) };
}

/** The same design in Coetzee's terms, where it is plain KT on one skill. Its information is exact. */
export function asPopulation({ model, values }: Study, steps?: number): Population | undefined {
  const inLimits = steps !== undefined && steps >= STEPS_RULE.min && steps <= STEPS_RULE.max;
  if (model.id !== 'kt' || values.length !== 4 || !inLimits) return undefined;
  const truth = toParameters(values);
  return { steps, truth: byName((name) => [...(truth.get(name)?.values() ?? [])][0]) };
}
