/** From answers to a fit, a summary of the class and a held-out score, each shown as it arrives. */
import type { Dataset } from '../../../core/data/dataset.ts';
import type { SavedParameters } from '../../../core/models/saved.ts';
import type { Results } from '../../../core/files/project.ts';
import { settled } from '../../../core/data/read/read-data.ts';
import type { Example } from '../../../core/files/example.ts';
import type { Kind } from '../../../core/data/read/kind.ts';
import { examineClass, type Examination } from '../../../core/analysis/report/class-report.ts';
import { answersToFit } from '../../../core/analysis/report/fitting.ts';
import type { ClassSummary } from '../../../core/analysis/report/class-summary.ts';
import { compareModels } from '../../../core/analysis/evaluation/compare.ts';
import type { Scores } from '../../../core/analysis/evaluation/score.ts';
import { fitModel, type Fit, type FitSettings } from '../../../core/models/fit.ts';
import { toParameters } from '../../../core/inference/parameters.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import type { Work } from '../../../worker/job.ts';
import { fitSeconds } from '../../cost/estimate.ts';
import {
  changeWork,
  uploadOf,
  useUpload,
  type LoadedParameters,
  type Upload,
} from '../../data/store.ts';

export interface Analysis {
  readonly source: Upload;
  readonly as: Kind;
  /** From the fit, or from a parameter file. */
  readonly parameters: SavedParameters;
  /** One that comes from a project file has no chains. */
  readonly fit?: Results['fit'] & Pick<Fit, 'chains'>;
  readonly loaded?: LoadedParameters;
  readonly settings: FitSettings;
  /** Absent until the fit is finished. */
  readonly found?: Found;
  readonly accuracy?: Results['accuracy'];
  /** Why there will be no `accuracy`. */
  readonly unscored?: string;
}

interface Found extends Examination {
  readonly summary: ClassSummary;
  readonly warnings: readonly string[];
}

export type Finished = Analysis & Found;

export function finishedOf(analysis: Analysis): Finished | undefined {
  return analysis.found && { ...analysis, ...analysis.found };
}

/** What to analyse, and how. */
export interface Request {
  /** The user's data, or else the name of an example. */
  readonly from: Upload | Example;
  readonly as: Kind;
  readonly fitting: FitSettings;
  readonly loaded?: LoadedParameters;
}

const examples: Partial<Record<Example, Upload>> = {};

/** Undefined for an example that is yet to be made. */
export const sourceFor = (from: Request['from']): Upload | undefined =>
  typeof from === 'string' ? examples[from] : from;

async function readExample(example: Example, runner: TaskRunner): Promise<Upload> {
  const request = await runner.run('exampleFiles', example);
  return uploadOf(request, settled(await runner.run('readData', request)));
}

const curveOf = ({ metrics, byStep }: Scores): NonNullable<Results['accuracy']>['fitted'] => ({
  accuracy: metrics.accuracy,
  byStep,
});

/** Cross-validation refits the model for each fold, so it uses the point estimate even where the fit used MCMC. */
async function crossValidate(
  data: Dataset,
  fitting: FitSettings,
  runner: TaskRunner,
): Promise<Pick<Analysis, 'accuracy' | 'unscored'>> {
  if (data.students.length < 2)
    return { unscored: 'Holding answers out needs at least 2 students.' };
  const models = [{ ...fitting, method: 'em' as const }, { model: 'majority' }];
  const [own, majority] = (await compareModels({ data, models, seed: fitting.seed }, runner)).rows;
  if (!own.scores || !majority.scores) return { unscored: own.error ?? majority.error };
  return { accuracy: { fitted: curveOf(own.scores), majority: curveOf(majority.scores) } };
}

/** Loaded parameters are scored as they stand, on every answer. */
async function scoreAsGiven(
  data: Dataset,
  predictions: Float64Array,
  runner: TaskRunner,
): Promise<Results['accuracy']> {
  const { estimates } = await runner.run('fitPoint', { data, model: 'majority' });
  const baseline = await runner.run('predict', {
    data,
    model: 'majority',
    parameters: toParameters(estimates),
  });
  const foldOf = new Int8Array(predictions.length);
  const [fitted, majority] = await Promise.all(
    [predictions, baseline.correct].map(async (forecasts) =>
      curveOf(await runner.run('scoreHeldOut', { data, predictions: forecasts, foldOf })),
    ),
  );
  return { fitted, majority };
}

/** A test is fitted in another order, so its results are not those of practice under the same settings. */
const keyOf = (data: Dataset, fitting: FitSettings, as: Kind): string =>
  JSON.stringify({ ...fitting, answers: data.correct.length, as: as === 'test' ? as : undefined });

function keptResults(key: string): Results | undefined {
  const { results } = useUpload.getState();
  return results?.key === key ? results : undefined;
}

/** The wait for the fit. There is none where its results are kept already. */
export function secondsToFit({ from, as, fitting, loaded }: Request): number {
  const data = sourceFor(from)?.data;
  if (!data || loaded || keptResults(keyOf(data, fitting, as))) return 0;
  return fitSeconds(data, [fitting]);
}

/** The share of the progress bar that the fit itself fills. */
const FITTING = 0.8;

export function analyse({ from, as, fitting, loaded }: Request): Work<Analysis> {
  return async (runner, report) => {
    const upload = typeof from === 'string' ? undefined : from;
    const source =
      typeof from === 'string' ? (examples[from] ??= await readExample(from, runner)) : from;
    const { data } = source;
    const summarise = async (analysis: Analysis): Promise<Analysis & { found: Found }> => {
      const { model, switches, estimates } = analysis.parameters;
      const request = { data, model, switches, estimates };
      const [summary, examined] = await Promise.all([
        runner.run('summariseClass', { ...request, as }),
        examineClass({ ...request, as, seed: fitting.seed }, runner),
      ]);
      const notes = [...(analysis.fit?.warnings ?? []), ...summary.prediction.notices];
      const finished = {
        ...analysis,
        found: { ...examined, summary, warnings: [...new Set(notes)] },
      };
      report(FITTING, finished);
      return finished;
    };
    if (loaded) {
      const analysis = await summarise({
        source,
        as,
        parameters: loaded,
        loaded,
        settings: fitting,
      });
      return {
        ...analysis,
        accuracy: await scoreAsGiven(data, analysis.found.summary.prediction.correct, runner),
      };
    }

    const fitted = answersToFit(data, as);
    const key = keyOf(data, fitting, as);
    const kept = upload && keptResults(key);
    const keep = (found: Omit<Results, 'key'>): void => {
      if (upload && upload === useUpload.getState().upload)
        changeWork({ results: { key, ...found } });
    };
    const analysisOf = (fit: Results['fit']): Analysis => ({
      source,
      as,
      parameters: fit,
      fit,
      settings: fitting,
    });
    const fit =
      kept?.fit ??
      (await fitModel({ ...fitting, data: fitted }, runner, (fraction, soFar) =>
        report(fraction * FITTING, soFar?.chains?.draws ? analysisOf(soFar) : undefined),
      ));
    if (!kept) keep({ fit });
    const analysis = await summarise(analysisOf(fit));
    if (kept?.accuracy) return { ...analysis, accuracy: kept.accuracy };
    const scored = await crossValidate(fitted, fitting, runner);
    if (scored.accuracy) keep({ fit, accuracy: scored.accuracy });
    return { ...analysis, ...scored };
  };
}
