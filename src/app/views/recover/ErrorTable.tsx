import type { ReactElement } from 'react';
import { rootMeanSquare } from 'simple-statistics';
import { Card } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { count, decimal, percent, whole } from '../../ui/format.ts';
import type { Inferred } from './mastery-work.ts';

/** Xu & Mostow 2014, Table 6: HOT-DINA at N = T = 100. */
const PAPER_ACCURACY = 0.9938;
const ERRORS = [
  { name: 'guess', label: 'RMSE of guess', paper: 0.0103 },
  { name: 'slip', label: 'RMSE of slip', paper: 0.0196 },
  { name: 'theta', label: 'RMSE of proficiency θ', paper: 0.9183 },
];

/** The paper's Table 6, with the yardsticks that α accuracy needs. */
export function ErrorTable({ inferred }: { readonly inferred: Inferred }): ReactElement {
  const { recovery, data, fitted, ceiling, alwaysMastered } = inferred;
  const { recovered, request, fit } = recovery;
  const rows = [
    ['Mastery α called rightly by the fit', percent(fitted, 2), percent(PAPER_ACCURACY, 2)],
    ['… by the true parameters (the ceiling)', percent(ceiling, 2), '–'],
    ['… by always saying “mastered”', percent(alwaysMastered, 2), '–'],
    ...ERRORS.flatMap(({ name, label, paper }) => {
      const misses = recovered
        .filter((point) => point.name === name)
        .map((point) => point.estimate - point.truth);
      return misses.length > 0
        ? [[label, decimal(rootMeanSquare(misses), 4), decimal(paper, 4)]]
        : [];
    }),
  ];
  const columns = ['Measure', `Here, by ${fit.method.toUpperCase()}`, 'Published (N = T = 100)'];
  const width = request.model === 'hot-dina' ? 3 : 2;
  const unready = data.correct.length * (1 - alwaysMastered);
  const part =
    data.students.length < request.students
      ? ` Mastery is scored on the first ${count(data.students.length, 'student')}.`
      : '';
  return (
    <Card id="errors" title="How close is the fit? (the paper’s Table 6)">
      <DataTable
        label="Errors of the fit"
        columns={columns.slice(0, width)}
        rows={rows.map((row) => row.slice(0, width))}
        textColumns={1}
      />
      <p className="muted">
        The average skill is unknown at {whole(unready)} of {count(data.correct.length, 'answer')}.
        Only such answers inform guess, and the fewer they are, the better “always mastered” does.
        {part}
      </p>
    </Card>
  );
}
