import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { toCsv } from '../../../../core/data/csv.ts';
import { Terms } from '../../../glossary/Term.tsx';
import { Card, Fold } from '../../../ui/containers.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { download } from '../../../ui/download.ts';
import { duration, whole } from '../../../ui/format.ts';
import { METRICS } from '../metrics.ts';
import type { RowScores, Scored } from './work.ts';

interface Column {
  readonly label: string;
  readonly read: (scores: RowScores) => number | null;
  readonly write: (value: number | null) => string;
  /** Absent where no value is the best. */
  readonly sign?: 1 | -1;
}

const COLUMNS: readonly Column[] = [
  ...METRICS.map((metric) => ({
    ...metric,
    read: ({ metrics }: RowScores) => metrics[metric.value],
  })),
  { label: 'Parameters', read: ({ criteria }) => criteria?.freeParameters ?? null, write: whole },
  { label: 'AIC', read: ({ criteria }) => criteria?.aic ?? null, write: whole, sign: -1 },
  { label: 'BIC', read: ({ criteria }) => criteria?.bic ?? null, write: whole, sign: -1 },
  {
    label: 'Time',
    read: ({ seconds }) => seconds ?? null,
    write: (seconds) => (seconds === null ? whole(null) : duration(seconds)),
  },
];

export function ScoreTable({ rows }: { readonly rows: readonly Scored[] }): ReactElement {
  const shown = COLUMNS.filter(({ read }) => rows.some(({ scores }) => read(scores) !== null));
  const columns = ['Model', ...shown.map(({ label }) => label)];
  const values = rows.map(({ scores }) => shown.map(({ read }) => read(scores)));
  const best = shown.map(
    ({ sign }, at) =>
      sign && sign * Math.max(...values.map((row) => sign * (row[at] ?? -sign * Infinity))),
  );
  const cells = rows.map(({ name, baseline }, line) => [
    baseline ? <i className="muted">{name} (baseline)</i> : name,
    ...values[line].map((value, at) => {
      const text = shown[at].write(value);
      return value === best[at] ? (
        <strong key={at} className="best-score">
          {text}
        </strong>
      ) : (
        text
      );
    }),
  ]);
  const notes = rows.flatMap(({ name, scores }) =>
    scores.warnings.map((text) => `${name}: ${text}`),
  );
  const save = (): void =>
    download(
      'model-comparison.csv',
      toCsv([
        columns.map((label) => (label === 'Time' ? 'Seconds' : label)),
        ...rows.map(({ name }, line) => [name, ...values[line].map((value) => value ?? '')]),
      ]),
    );
  return (
    <Card id="scores" title="Scores on held-out answers">
      <div className="whole-table">
        <DataTable label="Scores" columns={columns} rows={cells} textColumns={1} />
      </div>
      <p className="muted">
        The best in each column is marked.{' '}
        {columns.includes('AIC') &&
          'AIC and BIC come from a fit to all the answers, and lower is better; a dash means that no fit here maximises their likelihood. '}
        <button type="button" className="button small" onClick={save}>
          <Download /> Save as CSV
        </button>
      </p>
      <Terms
        of={['held-out', 'accuracy', 'AUC', 'RMSE', 'log-likelihood', 'AIC', 'calibration', 'ROC']}
      />
      {notes.length > 0 && (
        <Fold title={`Notes on the fits (${notes.length})`}>
          <ul className="model-notes">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Fold>
      )}
    </Card>
  );
}
