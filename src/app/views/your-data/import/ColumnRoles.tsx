import { useState, type ReactElement } from 'react';
import { isBinary } from '../../../../core/data/read/cells.ts';
import { LAYOUTS } from '../../../../core/data/read/layouts.ts';
import { ROLES_OF } from '../../../../core/data/read/mapping.ts';
import { ROLES, type Role } from '../../../../core/data/read/options.ts';
import { useSetting } from '../../../state/settings.ts';
import { DataTable } from '../../../ui/DataTable.tsx';
import { settings } from '../settings.ts';
import { ROLE_LABELS, SHAREABLE, withRole, type Correctable } from './roles.ts';

function RoleSelect({
  seen,
  options,
  correct,
  column,
}: Correctable & { readonly column: string }): ReactElement {
  const { mapping, layout } = seen;
  const own = ROLES.find((role) => mapping[role].includes(column));
  const offered = ROLES_OF[LAYOUTS[layout].shape];
  function choose(value: string): void {
    const role = ROLES.find((candidate) => candidate === value.replace('+', ''));
    correct({
      columns: { ...options.columns, ...withRole(mapping, column, role, value.startsWith('+')) },
    });
  }
  return (
    <select
      aria-label={`Use of ${column}`}
      data-used={own !== undefined}
      value={own ?? ''}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">Not used</option>
      {offered.map((role) => (
        <option key={role} value={role}>
          {ROLE_LABELS[role]}
        </option>
      ))}
      {offered
        .filter((role) => role !== own && SHAREABLE.includes(role) && mapping[role].length > 0)
        .map((role) => (
          <option key={role} value={`+${role}`}>
            {ROLE_LABELS[role]}, together with {mapping[role].join(', ')}
          </option>
        ))}
    </select>
  );
}

/** Roles whose cells name nobody, and so may be shown while names are hidden. */
const IMPERSONAL: readonly Role[] = [
  'correct',
  'skill',
  'item',
  'order',
  'attempt',
  'outOf',
  'questions',
];

/** Every column with its first cells and its use. Those in use at first stay on top. */
export function ColumnRoles(props: Correctable): ReactElement {
  const { columns, mapping, sample } = props.seen;
  const hidden = useSetting(settings.hideNames);
  const [order] = useState(() => [...new Set([...Object.values(mapping).flat(), ...columns])]);
  const positionOf = new Map(columns.map((column, c) => [column, c] as const).toReversed());
  const impersonal = new Set(IMPERSONAL.flatMap((role) => mapping[role]));
  const rows = order.map((column) => {
    const cells = sample.map((row) => row[positionOf.get(column) ?? -1] ?? '');
    const shown = !hidden || cells.every(isBinary) || impersonal.has(column);
    return [
      column,
      <RoleSelect key="use" {...props} column={column} />,
      <span key="cells" className="first-cells">
        {shown ? cells.map((cell) => cell || '–').join(' · ') : 'Hidden'}
      </span>,
    ];
  });
  return (
    <DataTable
      label="Columns and their uses"
      columns={['Column', 'Used as', 'First cells']}
      rows={rows}
    />
  );
}
