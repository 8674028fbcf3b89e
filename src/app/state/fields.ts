/** The kinds of setting. One declaration gives a setting's control, limits and form in a link. */
import { quoted } from '../../core/text/wording.ts';
import { checkNumber, InputError, type NumberRule } from '../../core/text/errors.ts';

interface Described<Value> {
  readonly label: string;
  /** One plain sentence, shown on request beside the control. */
  readonly help?: string;
  readonly default: Value;
  /** The field's notation, shown beside the label. */
  readonly symbol?: string;
  /** It changes only what is in focus, so a lesson does not mind it. */
  readonly incidental?: boolean;
}

export interface Field<Value> extends Described<Value> {
  encode(value: Value): string;
  /** Throws an error that names the cause when the text is not a valid value. */
  decode(text: string): Value;
}

export interface NumberOptions extends NumberRule {
  /** The slider's step. It defaults to 1 for whole numbers, and otherwise to 0.01. */
  readonly step?: number;
  /** `log` spreads the slider by ratio. `none` gives only a box to type in. */
  readonly slider?: 'linear' | 'log' | 'none';
  /** A CSS colour for the slider. */
  readonly colour?: string;
}

export interface NumberField extends Field<number>, NumberOptions {
  readonly kind: 'number';
}

export function numberField(options: Described<number> & NumberOptions): NumberField {
  return {
    ...options,
    kind: 'number',
    encode: String,
    // Through `this`, a copy with other limits keeps to its own.
    decode(text) {
      return readNumber(this.label, text, this);
    },
  };
}

/** Reads a number as people type it: `0.25`, `0,25`, `1,000` or `1e6`. */
export function readNumber(label: string, text: string, rule: NumberRule): number {
  const trimmed = text.trim().replace('−', '-');
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(trimmed) && rule.max >= 1000;
  const value = Number(trimmed.replaceAll(',', grouped ? '' : '.'));
  if (trimmed === '' || Number.isNaN(value)) {
    throw new InputError(`${label} must be a number, not ${quoted(text)}.`);
  }
  return checkNumber(label, value, rule);
}

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  /** A heading to list it under. */
  readonly group?: string;
}

export interface ChoiceField<Value extends string = string> extends Field<Value> {
  readonly kind: 'choice';
  readonly choices: readonly Choice<Value>[];
}

export function choiceField<const Value extends string>(
  options: Described<NoInfer<Value>> & { readonly choices: readonly Choice<Value>[] },
): ChoiceField<Value> {
  return {
    ...options,
    kind: 'choice',
    encode: String,
    decode(text) {
      const choice = options.choices.find(({ value }) => value === text);
      if (!choice) throw new InputError(`${options.label} cannot be ${quoted(text)}.`);
      return choice.value;
    },
  };
}

export interface FlagField extends Field<boolean> {
  readonly kind: 'flag';
}

export function flagField(options: Described<boolean>): FlagField {
  return {
    ...options,
    kind: 'flag',
    encode: (value) => (value ? '1' : '0'),
    decode(text) {
      if (text === '0' || text === '1') return text === '1';
      throw new InputError(`${options.label} must be 0 or 1, not ${quoted(text)}.`);
    },
  };
}

/** Text that must match `pattern`, which also limits its length. */
export function textField(
  options: Described<string> & { readonly pattern: RegExp },
): Field<string> {
  return {
    ...options,
    encode: String,
    decode(text) {
      if (options.pattern.test(text)) return text;
      throw new InputError(`${options.label} cannot be ${quoted(text)}.`);
    },
  };
}

/** A list of words, each of which `accepts` must pass. */
export function listField(
  options: Described<readonly string[]> & { readonly accepts: (word: string) => boolean },
): Field<readonly string[]> {
  return {
    ...options,
    encode: (words) => words.join(','),
    decode(text) {
      const words = [...new Set(text.split(',').filter(Boolean))];
      const bad = words.find((word) => !options.accepts(word));
      if (bad === undefined) return words;
      throw new InputError(`${options.label} cannot include ${quoted(bad)}.`);
    },
  };
}

/** Any other value, as JSON that a zod schema checks. */
export function jsonField<Value>(
  options: Described<NoInfer<Value>> & { readonly schema: { parse(input: unknown): Value } },
): Field<Value> {
  return {
    ...options,
    encode: (value) => JSON.stringify(value),
    decode(text) {
      try {
        return options.schema.parse(JSON.parse(text));
      } catch (cause) {
        throw new InputError(`${options.label} is cut short or out of its limits.`, { cause });
      }
    },
  };
}
