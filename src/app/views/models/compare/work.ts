/** The comparison as the page asks for it. Finished rows are kept, so one more model costs one more. */
import type { Dataset } from '../../../../core/data/dataset.ts';
import type { SourceFile } from '../../../../core/data/read/options/options.ts';
import {
  compareModels,
  type ForecastScores,
  type ModelScores,
} from '../../../../core/analysis/evaluation/compare.ts';
import type { Scores } from '../../../../core/analysis/evaluation/score.ts';
import type { SplitSettings } from '../../../../core/analysis/evaluation/splits.ts';
import { writeVariant } from '../../../../core/analysis/evaluation/variants.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { majority } from '../../../../core/models/logistic/majority.ts';
import type { SimulationRequest } from '../../../../core/models/simulate.ts';
import type { TaskRunner } from '../../../../core/run/tasks.ts';
import { isInputError } from '../../../../core/text/errors.ts';
import { shortened } from '../../../../core/text/wording.ts';
import type { Work } from '../../../../worker/job.ts';

/** Imported predictions have only the first part. */
export type RowScores = ForecastScores & Partial<ModelScores>;

/** Answers and a way of holding some out, with whatever has been computed on them so far. */
export interface Trial {
  readonly source: Dataset | SimulationRequest;
  readonly split: SplitSettings;
  /** Whether each model is also fitted to all the answers, for AIC and BIC. */
  readonly criteria: boolean;
  /** By `keyOf` a model, or by a file of predictions. */
  readonly rows: Map<string | SourceFile, { readonly scores?: RowScores; readonly error?: string }>;
}

export interface Scored<Of extends Scores = RowScores> {
  readonly id: string;
  readonly name: string;
  readonly scores: Of;
  /** Absent for imported predictions. */
  readonly settings?: FitSettings;
  /** Set for the majority class, which is drawn as a yardstick and not as a rival. */
  readonly baseline?: boolean;
}

export interface Standings {
  readonly data: Dataset;
  /** The baseline is last, so that it takes none of the colours. */
  readonly scored: readonly Scored[];
  readonly refused: readonly { readonly name: string; readonly error: string }[];
  /** Why each faulty file of predictions was not scored. */
  readonly faults: readonly string[];
  /** How many models are still being fitted. */
  readonly waiting: number;
}

export const keyOf = (settings: FitSettings): string => JSON.stringify(settings);

/** `KT+DINA (clock step, MCMC)`. */
export function nameOf({ model, switches = {}, method }: FitSettings): string {
  // A note in the model's own name keeps only its first word, so that legends fit.
  const name = findModel(model).name.replace(/ \((update|blame) weakest\)/, ' ($1)');
  const notes = Object.entries(switches).map((pair) => pair.join(' ').replaceAll('-', ' '));
  if (method === 'mcmc') notes.push('MCMC');
  return notes.length > 0 ? `${model === 'kt' ? 'KT' : name} (${notes.join(', ')})` : name;
}

function standingsOf(
  data: Dataset,
  { rows }: Trial,
  models: readonly FitSettings[],
  files: readonly SourceFile[],
): Standings {
  const fitted = models.map((settings) => ({
    id: writeVariant(settings),
    name: nameOf(settings),
    settings,
    baseline: settings.model === majority.id,
    ...rows.get(keyOf(settings)),
  }));
  // An id may go into a link, so it never holds a file's name.
  const imported = files.map((file, at) => ({
    id: `imported-${at + 1}`,
    name: shortened(file.name, 60),
    baseline: false,
    ...rows.get(file),
  }));
  return {
    data,
    scored: [...fitted, ...imported]
      .flatMap(({ scores, ...row }) => (scores ? { ...row, scores } : []))
      .toSorted((x, y) => Number(x.baseline) - Number(y.baseline)),
    refused: fitted.flatMap(({ name, error }) => (error ? { name, error } : [])),
    faults: imported.flatMap(({ error }) => error ?? []),
    waiting: models.filter((settings) => !rows.has(keyOf(settings))).length,
  };
}

export async function answersOf({ source }: Trial, runner: TaskRunner): Promise<Dataset> {
  return 'correct' in source ? source : (await runner.run('simulate', source)).data;
}

export function compare(
  trial: Trial,
  models: readonly FitSettings[],
  files: readonly SourceFile[] = [],
): Work<Standings> {
  return async (runner, report) => {
    const { rows, split, criteria } = trial;
    const data = await answersOf(trial, runner);
    const request = { ...split, data, resample: true, criteria };
    // One at a time, so that a faulty file does not keep the others from being scored.
    const score = async (file: SourceFile): Promise<void> => {
      try {
        const one = await compareModels({ ...request, models: [], predictions: [file] }, runner);
        rows.set(file, { scores: one.imported[0] });
      } catch (error) {
        if (!isInputError(error)) throw error;
        rows.set(file, { error: error.message });
      }
    };
    await Promise.all(files.filter((file) => !rows.has(file)).map(score));
    const missing = models.filter((settings) => !rows.has(keyOf(settings)));
    await compareModels({ ...request, models: missing }, runner, (fraction, soFar) => {
      for (const row of soFar.rows) rows.set(keyOf(row.settings), row);
      report(fraction, standingsOf(data, trial, models, files));
    });
    return standingsOf(data, trial, models, files);
  };
}
