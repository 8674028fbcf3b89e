import { Command, Option } from 'commander';
import { compareModels, type ComparisonRow } from '../../core/evaluation/compare.ts';
import { SPLITS, type SplitSettings } from '../../core/evaluation/splits.ts';
import { InputError } from '../../core/errors.ts';
import { catalogue, findModel, resolveModel, switchesFor } from '../../core/models/catalogue.ts';
import type { FitSettings } from '../../core/models/fit.ts';
import { checkCost } from '../cost.ts';
import { fitSettingsOf, withFitOptions, type FitFlags } from '../fit-options.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { chosenSwitches, number, withCommonOptions } from '../options.ts';
import { note, print, table } from '../output.ts';
import { withRunner } from '../threads.ts';

interface Flags extends FitFlags, ReadFlags, Omit<SplitSettings, 'seed'> {
  readonly models: string;
  readonly folds: number;
  readonly criteria?: boolean;
}

/** Each model takes those of the switches, fixed values, bounds and method that it has. */
function settingsOf(flags: Flags): FitSettings[] {
  const ids = flags.models
    .split(',')
    .map((id) => id.trim())
    .filter(Boolean);
  if (ids.length === 0) throw new InputError('--models needs at least one id, such as kt,pfa.');
  const models = flags.models === 'all' ? catalogue : ids.map(findModel);
  const { fixed = {}, bounds = {}, method, ...shared } = fitSettingsOf(flags);
  const settings = models.map((model) => {
    const switches = switchesFor(model, chosenSwitches(flags));
    const specs = model.parameters(resolveModel({ model: model.id, switches }).switches);
    const own = <Value>(byName: Record<string, Value>): Record<string, Value> =>
      Object.fromEntries(
        Object.entries(byName).filter(([name]) => specs.some((spec) => spec.name === name)),
      );
    return {
      ...shared,
      model: model.id,
      switches,
      method: model.sample && method,
      fixed: own(fixed),
      bounds: own(bounds),
    };
  });
  const taken = settings.flatMap((s) => Object.keys({ ...s.switches, ...s.fixed, ...s.bounds }));
  const spare = Object.keys({ ...chosenSwitches(flags), ...fixed, ...bounds }).find(
    (name) => !taken.includes(name),
  );
  if (spare) throw new InputError(`None of these models takes that setting of "${spare}".`);
  return settings;
}

const SCORES = [
  'accuracy',
  'accuracyOnCorrect',
  'accuracyOnIncorrect',
  'auc',
  'rmse',
  'logLikelihood',
] as const;

function readable(rows: readonly ComparisonRow[], withCriteria: boolean): string {
  const criteria = withCriteria ? (['aic', 'bic'] as const) : [];
  return table(
    ['model', ...SCORES, ...criteria, 'seconds'],
    rows.map(({ settings, scores }) => [
      settings.model,
      ...SCORES.map((score) => scores?.metrics[score]),
      ...criteria.map((criterion) => scores?.criteria?.[criterion]),
      scores?.seconds,
    ]),
  );
}

const command = new Command('compare')
  .description('score models on held-out answers')
  .argument('<file>', 'the answers')
  .requiredOption('--models <ids>', 'ids joined by commas, or all')
  .addOption(new Option('--split <split>', 'what is held out').choices(SPLITS).default('students'))
  .option('--folds <n>', 'folds of students', number, 5)
  .option('--criteria', 'also fit all the answers, for AIC and BIC');

export const compare: Command = withReadOptions(withFitOptions(withCommonOptions(command))).action(
  async (path: string, flags: Flags) => {
    const { split, folds, seed, criteria = false } = flags;
    const models = settingsOf(flags);
    const { reading } = await readInput(path, flags);
    checkCost(reading.data, models, (split === 'blocks' ? 1 : folds) + Number(criteria));
    const request = { data: reading.data, models, split, folds, seed, criteria };
    const { rows } = await withRunner(flags, true, (runner) => compareModels(request, runner));
    const failures = rows.flatMap(({ settings, error }) =>
      error ? `${settings.model}: ${error}` : [],
    );
    if (failures.length === rows.length) throw new InputError(failures[0]);

    const results = rows.map(({ settings, scores, error }) => ({
      model: settings.model,
      method: scores?.method,
      ...scores?.metrics,
      ...scores?.criteria,
      seconds: scores?.seconds,
      warnings: scores?.warnings,
      error,
    }));
    print(flags, { results }, () => readable(rows, criteria));
    note([...readingNotes(reading), ...failures]);
  },
);
