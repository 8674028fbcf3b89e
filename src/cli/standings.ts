/** A comparison's rows as tables, with each one's gap from the best. */
import { resampleLikelihoods } from '../core/analysis/evaluation/bootstrap.ts';
import type { ForecastScores, ModelScores } from '../core/analysis/evaluation/compare.ts';
import { fewStudentsNote, gapFrom, type Gap } from '../core/analysis/evaluation/verdicts.ts';
import type { FitSettings } from '../core/models/fit.ts';
import { count } from '../core/text/wording.ts';
import { table } from './output.ts';

const SCORES = [
  'accuracy',
  'accuracyOnCorrect',
  'accuracyOnIncorrect',
  'auc',
  'rmse',
  'logLikelihood',
] as const;

/** A model's scores, or those of a file of predictions. */
export interface Row {
  readonly name: string;
  readonly settings?: FitSettings;
  readonly scores?: ForecastScores & Partial<ModelScores>;
  readonly error?: string;
}

interface Standings {
  readonly best: string;
  readonly answers: number;
  readonly students: number;
  /** In log-likelihood, from the best model's. */
  readonly gaps: ReadonlyMap<Row, Gap | null>;
  readonly warnings: readonly string[];
}

export function standingsOf(rows: readonly Row[], seed: number): Standings {
  const scored = rows.filter(({ scores }) => scores);
  const all = resampleLikelihoods(
    rows.flatMap(({ scores }) => scores ?? []),
    seed,
  );
  const [best, ...rivals] = scored
    .map((row, at) => ({ row, name: row.name, scores: all[at] }))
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

export function verdictsOf({ best, answers, students, gaps }: Standings): string {
  const scored = `Scored on ${count(answers, 'held-out answer')} by ${count(students, 'student')}.`;
  if (gaps.size === 0) return scored;
  const lines = [...gaps].map(([{ name }, gap]) => [
    name,
    gap?.estimate,
    gap?.low,
    gap?.high,
    gap?.verdict,
  ]);
  const heading = `${scored} ${best} has the highest log-likelihood. The gaps from it, with 95% intervals:`;
  return `${heading}\n\n${table(['model', 'gap', 'low', 'high', 'verdict'], lines)}`;
}

export function scoreTable(rows: readonly Row[], withCriteria: boolean): string {
  const criteria = withCriteria ? (['aic', 'bic'] as const) : [];
  return table(
    ['model', ...SCORES, ...criteria, 'seconds'],
    rows.map(({ name, scores }) => [
      name,
      ...SCORES.map((score) => scores?.metrics[score]),
      ...criteria.map((criterion) => scores?.criteria?.[criterion]),
      scores?.seconds,
    ]),
  );
}
