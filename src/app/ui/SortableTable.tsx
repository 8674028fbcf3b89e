import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { DataTable } from './DataTable.tsx';
import './sortable-table.css';

export interface Column<Row> {
  readonly label: string;
  /** What it is sorted by. A row without a value comes last. */
  readonly value: (row: Row) => number | string | undefined;
  /** What is shown, if not the value. */
  readonly cell?: (row: Row) => ReactNode;
}

export interface Sort {
  /** A column's label. Any other leaves the rows as they are. */
  readonly by: string;
  readonly descending: boolean;
}

const NAMES = new Intl.Collator('en', { numeric: true });

export function sorted<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  sort: Sort,
): Row[] {
  const valueOf = columns.find(({ label }) => label === sort.by)?.value;
  return rows.toSorted((first, second) => {
    const [x, y] = [valueOf?.(first), valueOf?.(second)];
    if (x === undefined || y === undefined)
      return Number(x === undefined) - Number(y === undefined);
    const order = typeof x === 'number' ? x - Number(y) : NAMES.compare(x, String(y));
    return sort.descending ? -order : order;
  });
}

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly sort: Sort;
  readonly onSort: (sort: Sort) => void;
  readonly textColumns?: number;
}

/** A table whose headings sort it. Numbers go from the largest down at first, and names from A. */
export function SortableTable<Row>({
  columns,
  rows,
  sort,
  onSort,
  ...table
}: Props<Row>): ReactElement {
  const headings = columns.map(({ label, value }) => {
    const chosen = label === sort.by;
    const descending = chosen
      ? !sort.descending
      : !rows.some((row) => typeof value(row) === 'string');
    const Arrow = sort.descending ? ArrowDown : ArrowUp;
    return (
      <button
        key={label}
        type="button"
        className="sort-button"
        data-chosen={chosen}
        onClick={() => onSort({ by: label, descending })}
      >
        {label}
        {chosen && <Arrow aria-label={sort.descending ? 'descending' : 'ascending'} />}
      </button>
    );
  });
  const cells = sorted(rows, columns, sort).map((row) =>
    columns.map(({ value, cell = value }) => cell(row) ?? '–'),
  );
  return <DataTable {...table} columns={headings} rows={cells} />;
}
