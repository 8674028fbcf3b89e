import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';

interface Findable {
  readonly title: string;
  readonly children: ReactNode;
  /** How lessons find it. It stays the same when the title is reworded. */
  readonly id?: string;
}

/** A headed group of controls. */
export function Group({ id, title, children }: Findable): ReactElement {
  return (
    <section className="group" data-fold={id} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Starts folded, for advanced options and formulas. Its children exist only while it is open. */
export function Fold({ id, title, children }: Findable): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      className="fold"
      data-fold={id}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        {title}
      </summary>
      {isOpen && <div className="stack">{children}</div>}
    </details>
  );
}

/** A result that is not a picture. */
export function Card({ id, title, children }: Findable): ReactElement {
  return (
    <section className="card figure" data-figure={id} data-wide="true">
      <div className="figure-head">
        <h2>{title}</h2>
        <span className="stale-badge">Out of date</span>
      </div>
      <div className="figure-body stack">{children}</div>
    </section>
  );
}

/** Everything drawn from one job's result. While `stale`, it is all marked as out of date. */
export function Results({
  stale,
  children,
}: {
  readonly stale: boolean;
  readonly children: ReactNode;
}): ReactElement {
  return (
    <div className="stack" data-stale={stale}>
      {children}
    </div>
  );
}

export interface Stat {
  readonly label: string;
  readonly value: string;
  readonly note?: string;
}

/** Headline numbers, in large type. */
export function Stats({ stats }: { readonly stats: readonly Stat[] }): ReactElement {
  return (
    <dl className="stats">
      {stats.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className="stat-value">{value}</dd>
          {note && <dd className="muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
