import type { Metrics } from '../../../core/analysis/evaluation/metrics.ts';
import { decimal, percent } from '../../ui/format.ts';

export interface Metric {
  readonly value: keyof Metrics;
  readonly label: string;
  /** As it reads inside a sentence. */
  readonly phrase: string;
  /** 1 where higher is better, and −1 where lower is. */
  readonly sign: 1 | -1;
  readonly write: (score: number | null) => string;
  /** The size of a difference, which is never rounded to nothing. */
  readonly writeGap: (size: number) => string;
  readonly tickformat?: string;
}

const gapTo = (digits: number, size: number): string =>
  size > 0 && size < 10 ** -digits
    ? `under ${decimal(10 ** -digits, digits)}`
    : decimal(size, digits);

const toPlaces = (digits: number): Pick<Metric, 'write' | 'writeGap'> => ({
  write: (score) => decimal(score, digits),
  writeGap: (size) => gapTo(digits, size),
});

const SHARE = {
  sign: 1,
  write: (score: number | null) => percent(score, 1),
  writeGap: (size: number) => `${gapTo(1, 100 * size)} points`,
  tickformat: '.1~%',
} as const;

export const METRICS: readonly Metric[] = [
  { ...SHARE, value: 'accuracy', label: 'Accuracy', phrase: 'accuracy' },
  {
    ...SHARE,
    value: 'accuracyOnCorrect',
    label: 'On right answers',
    phrase: 'accuracy on right answers',
  },
  {
    ...SHARE,
    value: 'accuracyOnIncorrect',
    label: 'On wrong answers',
    phrase: 'accuracy on wrong answers',
  },
  { value: 'auc', label: 'AUC', phrase: 'AUC', sign: 1, ...toPlaces(3) },
  { value: 'rmse', label: 'RMSE', phrase: 'RMSE', sign: -1, ...toPlaces(3) },
  {
    value: 'logLikelihood',
    label: 'Log-likelihood',
    phrase: 'log-likelihood',
    sign: 1,
    ...toPlaces(1),
  },
];

export function metricNamed(name: keyof Metrics): Metric {
  return METRICS.find(({ value }) => value === name) ?? METRICS[0];
}

/** From best to worst. Rows that have no such score come last. */
export function rank<Row extends { readonly scores: { readonly metrics: Metrics } }>(
  rows: readonly Row[],
  { value, sign }: Metric,
): Row[] {
  const merit = (row: Row): number =>
    sign * (row.scores.metrics[value] ?? -sign * Number.MAX_VALUE);
  return rows.toSorted((x, y) => merit(y) - merit(x));
}
