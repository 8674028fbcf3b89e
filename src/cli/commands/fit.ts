import { Command } from 'commander';
import { writeParameters } from '../../core/files/parameters-csv.ts';
import { checkFit, misfitWarnings } from '../../core/analysis/evaluation/check-fit.ts';
import { resolveModel, type ModelChoice } from '../../core/models/catalogue.ts';
import { fitModel, fitPoint, type Fit, type FitRequest } from '../../core/models/fit.ts';
import { methodOf } from '../../core/models/method.ts';
import { checkCost } from '../../core/models/cost.ts';
import { fitSettingsOf, unusedMcmcOptions, withFitOptions, type FitFlags } from '../fit-options.ts';
import { checkOutput, saveFile } from '../files.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { chosenSwitches, withCommonOptions } from '../options.ts';
import { note, print, table } from '../output.ts';

interface Flags extends FitFlags, ReadFlags {
  readonly model: string;
  readonly out?: string;
}

const RUN_ENDINGS = {
  running: 'is running',
  converged: 'converged',
  budget: 'reached the end of its budget',
  requested: 'made the draws asked for',
};

function readable({ model, logLikelihood, seconds, estimates, chains }: Fit): string {
  const fields = [
    'estimate',
    'low',
    'high',
    ...(chains ? (['sd', 'mcError', 'ess', 'rhat'] as const) : []),
  ] as const;
  const rows = estimates.map((estimate) => [
    estimate.name,
    estimate.of,
    ...fields.map((field) => estimate[field]),
    estimate.undetermined ? 'not estimable from these data' : '',
  ]);
  const run = chains
    ? ` MCMC ${RUN_ENDINGS[chains.status]}: ${chains.chains} chains of ${chains.draws} draws.`
    : '';
  const summary = `${model}, ${chains ? 'by MCMC' : 'point estimate'}: log-likelihood ${logLikelihood.toFixed(3)}, in ${seconds.toFixed(3)} s.${run}`;
  return `${table(['name', 'of', ...fields, ''], rows)}\n\n${summary}`;
}

/** The options that choose a model. */
function optionsOf({ model, switches = {} }: ModelChoice): string {
  const usual = resolveModel({ model }).switches;
  const changed = Object.entries(switches).filter(([name, value]) => value !== usual[name]);
  return [['model', model], ...changed].map(([name, value]) => `--${name} ${value}`).join(' ');
}

/** The threads bring every task with them, which a point estimate need not load. */
async function sample(request: FitRequest, flags: Flags): Promise<Fit> {
  const { withRunner } = await import('../threads.ts');
  return withRunner(flags, true, (runner) => fitModel(request, runner));
}

const command = new Command('fit')
  .description('fit a model, and print its parameters with 95% intervals')
  .argument('<file>', 'the answers')
  .requiredOption('--model <id>', 'one of those that `models` lists, or a recipe')
  .option('--out <file>', 'save the parameters as CSV');

export const fit: Command = withReadOptions(withFitOptions(withCommonOptions(command))).action(
  async (path: string, flags: Flags) => {
    const settings = {
      ...fitSettingsOf(flags),
      model: flags.model,
      switches: chosenSwitches(flags),
    };
    const method = methodOf(settings);
    checkOutput(flags.out, [path, flags.qmatrix]);
    const { reading } = await readInput(path, flags);
    checkCost(reading.data, [settings]);
    const request = { ...settings, data: reading.data };
    const result = method === 'mcmc' ? await sample(request, flags) : fitPoint(request);
    if (flags.out !== undefined) saveFile(flags.out, writeParameters(result));

    const { model, switches, logLikelihood, seconds, estimates } = result;
    const check = checkFit({ ...result, data: reading.data, seed: flags.seed });
    const warnings = [
      ...readingNotes(reading),
      ...result.warnings,
      ...misfitWarnings(check, optionsOf),
      ...(method === 'em' ? unusedMcmcOptions(flags) : []),
    ];
    const mcmc = result.chains && { ...result.chains, traces: undefined };
    const json = {
      model,
      switches,
      method,
      logLikelihood,
      seconds,
      warnings,
      check,
      mcmc,
      parameters: estimates,
    };
    print(flags, json, () => readable(result));
    if (!flags.json) note(warnings);
  },
);
