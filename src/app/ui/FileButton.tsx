import { useRef, type ReactElement, type ReactNode } from 'react';

interface Props {
  /** Names the hidden file input. */
  readonly label: string;
  readonly accept: string;
  readonly multiple?: boolean;
  readonly className?: string;
  readonly onFiles: (files: File[]) => void;
  readonly children: ReactNode;
}

export function FileButton({
  label,
  onFiles,
  className = 'button small',
  children,
  ...limits
}: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        {...limits}
        ref={input}
        type="file"
        aria-label={label}
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // Cleared, so that the same file can be chosen again once it has been corrected.
          target.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
