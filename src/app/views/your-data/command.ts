import { argumentsFor, shellWord } from '../../../core/data/read/options/flags.ts';
import type { ReadRequest } from '../../../core/data/read/read-data.ts';
import type { FitSettings } from '../../../core/models/fit.ts';

type Value = string | number | undefined;

function option(flag: string, ...values: readonly Value[]): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [flag, String(value)]));
}

const path = (name: string): string => (name.startsWith('-') ? `./${name}` : name);

function readingWords({ file, qMatrix, options = {} }: ReadRequest): string[] {
  return [path(file.name), ...option('--qmatrix', qMatrix?.name), ...argumentsFor(options)];
}

function fittingWords(settings: FitSettings): string[] {
  const { model, switches = {}, method, mle, seed, fixed = {}, bounds = {} } = settings;
  return [
    ...option('--model', model),
    ...Object.entries(switches).flatMap(([name, value]) => option(`--${name}`, value)),
    ...option('--method', method === 'em' ? undefined : method),
    ...option('--chains', settings.chains),
    ...option('--draws', settings.draws),
    ...option('--burn-in', settings.burnIn),
    ...option(
      '--mcmc-prior',
      ...Object.entries(settings.priors ?? {}).map(
        ([name, { family, values }]) => `${name}=${family}:${values.join(':')}`,
      ),
    ),
    ...(mle ? ['--mle'] : []),
    ...option('--fix', ...Object.entries(fixed).map(([name, value]) => `${name}=${value}`)),
    ...option(
      '--bound',
      ...Object.entries(bounds).map(([name, ends]) => `${name}=${ends.join(':')}`),
    ),
    ...option('--seed', seed),
  ];
}

/** The command that repeats a fit or, given a parameter file's name, the predictions from it. */
export function commandFor(
  request: ReadRequest,
  settings: FitSettings,
  parameterFile?: string,
): string {
  const words =
    parameterFile === undefined
      ? ['fit', ...readingWords(request), ...fittingWords(settings)]
      : ['predict', ...readingWords(request), '--params', parameterFile];
  return ['bkt-playground', ...words].map(shellWord).join(' ');
}

export function skillsCommand(request: ReadRequest, settings: FitSettings): string {
  return ['bkt-playground', 'skills', ...readingWords(request), ...fittingWords(settings)]
    .map(shellWord)
    .join(' ');
}
