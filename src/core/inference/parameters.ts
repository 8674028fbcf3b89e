import type { Design } from '../data/dataset.ts';
import { checkNumber, InputError } from '../text/errors.ts';

/** Values by parameter name and then by what each belongs to: `get('learn').get('fractions')`. */
export type Parameters = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** The `of` of a parameter that the whole model shares. */
export const SHARED = 'all';

export const PRIOR_FAMILIES = ['uniform', 'normal', 'lognormal', 'beta'] as const;

/** The two numbers are (low, high), (mean, sd), the logarithm's, or (alpha, beta). */
export interface Prior {
  readonly family: (typeof PRIOR_FAMILIES)[number];
  readonly values: readonly [number, number];
}

/**
 * What a parameter governs: knowledge at the start, learning or forgetting, a lucky or an unlucky
 * answer, a student's ability, the curve that ability passes through, or a term of the answer's chance.
 */
type Role = 'initial' | 'transition' | 'guess' | 'slip' | 'proficiency' | 'curve' | 'term';

/** The page's colours, each named after the parameter that first had it. */
type Colour =
  'prior' | 'learn' | 'guess' | 'slip' | 'forget' | 'a' | 'b' | 'theta' | 'drift' | 'wander';

export interface ParameterSpec {
  /** As in files and JSON: `prior`, `learn`, `guess`, `slip`, `a`, `b`, `theta` and so on. */
  readonly name: string;
  readonly label: string;
  /** One plain sentence, for someone who has never met the model. */
  readonly meaning: string;
  readonly role: Role;
  readonly colour: Colour;
  /** What there is one value for, as a noun: `skill`, `item`, `student`, `model`, `group`. */
  readonly per: string;
  /** The `of` of each value. */
  keys(design: Design): readonly string[];
  /** It is optimised as its logit, as its logarithm, or as it stands. */
  readonly scale: 'probability' | 'positive' | 'real';
  /** The values that the model accepts. */
  readonly domain: readonly [number, number];
  /** The part of the domain that a default fit keeps to. */
  readonly bounds?: readonly [number, number];
  /** The default prior, where it is not uniform within the bounds. A family's fit may refine it. */
  readonly prior?: Prior;
  /** Where a search for the estimate begins. By default, at the mean of the typical values. */
  readonly start?: number;
  /** The name of the parameter whose sum with this one must stay below 1, so that knowing helps. */
  readonly partner?: string;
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
