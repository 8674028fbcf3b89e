import type { ReactElement, ReactNode } from 'react';
import { scoreInterval } from '../../../core/analysis/evaluation/bootstrap.ts';
import { fewStudentsNote, gapFrom } from '../../../core/analysis/evaluation/verdicts.ts';
import type { Evaluation, EvaluationRow } from '../../../core/analysis/xu-mostow/evaluation.ts';
import type { PublishedScores } from '../../../core/analysis/xu-mostow/published.ts';
import { Card } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { count, decimal, percent } from '../../ui/format.ts';

type Score = keyof PublishedScores;

const SCORES: readonly (readonly [Score, string])[] = [
  ['accuracy', 'Accuracy'],
  ['accuracyOnCorrect', 'On right answers'],
  ['accuracyOnIncorrect', 'On wrong answers'],
  ['logLikelihood', 'Log-likelihood'],
];

const write = (score: Score, value: number | undefined): string =>
  score === 'logLikelihood' ? decimal(value, 0) : percent(value, 1);

function scoreCell({ scores }: EvaluationRow, score: Score): ReactNode {
  const own = scores && scoreInterval(score, scores);
  if (!own) return '–';
  return (
    <>
      <strong>{write(score, own.estimate)}</strong>{' '}
      {own.low < own.high && (
        <small className="muted">
          {write(score, own.low).replace('%', '')} to {write(score, own.high).replace('%', '')}
        </small>
      )}
    </>
  );
}

/** Compares the first row, HOT-DINA, with per-skill KT on the same resampled students. */
function Verdict({ rows, splits, planned }: Evaluation): ReactElement {
  const [{ scores }] = rows;
  const rival = rows.find((row) => row.settings.model === 'weakest-kt')?.scores;
  const gap = scores && rival && gapFrom(rival, scores, 'logLikelihood');
  if (!gap) return <p>HOT-DINA and per-skill KT could not both be fitted to these answers.</p>;
  const [estimate, low, high] = [gap.estimate, gap.low, gap.high].map((value) => decimal(value, 1));
  const verdict =
    gap.verdict === 'too close to call'
      ? 'HOT-DINA and per-skill KT are too close to call'
      : `HOT-DINA is ${gap.verdict} than per-skill KT`;
  return (
    <p>
      {splits < planned ? (
        `Unfinished: on only ${splits} of ${planned} splits, ${verdict}.`
      ) : (
        <strong>{verdict} here.</strong>
      )}{' '}
      On about {count(Math.round(scores.answers), 'held-out answer')} by{' '}
      {count(scores.students, 'student')}, the difference in log-likelihood is {estimate} (95%
      interval {low} to {high}).{' '}
      {fewStudentsNote(scores, [{ name: 'per-skill KT', scores: rival }], 'logLikelihood')}
    </p>
  );
}

/** Xu & Mostow 2014, Tables 10 and 11. */
export function ScoreTable({ evaluation }: { readonly evaluation: Evaluation }): ReactElement {
  return (
    <Card title="Scores on held-out answers, with 95% intervals">
      <Verdict {...evaluation} />
      <DataTable
        label="Scores on held-out answers"
        textColumns={1}
        columns={['Model', ...SCORES.map(([, label]) => label)]}
        rows={evaluation.rows.map((row) => [
          row.name,
          ...SCORES.map(([score]) => scoreCell(row, score)),
        ])}
      />
    </Card>
  );
}

export function PublishedTable({ evaluation }: { readonly evaluation: Evaluation }): ReactElement {
  return (
    <DataTable
      label="The paper’s scores"
      textColumns={1}
      columns={['In the paper', ...SCORES.map(([, label]) => label)]}
      rows={evaluation.rows.flatMap(({ name, published }) =>
        published ? [[name, ...SCORES.map(([score]) => write(score, published[score]))]] : [],
      )}
    />
  );
}
