import { useState, type ComponentProps, type ReactElement } from 'react';

interface Props extends ComponentProps<'textarea'> {
  readonly value: string;
  readonly onRename: (typed: string) => void;
}

/** A name that wraps, and is edited in place. Enter or leaving it renames, and Escape gives up. */
export function NameInput({ value, onRename, onKeyDown, onPaste, ...rest }: Props): ReactElement {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    if (typed !== undefined) onRename(typed);
    setTyped(undefined);
  };
  return (
    <span className="q-name" data-text={typed ?? value}>
      <textarea
        {...rest}
        spellCheck={false}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value.replaceAll('\n', ''))}
        onBlur={commit}
        onPaste={(event) => {
          if (!/[\t\n]/.test(event.clipboardData.getData('text').trim())) return;
          setTyped(undefined);
          onPaste?.(event);
        }}
        onKeyDown={(event) => {
          const { key, ctrlKey, metaKey } = event;
          if (key === 'Enter' || (key === 'Escape' && typed !== undefined)) event.preventDefault();
          if (key === 'Enter') commit();
          if (key === 'Escape') setTyped(undefined);
          // While a name is being typed, undo is the text's own.
          if (typed !== undefined && (ctrlKey || metaKey)) event.stopPropagation();
          onKeyDown?.(event);
        }}
      />
    </span>
  );
}
