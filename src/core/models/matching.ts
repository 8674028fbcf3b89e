/** Finding the values that belong to some data, among parameters that were fitted elsewhere. */
import type { Design } from '../data/dataset.ts';
import { quotedList } from '../text/wording.ts';
import { InputError } from '../text/errors.ts';
import { splitClassKey } from './base/compound-keys.ts';
import { checkValues } from './input-checks.ts';
import { SHARED, type Parameters, type ParameterSpec } from '../inference/parameters.ts';

type Values = ReadonlyMap<string, number>;

/** New groups still get their own skill's values, and patterns are read by skill name. */
const NEED_NO_MATCH = ['model', 'group', 'skill pattern'];

/** The reader names a step "problem / step", and an item of several skill sets "item [skills]". */
const STEP_JOINER = ' / ';

/**
 * The parameters, with each value by skill and item also under the design's name for that item.
 * Some skills or items may be new, and are pooled later. If all are, the parameters are refused.
 */
export function matchParameters(
  specs: readonly ParameterSpec[],
  design: Design,
  parameters: Parameters,
): Parameters {
  checkValues(specs, parameters);
  const matched = new Map(parameters);
  for (const spec of specs) {
    const given = parameters.get(spec.name);
    if (!given?.size || given.has(SHARED) || spec.drawn || NEED_NO_MATCH.includes(spec.per))
      continue;
    const keys = spec.keys(design);
    const values = spec.per === 'item' ? underOwnNames(keys, given) : given;
    const isFound = (key: string): boolean =>
      values.has(key) || (spec.per !== 'skill' && values.has(splitClassKey(key)?.skill ?? key));
    // An item's offset only adjusts its skill's values, which serve new items as they are.
    const needed = keys.length > 0 && !spec.name.endsWith('-by-item');
    if (needed && !keys.some(isFound)) throw mismatch(spec, keys, [...given.keys()]);
    matched.set(spec.name, values);
  }
  return matched;
}

/** pyBKT's classes are problems, which it tells apart by skill and never by step. */
function underOwnNames(keys: readonly string[], given: Values): Values {
  const withValuesOf = (sourcesOf: (key: string) => string[]): Values => {
    const values = new Map(given);
    for (const key of keys) {
      if (given.has(key) || !splitClassKey(key)) continue;
      const value = sourcesOf(key)
        .map((source) => given.get(source))
        .find((own) => own !== undefined);
      if (value !== undefined) values.set(key, value);
    }
    return values;
  };
  const byItem = withValuesOf((key) => [withoutSkills(key)]);
  return keys.some((key) => byItem.has(key)) ? byItem : withValuesOf(problemsOf);
}

function withoutSkills(key: string): string {
  const suffix = ` [${splitClassKey(key)?.skill}]`;
  return key.endsWith(suffix) ? key.slice(0, -suffix.length) : key;
}

/** Either name may itself hold the joiner, so each place is tried, the last first. */
function problemsOf(key: string): string[] {
  const parts = key.split(STEP_JOINER);
  return parts.slice(1).map((_, cut) => parts.slice(0, -1 - cut).join(STEP_JOINER));
}

function mismatch(
  { name, per }: ParameterSpec,
  keys: readonly string[],
  given: readonly string[],
): InputError {
  const advice =
    per === 'item' && splitClassKey(given[0])
      ? 'pyBKT’s items are the column template_id or Problem Name, unless it was given another. Choose that column as the item in the preview, or with --item-column template_id.'
      : 'Use parameters that were fitted to the same names, or fit the model to these answers.';
  return new InputError(
    `The parameters match no ${per} in the answers. They give ${name} for ${quotedList(given)}, and the answers have ${quotedList(keys)}. ${advice}`,
  );
}
