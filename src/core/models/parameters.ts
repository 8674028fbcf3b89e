import type { Design } from '../data/dataset.ts';
import { checkNumber, InputError } from '../errors.ts';

/** Values by parameter name and then by what each belongs to: `get('learn').get('fractions')`. */
export type Parameters = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** The `of` of a parameter that the whole model shares. */
export const SHARED = 'all';

export interface ParameterSpec {
  /** As in files and JSON: `prior`, `learn`, `guess`, `slip`, `a`, `b`, `theta` and so on. */
  readonly name: string;
  readonly label: string;
  /** One plain sentence, for someone who has never met the model. */
  readonly meaning: string;
  /** What there is one value for, as a noun: `skill`, `item`, `student`, `model`, `group`. */
  readonly per: string;
  /** The `of` of each value. */
  keys(design: Design): readonly string[];
  /** The values that the model accepts. */
  readonly domain: readonly [number, number];
  /** The span of a slider or an axis. */
  readonly range: readonly [number, number];
  /** Default true values, repeated along the keys. */
  readonly typical: readonly number[];
  /** Set where a simulation draws the value for each student, so that nobody chooses it. */
  readonly drawn?: boolean;
}

export interface ParameterValue {
  readonly name: string;
  readonly of: string;
  readonly estimate: number;
}

const NOT_VALUES =
  'Parameters must be a list of { name, of, estimate }, with both names as strings.';

/** Whether each value suits its parameter is checked where a model takes them. */
export function toParameters(values: Iterable<ParameterValue>): Parameters {
  const parameters = new Map<string, Map<string, number>>();
  if (!values?.[Symbol.iterator]) throw new InputError(NOT_VALUES);
  for (const value of values) {
    if (typeof value?.name !== 'string' || typeof value.of !== 'string') {
      throw new InputError(NOT_VALUES);
    }
    const { name, of, estimate } = value;
    checkNumber(`${name} of "${of}"`, estimate, { min: -Infinity, max: Infinity });
    parameters.set(name, (parameters.get(name) ?? new Map<string, number>()).set(of, estimate));
  }
  return parameters;
}

/** The default truth for a simulation. */
export function typicalParameters(specs: readonly ParameterSpec[], design: Design): Parameters {
  return new Map(
    specs
      .filter((spec) => !spec.drawn)
      .map(({ name, typical, ...spec }) => [
        name,
        new Map(spec.keys(design).map((key, i) => [key, typical[i % typical.length]])),
      ]),
  );
}

/**
 * One parameter's values in the order of its keys. A key that `parameters` lacks gets the pooled
 * value: the mean of those that it has, or of the typical values where it has none.
 */
export function valuesOf(
  spec: ParameterSpec,
  design: Design,
  parameters: Parameters,
): Float64Array {
  const known = parameters.get(spec.name);
  const pool = known?.size ? [...known.values()] : spec.typical;
  const pooled = pool.reduce((sum, value) => sum + value) / pool.length;
  return Float64Array.from(spec.keys(design), (key) => known?.get(key) ?? pooled);
}
