import { SEED_RULE } from '../../core/math/random.ts';
import type { Quantity } from '../../core/inference/specs.ts';
import { parameterColour } from '../plot/colours.ts';
import { numberField, type NumberField, type NumberOptions } from './fields.ts';

export const seedField: NumberField = numberField({
  ...SEED_RULE,
  label: 'Seed',
  help: 'The same seed always gives the same simulated students. Change it to draw new ones.',
  default: 1,
  slider: 'none',
});

/** The field's usual symbols, by parameter. */
export const NOTATION: Readonly<Partial<Record<string, string>>> = {
  prior: 'P(L₀)',
  learn: 'P(T)',
  guess: 'P(G)',
  slip: 'P(S)',
  forget: 'P(F)',
};

/** A slider for one of the parameters in core/inference/specs.ts, in its own colour. */
export function parameterField(
  quantity: Quantity,
  overrides: Partial<NumberOptions & { default: number; label: string }> = {},
): NumberField {
  return numberField({
    label: quantity.label,
    symbol: overrides.label ? undefined : NOTATION[quantity.name],
    help: quantity.meaning,
    default: quantity.typical[0],
    min: quantity.range[0],
    max: quantity.range[1],
    colour: parameterColour(quantity),
    ...overrides,
  });
}
