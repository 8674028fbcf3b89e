import { Command, Option } from 'commander';
import { count } from '../../core/text/wording.ts';
import { resampleLikelihoods } from '../../core/analysis/evaluation/bootstrap.ts';
import { compareModels, type ComparisonRow } from '../../core/analysis/evaluation/compare.ts';
import { fewStudentsNote, gapFrom, type Gap } from '../../core/analysis/evaluation/verdicts.ts';
import { SPLITS, type SplitSettings } from '../../core/analysis/evaluation/splits.ts';
import { InputError } from '../../core/text/errors.ts';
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

interface Standings {
  readonly best: string;
  readonly answers: number;
  readonly students: number;
  /** In log-likelihood, from the best model's. */
  readonly gaps: ReadonlyMap<ComparisonRow, Gap | null>;
  readonly warnings: readonly string[];
}

function standingsOf(rows: readonly ComparisonRow[], seed: number): Standings {
  const scored = rows.filter(({ scores }) => scores);
  const all = resampleLikelihoods(
    rows.flatMap(({ scores }) => scores ?? []),
    seed,
  );
  const [best, ...rivals] = scored
    .map((row, at) => ({ row, name: row.settings.model, scores: all[at] }))
    .toSorted((x, y) => y.scores.metrics.logLikelihood - x.scores.metrics.logLikelihood);
  const few = rivals.length > 0 && fewStudentsNote(best.scores, rivals, 'logLikelihood');
  return {
    best: best.name,
    answers: best.scores.answers,
    students: best.scores.students,
    gaps: new Map(
      rivals.map(({ row, scores }) => [row, gapFrom(best.scores, scores, 'logLikelihood')]),
    ),
    warnings: few ? [few] : [],
  };
}

function verdictsOf({ best, answers, students, gaps }: Standings): string {
  const scored = `Scored on ${count(answers, 'held-out answer')} by ${count(students, 'student')}.`;
  if (gaps.size === 0) return scored;
  const lines = [...gaps].map(([{ settings }, gap]) => [
    settings.model,
    gap?.estimate,
    gap?.low,
    gap?.high,
    gap?.verdict,
  ]);
  const heading = `${scored} ${best} has the highest log-likelihood. The gaps from it, with 95% intervals:`;
  return `${heading}\n\n${table(['model', 'gap', 'low', 'high', 'verdict'], lines)}`;
}

function scoreTable(rows: readonly ComparisonRow[], withCriteria: boolean): string {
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
  .option('--folds <n>', 'folds of students or items', number, 5)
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

    const standings = standingsOf(rows, seed);
    const results = rows.map(({ settings, scores, error }, at) => ({
      model: settings.model,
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
    note([...readingNotes(reading), ...failures, ...standings.warnings]);
  },
);
