import { useId, type ReactElement } from 'react';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly maxLength: number;
  /** Makes it a box of several lines. */
  readonly rows?: number;
  readonly placeholder?: string;
  readonly error?: string;
}

export function TextInput({ label, onChange, rows, error, ...box }: Props): ReactElement {
  const id = useId();
  const shared = {
    ...box,
    id,
    // On a shared computer, the browser would offer the last student's answers.
    autoComplete: 'off',
    'aria-invalid': error !== undefined,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <div className="text-input">
      <label htmlFor={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
      {error && <output className="field-error">{error}</output>}
    </div>
  );
}
