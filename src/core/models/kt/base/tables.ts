/** KT's parameters as flat tables, with one value for each skill or for each student. */
import type { Design } from '../../../data/dataset.ts';
import { clamp } from '../../../math/clamp.ts';
import type { Switches } from '../../../inference/types.ts';
import type { Switch } from '../../base/model.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../../inference/parameters.ts';
import { QUANTITIES, type Scope } from '../../../inference/specs.ts';
import { perName, type HmmName, type Tables } from '../../../hmm/values.ts';

export const forgetting: Switch = {
  name: 'forgetting',
  label: 'Forgetting',
  help: 'Whether a known skill can be lost again.',
  choices: [
    { value: 'off', label: 'Off' },
    { value: 'on', label: 'On' },
  ],
};

export function forgets(switches: Switches): boolean {
  return switches.forgetting === 'on';
}

export function hmmSpecs(scopeOf: (name: HmmName) => Scope, switches: Switches): ParameterSpec[] {
  const specs = Object.values(perName((name) => ({ ...QUANTITIES[name], ...scopeOf(name) })));
  return specs.filter((spec) => spec.name !== 'forget' || forgets(switches));
}

/** Without forgetting, the table of `forget` holds zeros. */
export function tablesOf(
  scope: Scope,
  design: Design,
  parameters: Parameters,
  switches: Switches,
): Tables {
  const tables = perName((name) => valuesOf({ ...QUANTITIES[name], ...scope }, design, parameters));
  if (!forgets(switches)) tables.forget.fill(0);
  return tables;
}

export function withDefault(setting: Switch, value: string): Switch {
  const rank = (choice: { value: string }): number => (choice.value === value ? 0 : 1);
  return { ...setting, choices: setting.choices.toSorted((x, y) => rank(x) - rank(y)) };
}

/** A probability to start a search from. Nearer to 0 or 1, the log-odds would lie on a plateau. */
export function offPlateau(probability: number): number {
  return clamp(probability, 1e-3, 1 - 1e-3);
}
