import type { ReactElement } from 'react';
import type { ItemSummary } from '../../../../core/data/item-analysis.ts';
import { Card } from '../../../ui/containers.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { decimal, percent, whole } from '../../../ui/format.ts';
import { byConcern, remarkOn, shareRight } from './wording.ts';

export function Questions({ items }: { readonly items: readonly ItemSummary[] }): ReactElement {
  const rows = byConcern(items).map((item) => [
    <span key="item" className="question-name">
      {item.item}{' '}
      {item.suspectKey ? (
        <strong data-verdict="not yet">{remarkOn(item)}</strong>
      ) : (
        <span className="muted">{remarkOn(item)}</span>
      )}
    </span>,
    `${percent(shareRight(item))} of ${whole(item.answers)}`,
    decimal(item.discrimination),
  ]);
  return (
    <Card title="Questions, hardest first">
      <DataTable
        label="Questions"
        columns={['Question', 'Right', 'Discrimination']}
        textColumns={1}
        rows={rows}
      />
      <p className="muted">
        Discrimination is how well a question agrees with the rest. Above 0.2 is good. Below 0,
        stronger students got it wrong more often.
      </p>
    </Card>
  );
}
