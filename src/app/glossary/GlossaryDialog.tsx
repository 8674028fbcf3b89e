import { useState, type ReactElement } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { GLOSSARY } from './glossary.ts';
import './glossary.css';

const ENTRIES = [...GLOSSARY].toSorted(([x], [y]) => x.localeCompare(y, 'en'));

/** Letters and digits alone, so that “q matrix” finds Q-matrix, and “P(L0)” finds P(L₀). */
const bare = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/['’]s\b|[^a-z\d]/g, '');

/** Terms that match come before definitions that do. */
function entriesFor(sought: string): typeof ENTRIES {
  const holds = (text: string): boolean => bare(text).includes(bare(sought));
  const named = ENTRIES.filter(([term]) => holds(term));
  return [...new Set([...named, ...ENTRIES.filter(([, definition]) => holds(definition))])];
}

export default function GlossaryDialog({
  onClose,
}: {
  readonly onClose: () => void;
}): ReactElement {
  const [sought, setSought] = useState('');
  const found = entriesFor(sought);
  return (
    <Dialog title="Glossary" onClose={onClose}>
      <input
        type="search"
        aria-label="Find a term"
        placeholder="Find a term"
        value={sought}
        onChange={({ target }) => setSought(target.value)}
      />
      {found.length === 0 && <p className="muted">No term matches.</p>}
      <dl className="glossary">
        {found.map(([term, definition]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{definition}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
