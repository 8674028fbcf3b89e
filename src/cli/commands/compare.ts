import { Command, Option } from 'commander';
import pMap from 'p-map';
import { count } from '../../core/text/wording.ts';
import { compareModels } from '../../core/analysis/evaluation/compare.ts';
import { writeFolds } from '../../core/analysis/evaluation/folds-csv.ts';
import { parseVariant, writeVariant } from '../../core/analysis/evaluation/variants.ts';
import { SPLITS, type SplitSettings } from '../../core/analysis/evaluation/splits.ts';
import { InputError } from '../../core/text/errors.ts';
import { catalogue, findModel, resolveModel, switchesFor } from '../../core/models/catalogue.ts';
import type { FitSettings } from '../../core/models/fit.ts';
import { checkCost } from '../../core/models/cost.ts';
import { checkOutput, loadFile, saveFile } from '../files.ts';
import { fitSettingsOf, withFitOptions, type FitFlags } from '../fit-options.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { chosenSwitches, number, repeated, withCommonOptions } from '../options.ts';
import { note, print } from '../output.ts';
import { scoreTable, standingsOf, verdictsOf, type Row } from '../standings.ts';
import { withRunner } from '../threads.ts';

interface Flags extends FitFlags, ReadFlags, Omit<SplitSettings, 'seed'> {
  readonly models?: string;
  readonly predictions?: readonly string[];
  readonly exportFolds?: string;
  readonly folds: number;
  readonly criteria?: boolean;
}

/** The listed models and variants, each once. */
function namesOf({ models = '', predictions, exportFolds }: Flags): string[] {
  const names = models
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean)
    .flatMap((name) =>
      name === 'all' ? catalogue.map(({ id }) => id) : writeVariant(parseVariant(name)),
    );
  if (names.length > 0 || predictions || exportFolds) return [...new Set(names)];
  throw new InputError('--models needs at least one id, such as kt,pfa.');
}

/** Each model takes those of the switches, fixed values, bounds and method that it has. A variant's own come first. */
function settingsOf(names: readonly string[], flags: Flags): FitSettings[] {
  const { fixed = {}, bounds = {}, method, ...shared } = fitSettingsOf(flags);
  const settings = names.map(parseVariant).map((variant) => {
    const model = findModel(variant.model);
    const switches = { ...switchesFor(model, chosenSwitches(flags)), ...variant.switches };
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

const command = new Command('compare')
  .description('score models on held-out answers')
  .argument('<file>', 'the answers')
  .option('--models <ids>', 'ids or variants joined by commas, as in kt,kt:forgetting=on, or all')
  .addOption(new Option('--split <split>', 'what is held out').choices(SPLITS).default('students'))
  .option('--folds <n>', 'folds of students or items', number, 5)
  .option('--criteria', 'also fit all the answers, for AIC and BIC')
  .option('--export-folds <file>', 'save each answer with its fold, as CSV')
  .option(
    '--predictions <file>',
    'also score those folds with a prediction column (repeatable)',
    repeated,
  );

export const compare: Command = withReadOptions(withFitOptions(withCommonOptions(command))).action(
  async (path: string, flags: Flags) => {
    const { split, folds, seed, criteria = false, exportFolds, predictions: paths = [] } = flags;
    const names = namesOf(flags);
    const models = settingsOf(names, flags);
    checkOutput(exportFolds, [path, flags.qmatrix, ...paths]);
    const { reading } = await readInput(path, flags);
    const { data } = reading;
    const predictions = await pMap(paths, loadFile, { concurrency: 1 });
    checkCost(data, models, (split === 'blocks' ? 1 : folds) + Number(criteria));
    const request = { data, models, predictions, split, folds, seed, criteria };
    const comparison = await withRunner(flags, true, (runner) => compareModels(request, runner));
    if (exportFolds) saveFile(exportFolds, writeFolds({ data, ...comparison.folds }));
    const rows: Row[] = [
      ...comparison.rows.map((row, at) => ({ ...row, name: names[at] })),
      ...comparison.imported.map((scores, at) => ({ scores, name: predictions[at].name })),
    ];
    if (rows.length === 0) {
      const saved = { answers: data.item.length, folds: comparison.folds.training.length };
      const sizes = `${count(saved.answers, 'answer')} and ${count(saved.folds, 'fold')}`;
      print(flags, { ...saved, results: [] }, () => `Saved ${sizes} to ${exportFolds}.`);
      return note(readingNotes(reading));
    }
    const failures = rows.flatMap(({ name, error }) => (error ? `${name}: ${error}` : []));
    if (failures.length === rows.length) throw new InputError(failures[0]);

    const standings = standingsOf(rows, seed);
    const results = rows.map(({ name, settings, scores, error }, at) => ({
      model: name,
      switches: settings && resolveModel(settings).switches,
      method: scores?.method,
      ...scores?.metrics,
      ...scores?.criteria,
      gap: standings.gaps.get(rows[at]),
      seconds: scores?.seconds,
      warnings: scores?.warnings,
      error,
    }));
    const { gaps: _gaps, ...summary } = standings;
    print(
      flags,
      { ...summary, results },
      () => `${scoreTable(rows, criteria)}\n\n${verdictsOf(standings)}`,
    );
    const doubts = comparison.imported.flatMap(({ warnings }, at) =>
      warnings.map((warning) => `${predictions[at].name}: ${warning}`),
    );
    note([...readingNotes(reading), ...failures, ...doubts, ...standings.warnings]);
  },
);
