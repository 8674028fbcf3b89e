import type { ReactElement } from 'react';
import type { RowRole } from '../../../../core/data/read/options/options.ts';
import type { PreviewRow } from '../../../../core/data/read/preview.ts';
import {
  isGradebook,
  ROLE_LABELS,
  roleAt,
  rolesFor,
  SHAREABLE,
  withRole,
  withRowRole,
  type Correctable,
} from './roles.ts';

export function ColumnSelect({
  at,
  name,
  ...props
}: Correctable & { readonly at: number; readonly name: string }): ReactElement {
  const { seen, correct } = props;
  const [own, offered] = [roleAt(seen, at), rolesFor(seen)];
  function choose(value: string): void {
    const role = offered.find((candidate) => candidate === value.replace('+', ''));
    correct(withRole(props, at, role, value.startsWith('+')));
  }
  return (
    <select
      aria-label={`Use of ${name}`}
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
        .filter((role) => role !== own && SHAREABLE.includes(role) && seen.roles[role].length > 0)
        .map((role) => (
          <option key={role} value={`+${role}`}>
            {ROLE_LABELS[role]}, together with {seen.mapping[role].join(', ')}
          </option>
        ))}
    </select>
  );
}

const ROW_LABELS: Readonly<Record<PreviewRow['role'], string>> = {
  title: 'Title',
  header: 'Header',
  answers: 'Student',
  fullMarks: 'Full marks',
  skill: 'Skills',
  key: 'Answer key',
  dates: 'Dates',
  summary: 'Summary',
  note: 'Note',
  skip: 'Left out',
};

/** What the user can make of a row. The other roles are only ever found. */
const CHOSEN_AS: Partial<Record<PreviewRow['role'], RowRole>> = {
  title: 'skip',
  header: 'header',
  answers: 'student',
  fullMarks: 'fullMarks',
  skill: 'skill',
  key: 'key',
  skip: 'skip',
};

export function RowSelect({
  row,
  ...props
}: Correctable & { readonly row: PreviewRow }): ReactElement {
  const { seen, correct } = props;
  const isAbove = row.line < seen.firstLine;
  const isPlain = !seen.fold || seen.fold.kind === 'turned';
  const offered = new Set<PreviewRow['role']>([
    ...(isAbove && row.role !== 'header' ? [] : ['answers' as const]),
    ...(isPlain ? ['header' as const] : []),
    ...(isGradebook(seen) ? (['fullMarks', 'skill', 'key'] as const) : []),
    isAbove ? 'title' : 'skip',
    row.role,
  ]);
  function choose(value: string): void {
    const role = CHOSEN_AS[value as PreviewRow['role']];
    if (role) correct(withRowRole(props, row.line, role));
  }
  return (
    <select
      aria-label={`Use of line ${row.line}`}
      disabled={isAbove && !isPlain}
      value={row.role}
      onChange={({ target }) => choose(target.value)}
    >
      {[...offered].map((role) => (
        <option key={role} value={role}>
          {role === 'answers' && !isGradebook(seen) ? 'Answer' : ROW_LABELS[role]}
        </option>
      ))}
    </select>
  );
}
