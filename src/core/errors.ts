/** A fault in what the user supplied. Its message names the cause and is shown as it stands. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An error that has crossed from a worker keeps its name, but not its class. */
export function isInputError(error: unknown): error is Error {
  return error instanceof Error && error.name === 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns `value`, or throws an error that quotes it beside the choices. */
export function checkChoice<Choice extends string>(
  label: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new InputError(`${label} must be one of ${choices.join(', ')}, not "${value}".`);
}

export interface NumberRule {
  readonly min: number;
  readonly max: number;
  readonly whole?: boolean;
}

/** Returns `value`, or throws an error that quotes it beside the rule that it breaks. */
export function checkNumber(label: string, value: number, rule: NumberRule): number {
  const { min, max, whole = false } = rule;
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  const span = `from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  throw new InputError(`${label} must be a ${whole ? 'whole ' : ''}number ${span}, not ${value}.`);
}
