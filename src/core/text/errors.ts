/** A fault in what the user supplied. Its message names the cause and is shown as it stands. */
export class InputError extends Error {
  override name = 'InputError';

  /** An error that has crossed from a worker keeps its name, but not its class. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return this === InputError ? isInputError(error) : super[Symbol.hasInstance](error);
  }
}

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

/** A limit is never rounded, or a refusal could quote a value that lies within it. */
const inFull = (limit: number): string =>
  limit.toLocaleString('en', { maximumSignificantDigits: 15 });

function spanOf({ min, max }: NumberRule): string {
  if (max === Infinity) return min === -Infinity ? '' : ` of at least ${inFull(min)}`;
  return min === -Infinity
    ? ` of at most ${inFull(max)}`
    : ` from ${inFull(min)} to ${inFull(max)}`;
}

/** Returns `value`, or throws an error that quotes it beside the rule that it breaks. */
export function checkNumber(label: string, value: number, rule: NumberRule): number {
  const { min, max, whole = false } = rule;
  const isNumber = whole ? Number.isInteger(value) : Number.isFinite(value);
  if (isNumber && value >= min && value <= max) return value;
  const wanted = `a ${whole ? 'whole ' : ''}number${spanOf(rule)}`;
  if (value === undefined) throw new InputError(`${label} is missing. It must be ${wanted}.`);
  const given = typeof value === 'string' ? `the text ${JSON.stringify(value)}` : String(value);
  throw new InputError(`${label} must be ${wanted}, not ${given}.`);
}
