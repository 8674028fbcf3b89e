import { useState, type ReactElement, type ReactNode } from 'react';
import type { ItemResidual } from '../../../../core/analysis/report/residuals.ts';
import { Card } from '../../../ui/containers.tsx';
import { count, percent, points, whole } from '../../../ui/format.ts';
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
  readonly items: readonly ItemResidual[];
  readonly children?: ReactNode;
}

/** Each item's residual, the most surprising first. */
export function Items({ title, items, children }: Props): ReactElement {
  const [sort, setSort] = useState({ by: '', descending: true });
  const strays = items.filter((item) => item.strays).length;
  return (
    <Card id="item-residuals" title={title}>
      {children}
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
}
