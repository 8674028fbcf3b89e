/** The comparison as the page asks for it. Finished rows are kept, so one more model costs one more. */
import type { Dataset } from '../../../../core/data/dataset.ts';
import {
  compareModels,
  type ComparisonRow,
  type ModelScores,
} from '../../../../core/analysis/evaluation/compare.ts';
import { matchTruth, type Recovered } from '../../../../core/analysis/evaluation/recovery.ts';
import type { Scores } from '../../../../core/analysis/evaluation/score.ts';
import type { SplitSettings } from '../../../../core/analysis/evaluation/splits.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { majority } from '../../../../core/models/majority.ts';
import type { Parameters } from '../../../../core/inference/parameters.ts';
import type { SimulationRequest } from '../../../../core/models/simulate.ts';
import type { Work } from '../../../../worker/job.ts';

/** Answers and a way of holding some out, with whatever has been computed on them so far. */
export interface Trial {
  readonly source: Dataset | SimulationRequest;
  readonly split: SplitSettings;
  readonly rows: Map<string, ComparisonRow>;
}

export interface Scored<Of extends Scores = ModelScores> {
  readonly id: string;
  readonly name: string;
  readonly scores: Of;
  /** Set for the majority class, which is drawn as a yardstick and not as a rival. */
  readonly baseline?: boolean;
}

export interface Standings {
  readonly data: Dataset;
  /** The baseline is last, so that it takes none of the colours. */
  readonly scored: readonly Scored[];
  readonly refused: readonly { readonly name: string; readonly error: string }[];
  /** How many models are still being fitted. */
  readonly waiting: number;
}

export const keyOf = (settings: FitSettings): string => JSON.stringify(settings);

function standingsOf(data: Dataset, { rows }: Trial, models: readonly FitSettings[]): Standings {
  const entries = models.map((settings) => ({
    id: settings.model,
    // A note in brackets keeps only its first word, so that legends fit.
    name: findModel(settings.model).name.replace(/ \((\w+) .*/, ' ($1)'),
    ...rows.get(keyOf(settings)),
  }));
  return {
    data,
    scored: entries
      .flatMap(({ id, name, scores }) =>
        scores ? { id, name, scores, baseline: id === majority.id } : [],
      )
      .toSorted((x, y) => Number(x.baseline) - Number(y.baseline)),
    refused: entries.flatMap(({ name, error }) => (error ? { name, error } : [])),
    waiting: entries.filter(({ settings }) => !settings).length,
  };
}

function compareOn(
  data: Dataset,
  trial: Trial,
  models: readonly FitSettings[],
  criteria: boolean,
): Work<Standings> {
  return async (runner, report) => {
    const missing = models.filter((settings) => !trial.rows.has(keyOf(settings)));
    const request = { ...trial.split, data, models: missing, resample: true, criteria };
    await compareModels(request, runner, (fraction, { rows }) => {
      for (const row of rows) trial.rows.set(keyOf(row.settings), row);
      report(fraction, standingsOf(data, trial, models));
    });
    return standingsOf(data, trial, models);
  };
}

export function compare(trial: Trial, models: readonly FitSettings[]): Work<Standings> {
  return async (runner, report) => {
    const { source } = trial;
    const data = 'correct' in source ? source : (await runner.run('simulate', source)).data;
    return compareOn(data, trial, models, true)(runner, report);
  };
}

export interface Misfit extends Standings {
  readonly request: SimulationRequest;
  readonly truth: Parameters;
  /** The forecasts of the true model with its true parameters, on the same held-out answers. */
  readonly ceiling: Scores;
  /** By model id, the estimates that share a name and a key with a true value. */
  readonly recovered: ReadonlyMap<string, readonly Recovered[]>;
}

/** Fits several models to a class that one of them made. */
export function misfit(
  request: SimulationRequest,
  trial: Trial,
  models: readonly FitSettings[],
): Work<Misfit> {
  return async (runner, report) => {
    const { data, truth } = await runner.run('simulate', request);
    const { model, switches, seed } = request;
    const [{ foldOf }, { correct: predictions }] = await Promise.all([
      runner.run('splitAnswers', { ...trial.split, data }),
      runner.run('predict', { model, switches, data, parameters: truth }),
    ]);
    const ceiling = await runner.run('scoreHeldOut', {
      data,
      predictions,
      foldOf,
      resampleSeed: seed,
    });
    const known = { request, truth, ceiling, recovered: new Map() };
    const standings = await compareOn(
      data,
      trial,
      models,
      false,
    )(runner, (fraction, soFar) => report(0.8 * fraction, soFar && { ...soFar, ...known }));
    const fits = await Promise.all(
      models
        .filter((settings) => standings.scored.some(({ id }) => id === settings.model))
        .map((settings) => runner.run('fitPoint', { ...settings, data, seed })),
    );
    const recovered = new Map(fits.map((fit) => [fit.model, matchTruth(fit.estimates, truth)]));
    return { ...standings, ...known, recovered };
  };
}
