import pMap from 'p-map';
import type { Dataset } from '../../data/dataset.ts';
import type { SourceFile } from '../../data/read/options/options.ts';
import { isInputError } from '../../text/errors.ts';
import { count } from '../../text/wording.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { Fit, FitSettings } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { majority } from '../../models/logistic/majority.ts';
import { LEAST_FORECAST } from '../../models/base/tracing.ts';
import { toParameters } from '../../inference/parameters.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { sharedFitter, type Fitter } from './fitter.ts';
import type { Scores } from './score.ts';
import { NEVER_TESTED, type Folds, type SplitSettings } from './splits.ts';
import type * as evaluationTasks from './tasks.ts';

type Tasks = typeof evaluationTasks;

export interface ComparisonRequest extends SplitSettings {
  readonly data: Dataset;
  readonly models: readonly FitSettings[];
  /** Files of predictions that were made elsewhere, for the folds that `writeFolds` saved. */
  readonly predictions?: readonly SourceFile[];
  /** Whether to resample students, so that `scoreInterval` can give intervals. */
  readonly resample?: boolean;
  /** Whether to fit each model to all the answers too, for AIC and BIC. */
  readonly criteria?: boolean;
}

export interface Criteria {
  readonly freeParameters: number;
  readonly aic: number;
  /** With the number of answers as the sample size. */
  readonly bic: number;
}

export interface ForecastScores extends Scores {
  /** For each answer, its held-out forecast. 0 where it is never tested. */
  readonly predictions: Float64Array;
  readonly warnings: readonly string[];
}

export interface ModelScores extends ForecastScores {
  readonly method: Fit['method'];
  readonly criteria?: Criteria;
  /** Spent fitting and forecasting, summed over the folds. */
  readonly seconds: number;
}

/** A row has `scores`, or an `error` that says why the model cannot handle the data. */
export interface ComparisonRow {
  readonly settings: FitSettings;
  readonly scores?: ModelScores;
  readonly error?: string;
}

export interface Comparison {
  readonly folds: Folds;
  /** The finished rows, in the order asked for. */
  readonly rows: readonly ComparisonRow[];
  /** The scores of each file in `predictions`. */
  readonly imported: readonly ForecastScores[];
}

/** Models in flight at once: enough to keep workers busy, few enough that rows finish in turn. */
const CONCURRENCY = 2;

/** Scores each model on the same held-out answers. `report` receives the rows finished so far. */
export async function compareModels(
  request: ComparisonRequest,
  runner: Runner,
  report: (fraction: number, soFar: Comparison) => void = () => {},
): Promise<Comparison> {
  const { data, models, split, foldsBy, seed } = request;
  checkDataset(data);
  for (const settings of models) resolveModel(settings);
  const dealing = { data, split, folds: request.folds, foldsBy, seed };
  const folds = await withTasks<Tasks>(runner).run('splitAnswers', dealing);
  // A faulty file is refused before any model is fitted.
  const imported = await Promise.all(
    (request.predictions ?? []).map((file) => scoreFile(request, file, folds, runner)),
  );
  const fitter = sharedFitter(runner);
  const finished: (ComparisonRow | undefined)[] = [];
  const soFar = (): Comparison => ({
    folds,
    imported,
    rows: finished.filter((row) => row !== undefined),
  });

  const finish = async (settings: FitSettings, at: number): Promise<void> => {
    finished[at] = await scoreModel(request, settings, folds, runner, fitter).then(
      (scores) => ({ settings, scores }),
      (error: unknown) => {
        if (isInputError(error)) return { settings, error: error.message };
        throw error;
      },
    );
    const comparison = soFar();
    report(comparison.rows.length / models.length, comparison);
  };
  await pMap(models, finish, { concurrency: CONCURRENCY });
  return soFar();
}

async function scoreFile(
  { data, seed = 1, resample }: ComparisonRequest,
  file: SourceFile,
  { foldOf }: Folds,
  runner: Runner,
): Promise<ForecastScores> {
  const tasks = withTasks<Tasks>(runner);
  const predictions = await tasks.run('readPredictions', { file, data, foldOf });
  const resampleSeed = resample ? seed : undefined;
  const scores = await tasks.run('scoreHeldOut', { data, predictions, foldOf, resampleSeed });
  const ruledOut = predictions.filter(
    (chance, i) => foldOf[i] !== NEVER_TESTED && chance === 1 - data.correct[i],
  ).length;
  const warning = `It gives no chance at all to ${count(ruledOut, 'answer')}. Each is scored as a chance of ${LEAST_FORECAST}.`;
  return { ...scores, predictions, warnings: ruledOut > 0 ? [warning] : [] };
}

async function scoreModel(
  { data, seed = 1, resample, criteria }: ComparisonRequest,
  settings: FitSettings,
  { foldOf, training }: Folds,
  runner: Runner,
  fitter: Fitter,
): Promise<ModelScores> {
  const tasks = withTasks<Tasks>(runner);
  const { switches } = resolveModel(settings);
  const fitTo = (answers: Dataset): Promise<Fit> =>
    fitter({ seed, ...settings, intervals: false }, answers);
  const folds = await Promise.all(
    training.map(async (answers, fold) => {
      const fit = await fitTo(answers);
      const parameters = toParameters(fit.estimates);
      const request = { model: fit.model, switches, data, parameters, foldOf, fold };
      return { fit, ...(await tasks.run('forecastFold', request)) };
    }),
  );
  const predictions = new Float64Array(foldOf.length);
  for (let i = 0; i < foldOf.length; i++) predictions[i] = folds[foldOf[i]]?.predictions[i] ?? 0;
  const fits = folds.map(({ fit }) => fit);
  const always = settings.model === majority.id ? commonerAnswer(fits, training) : undefined;
  const resampleSeed = resample ? seed : undefined;
  const [scores, whole] = await Promise.all([
    tasks.run('scoreHeldOut', { data, predictions, foldOf, always, resampleSeed }),
    criteria && folds[0].fit.freeParameters !== undefined ? fitTo(data) : undefined,
  ]);
  return {
    ...scores,
    predictions,
    method: folds[0].fit.method,
    criteria: whole && informationCriteria(whole, data.correct.length),
    warnings: (whole ?? folds[0].fit).warnings,
    seconds: folds.reduce((sum, fold) => sum + fold.fit.seconds + fold.seconds, 0),
  };
}

/**
 * The one answer that the baseline gives in every fold. Near an even split, each fold's own commoner
 * answer is the rarer one among those held out, which scores below either constant answer.
 */
function commonerAnswer(fits: readonly Fit[], training: readonly Dataset[]): 0 | 1 {
  // The rate is (right + ½) / (answers + 1), so these weights pool the folds' counts.
  const lead = fits.reduce(
    (sum, { estimates }, fold) =>
      sum + (estimates[0].estimate - 0.5) * (training[fold].correct.length + 1),
    0,
  );
  return lead >= 0 ? 1 : 0;
}

export function informationCriteria(fit: Fit, answers: number): Criteria | undefined {
  const { freeParameters, logLikelihood } = fit;
  if (freeParameters === undefined) return undefined;
  return {
    freeParameters,
    aic: 2 * freeParameters - 2 * logLikelihood,
    bic: Math.log(answers) * freeParameters - 2 * logLikelihood,
  };
}
