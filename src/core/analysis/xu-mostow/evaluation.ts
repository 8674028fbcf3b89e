/** Xu & Mostow 2014, Section 5: HOT-DINA against three baselines on the block split of Table 9. */
import { mean } from 'simple-statistics';
import { countAnswers, type Counts, type Dataset } from '../../data/dataset.ts';
import { checkNumber } from '../../text/errors.ts';
import { compareModels, type Comparison } from '../evaluation/compare.ts';
import { NEVER_TESTED } from '../evaluation/splits.ts';
import { createRandom, randomIndex, SEED_RULE } from '../../math/random.ts';
import type { FitSettings } from '../../models/fit.ts';
import type { Method } from '../../models/base/model.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { withPaperPriors } from './paper-fit.ts';
import type { PooledScores, poolSplits } from './pool-splits.ts';
import type { Preparation, prepareAnswers } from './prepare.ts';
import { PUBLISHED_SCORES, type PublishedScores } from './published.ts';

type Tasks = { poolSplits: typeof poolSplits; prepareAnswers: typeof prepareAnswers };

export const SPLITS_RULE = { min: 1, max: 20, whole: true } as const;

export interface EvaluationRequest extends Preparation {
  readonly data: Dataset;
  /** HOT-DINA's clock and method. */
  readonly clock: string;
  readonly method: Method;
  readonly splits: number;
  readonly seed: number;
}

export interface Contender {
  readonly name: string;
  readonly settings: FitSettings;
  readonly published?: PublishedScores;
}

/** A row has `scores`, or an `error` that says why the model cannot handle the data. */
export interface EvaluationRow extends Contender {
  readonly scores?: PooledScores;
  readonly error?: string;
  readonly warnings: readonly string[];
}

export interface Evaluation {
  /** Of the data after preparation. */
  readonly counts: Counts;
  /** The splits that have been scored, of the `planned` that were asked for. */
  readonly splits: number;
  readonly planned: number;
  /** The mean number of tested answers in a split. */
  readonly tested: number;
  readonly rows: readonly EvaluationRow[];
}

export function contendersOf({
  clock,
  method,
}: Pick<EvaluationRequest, 'clock' | 'method'>): Contender[] {
  const hotDina = (update: string): FitSettings =>
    withPaperPriors({ model: 'hot-dina', method, switches: { clock, update } });
  const { perSkillKt, perStudentKt, majority } = PUBLISHED_SCORES;
  return [
    { name: 'HOT-DINA, exact update', settings: hotDina('exact') },
    {
      name: 'HOT-DINA, hardest skill',
      settings: hotDina('hardest'),
      published: PUBLISHED_SCORES.hotDina,
    },
    {
      name: 'Per-skill KT',
      settings: { model: 'weakest-kt', switches: { train: 'separately' } },
      published: perSkillKt,
    },
    { name: 'Per-student KT', settings: { model: 'kt-per-student' }, published: perStudentKt },
    { name: 'Majority class', settings: { model: 'majority' }, published: majority },
  ];
}

async function summarise(
  data: Dataset,
  contenders: readonly Contender[],
  comparisons: readonly Comparison[],
  runner: Runner,
  { seed: resampleSeed, splits: planned }: EvaluationRequest,
): Promise<Evaluation> {
  const foldsOf = comparisons.map(({ folds }) => folds.foldOf);
  const rows = contenders.map(async (contender, at): Promise<EvaluationRow> => {
    const own = comparisons.map((comparison) => comparison.rows[at]);
    const error = own.find((row) => row.error)?.error;
    if (error) return { ...contender, error, warnings: [] };
    const predictions = own.flatMap(({ scores }) => scores?.predictions ?? []);
    const scores = await withTasks<Tasks>(runner).run('poolSplits', {
      data,
      foldsOf,
      predictions,
      resampleSeed,
    });
    const warnings = [...new Set(own.flatMap((row) => row.scores?.warnings ?? []))];
    return { ...contender, scores, warnings };
  });
  const tested = foldsOf.map((foldOf) => foldOf.filter((fold) => fold !== NEVER_TESTED).length);
  return {
    counts: countAnswers(data),
    splits: comparisons.length,
    planned,
    tested: mean(tested),
    rows: await Promise.all(rows),
  };
}

/** Scores the models on several random block splits. `report` receives those finished so far. */
export async function runEvaluation(
  request: EvaluationRequest,
  runner: Runner,
  report?: (fraction: number, soFar?: Evaluation) => void,
): Promise<Evaluation> {
  const splits = checkNumber('The number of splits', request.splits, SPLITS_RULE);
  const seed = checkNumber('The seed', request.seed, SEED_RULE);
  const data = await withTasks<Tasks>(runner).run('prepareAnswers', request);
  const contenders = contendersOf(request);
  const models = contenders.map(({ settings }) => settings);
  const comparisons: Comparison[] = [];
  const soFar = (): Promise<Evaluation> =>
    summarise(data, contenders, comparisons, runner, request);
  for (let split = 0; split < splits; split++) {
    // Pooling costs as much as all the splits so far, so it waits until they have doubled.
    const pool = Number.isInteger(Math.log2(split));
    report?.(split / splits, pool ? await soFar() : undefined);
    const splitSeed = randomIndex(createRandom(seed, split), SEED_RULE.max);
    comparisons.push(
      await compareModels({ data, models, split: 'blocks', seed: splitSeed }, runner),
    );
  }
  return soFar();
}
