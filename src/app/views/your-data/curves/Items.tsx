import { memo, useState, type ReactElement } from 'react';
import type { ClassSummary } from '../../../../core/analysis/report/class-summary.ts';
import type { ItemResidual } from '../../../../core/analysis/report/residuals.ts';
import { Card } from '../../../ui/containers.tsx';
import { capitalised, count, percent, points, whole } from '../../../ui/format.ts';
import { SortableTable, type Column } from '../../../ui/SortableTable.tsx';

const COLUMNS: readonly Column<ItemResidual>[] = [
  {
    label: 'Item',
    value: ({ name }) => name,
    cell: ({ name, strays, surprise }) => (
      <>
        {name}{' '}
        {strays && (
          <span className="flags">
            <span>{surprise > 0 ? 'harder' : 'easier'}</span>
          </span>
        )}
      </>
    ),
  },
  { label: 'Answers', value: ({ answers }) => answers, cell: ({ answers }) => whole(answers) },
  { label: 'Errors', value: ({ observed }) => observed, cell: ({ observed }) => percent(observed) },
  {
    label: 'Residual',
    value: ({ observed, fitted }) => observed - fitted,
    cell: ({ observed, fitted }) => points(observed - fitted).replace(/^(?=[\d.]*[1-9])/, '+'),
  },
];

interface Props {
  readonly title: string;
  readonly summary: ClassSummary;
  /** Its place in the summary, or −1 for every skill. */
  readonly skill: number;
}

/** Each item's residual, the most surprising first. */
export const Items = memo(function Items({ title, summary, skill }: Props): ReactElement {
  const items = summary.residuals.filter(({ skills }) => skill < 0 || skills.includes(skill));
  const [sort, setSort] = useState({ by: '', descending: true });
  const strays = items.filter((item) => item.strays).length;
  return (
    <Card id="item-residuals" title={title}>
      {summary.skills[skill]?.flags.map(({ kind, reason }) => (
        <p key={kind}>
          <strong>{capitalised(kind)}.</strong> {reason}
        </p>
      ))}
      <SortableTable
        label="Residuals of the items"
        columns={COLUMNS}
        rows={items.toSorted((x, y) => Math.abs(y.surprise) - Math.abs(x.surprise))}
        textColumns={1}
        sort={sort}
        onSort={setSort}
      />
      <p className="muted">
        A residual is the error rate less the predicted one, in points.{' '}
        {strays === 0
          ? 'None is beyond chance.'
          : `${whole(strays)} of ${count(items.length, 'item')} ${strays === 1 ? 'is' : 'are'} harder or easier than chance explains.`}
      </p>
    </Card>
  );
});
