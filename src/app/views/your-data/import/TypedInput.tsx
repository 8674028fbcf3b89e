import { useState, type ReactElement } from 'react';
import { parseNumber } from '../../../../core/data/read/cells/cells.ts';

export interface TypedProps<T> {
  readonly label: string;
  readonly id?: string;
  readonly value: string;
  readonly placeholder?: string;
  /** Undefined for text that is no such value. */
  readonly parse: (text: string) => T | undefined;
  readonly expected: string;
  /** Gets undefined where the box was emptied. */
  readonly onChange: (value: T | undefined) => void;
}

export const FULL_MARKS = {
  parse: (text: string): number | undefined =>
    parseNumber(text) > 0 ? parseNumber(text) : undefined,
  expected: 'Type a number above 0.',
};

/** A value that may be left empty. It changes on Enter or on leaving the box. */
export function TypedInput<T>({
  label,
  value,
  parse,
  expected,
  onChange,
  ...rest
}: TypedProps<T>): ReactElement {
  const [draft, setDraft] = useState<{ text: string; refused?: boolean }>();
  function commit(): void {
    if (!draft) return;
    const text = draft.text.trim();
    const parsed = text === '' ? undefined : parse(text);
    const refused = text !== '' && parsed === undefined;
    setDraft(refused ? { text, refused } : undefined);
    if (!refused && text !== value) onChange(parsed);
  }
  return (
    <>
      <input
        {...rest}
        type="text"
        aria-label={label}
        aria-invalid={draft?.refused}
        value={draft?.text ?? value}
        onChange={({ target }) => setDraft({ text: target.value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
      {draft?.refused && (
        <p className="field-error" role="alert">
          {expected}
        </p>
      )}
    </>
  );
}
