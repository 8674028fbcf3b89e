import type { ReactElement } from 'react';

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Whether `text` holds what was typed, whatever its case and accents. */
export const matches = (text: string, typed: string): boolean =>
  folded(text).includes(folded(typed.trim()));

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (typed: string) => void;
}

export function SearchInput({ label, value, onChange }: Props): ReactElement {
  return (
    <input
      type="search"
      style={{ flex: '1 1 10rem', maxWidth: '20rem' }}
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
