/** Whether another model forecasts held-out students clearly better than the one in use. */
import type { Dataset } from '../../data/dataset.ts';
import type { FitSettings } from '../../models/fit.ts';
import type { Runner } from '../../runner.ts';
import { LEAST_TO_COMPARE } from './bootstrap.ts';
import { compareModels } from './compare.ts';
import { sampleOf } from './sample.ts';
import { gapFrom, type Gap } from './verdicts.ts';

export const CHALLENGE_FOLDS = 3;

export interface Challenge {
  readonly data: Dataset;
  /** The model in use, and then its rival. */
  readonly models: readonly [FitSettings, FitSettings];
  readonly seed: number;
  /** Of a larger file, a sample of students is scored. */
  readonly mostAnswers: number;
}

export interface Lead {
  readonly students: number;
  /** The rival's AUC, and how far it is above the other's. */
  readonly auc: number;
  readonly gap: Gap;
}

/** A sample has at least this many students, where the file does. */
const LEAST_SAMPLED = 60;

/** Undefined unless the rival is surely ahead in both AUC and log-likelihood, and by more than a little in one. */
export async function clearLead(challenge: Challenge, runner: Runner): Promise<Lead | undefined> {
  const { models, seed, mostAnswers } = challenge;
  if (challenge.data.students.length < LEAST_TO_COMPARE) return undefined;
  const data = sampleOf(challenge.data, seed, mostAnswers, Math.ceil(mostAnswers / LEAST_SAMPLED));
  const request = { data, models, seed, folds: CHALLENGE_FOLDS, resample: true };
  const [own, rival] = (await compareModels(request, runner)).rows.map(({ scores }) => scores);
  if (!own || !rival) return undefined;
  const [gap, likelihood] = [gapFrom(own, rival, 'auc'), gapFrom(own, rival, 'logLikelihood')];
  if (!gap || !likelihood || gap.low <= 0 || likelihood.low <= 0) return undefined;
  return [gap.verdict, likelihood.verdict].includes('clearly better')
    ? { students: rival.students, auc: rival.metrics.auc ?? 0, gap }
    : undefined;
}
