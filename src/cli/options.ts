/** Options that several commands share, and their parsers. */
import { InvalidArgumentError, Option, type Command, type OptionValues } from 'commander';
import { checkNumber } from '../core/text/errors.ts';
import { parseVariant } from '../core/analysis/evaluation/variants.ts';
import { catalogue } from '../core/models/catalogue.ts';
import type { Switches } from '../core/inference/types.ts';
import type { Switch } from '../core/models/base/model.ts';
import { THREADS_RULE } from '../core/runner.ts';

export function number(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) {
    throw new InvalidArgumentError('It must be a number, such as 20 or 0.25.');
  }
  return value;
}

export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export interface CommonOptions {
  readonly json?: boolean;
  readonly seed: number;
  readonly threads?: number;
}

/** Every command accepts these, so that a script can pass them to any. */
export function withCommonOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON in place of tables')
    .option('--seed <n>', 'the seed of every random draw', number, 1)
    .option('--threads <n>', 'the most threads to use; results do not depend on it', (text) =>
      checkNumber('--threads', number(text), THREADS_RULE),
    );
}

const ALL_SWITCHES: readonly Switch[] = catalogue.flatMap((model) => model.switches);
const SWITCH_NAMES = [...new Set(ALL_SWITCHES.map(({ name }) => name))];

/** One option for each switch in the catalogue, such as --clock. --model may hold them too, as in kt:forgetting=on. */
export function withSwitchOptions(command: Command): Command {
  for (const name of SWITCH_NAMES) {
    const forms = ALL_SWITCHES.filter((candidate) => candidate.name === name);
    const values = new Set(forms.flatMap(({ choices }) => choices.map(({ value }) => value)));
    const option = new Option(`--${name} <choice>`, forms[0].label.toLowerCase());
    command.addOption(option.choices([...values]).helpGroup('Model switches:'));
  }
  return command.hook('preAction', () => {
    const { model } = command.opts<{ model?: string }>();
    if (!model?.includes(':')) return;
    const variant = parseVariant(model);
    command.setOptionValue('model', variant.model);
    for (const [name, value] of Object.entries(variant.switches))
      command.setOptionValue(new Option(`--${name}`).attributeName(), value);
  });
}

/** The value that was given for an option, by its flag. */
export function valueOf(options: OptionValues, flag: string): unknown {
  return options[new Option(flag).attributeName()];
}

export function chosenSwitches(options: OptionValues): Switches {
  return Object.fromEntries(
    SWITCH_NAMES.flatMap((name) => {
      const value = valueOf(options, `--${name}`);
      return typeof value === 'string' ? [[name, value]] : [];
    }),
  );
}
