import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../core/text/errors.ts';
import type { FitSettings } from '../core/models/fit.ts';
import type { FitOptions } from '../core/inference/types.ts';
import { METHODS, type Method } from '../core/models/base/model.ts';
import type { Prior } from '../core/inference/parameters.ts';
import { number, valueOf, withSwitchOptions, type CommonOptions } from './options.ts';

export interface FitFlags extends CommonOptions {
  readonly mle?: boolean;
  readonly method?: Method;
  readonly chains?: number;
  readonly draws?: number;
  readonly burnIn?: number;
  readonly fix?: FitOptions['fixed'];
  readonly bound?: FitOptions['bounds'];
  readonly mcmcPrior?: FitOptions['priors'];
}

/** A parser for a repeatable NAME=… option. `pattern` captures the parts that follow the sign. */
function byName<Value>(pattern: RegExp, example: string, read: (parts: string[]) => Value) {
  return (text: string, earlier: Record<string, Value> = {}): Record<string, Value> => {
    const [, name, ...parts] = new RegExp(`^([^=]+)=${pattern.source}$`).exec(text) ?? [];
    if (name === undefined) throw new InvalidArgumentError(`Write it like ${example}.`);
    return { ...earlier, [name]: read(parts) };
  };
}

export function withFitOptions(command: Command): Command {
  const readPrior = ([family, x, y]: string[]): Prior => ({
    family: family as Prior['family'],
    values: [number(x), number(y)],
  });
  command
    .optionsGroup('Fitting:')
    .option('--mle', 'maximum likelihood: no default priors or bounds')
    .addOption(
      new Option(
        '--method <method>',
        'em for the point estimate (the default), or MCMC where the model has it',
      ).choices(METHODS),
    )
    .option(
      '--fix <name=value>',
      'hold a parameter still (repeatable)',
      byName(/(.+)/, 'slip=0.1', ([x]) => number(x)),
    )
    .option(
      '--bound <name=low:high>',
      'keep a parameter within bounds (repeatable)',
      byName(/(.+):(.+)/, 'guess=0:0.3', (ends) => ends.map(number)),
    )
    .option('--chains <n>', 'MCMC chains', number)
    .option('--draws <n>', 'kept draws for each chain; by default, until they converge', number)
    .option('--burn-in <n>', 'sweeps to discard from each chain', number)
    .option(
      '--mcmc-prior <name=family:x:y>',
      'a prior in place of the default (repeatable)',
      byName(/(uniform|normal|lognormal|beta):(.+):(.+)/, 'learn=beta:2:5', readPrior),
    );
  return withSwitchOptions(command);
}

export function fitSettingsOf(flags: FitFlags): Omit<FitSettings, 'model' | 'switches'> {
  const { seed, mle, method, chains, draws, burnIn } = flags;
  const both = Object.keys(flags.fix ?? {}).find((name) => Object.hasOwn(flags.bound ?? {}, name));
  if (both) throw new InputError(`Give "${both}" to --fix or to --bound, not to both.`);
  return {
    seed,
    mle,
    method,
    chains,
    draws,
    burnIn,
    fixed: flags.fix,
    bounds: flags.bound,
    priors: flags.mcmcPrior,
  };
}

/** For a point estimate: a note on each option that only MCMC reads. */
export function unusedMcmcOptions(flags: FitFlags): string[] {
  return ['--method', '--chains', '--draws', '--burn-in', '--mcmc-prior']
    .filter((flag) => valueOf(flags, flag) !== undefined && valueOf(flags, flag) !== 'em')
    .map((flag) => `${flag} had no effect, because this fit did not use MCMC.`);
}
