import type { ReactElement } from 'react';
import { Help } from './Popover.tsx';

export interface Labelled {
  readonly label: string;
  readonly symbol?: string;
  readonly help?: string;
}

/** A control's name, with its explanation one tap away. */
export function Label({
  label,
  symbol,
  help,
  htmlFor,
}: Labelled & { readonly htmlFor?: string }): ReactElement {
  return (
    <span className="label">
      {htmlFor ? <label htmlFor={htmlFor}>{label}</label> : <span>{label}</span>}
      {symbol && <span className="symbol">{symbol}</span>}
      {help && <Help about={label} text={help} />}
    </span>
  );
}
