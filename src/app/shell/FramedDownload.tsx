import type { ReactNode } from 'react';
import { CopyField } from '../ui/CopyField.tsx';
import { useFramedDownload } from '../ui/download.ts';
import { Notice } from '../ui/Notice.tsx';

/** Other ways to get a file out of a frame. */
export function FramedDownload(): ReactNode {
  const { file } = useFramedDownload();
  if (!file) return null;
  return (
    <div className="toast">
      <Notice onDismiss={() => useFramedDownload.setState({ file: undefined })}>
        <div className="stack">
          <p>
            If {file.name} was not saved, the site around this frame blocks downloads. Open the link
            in a tab of its own{typeof file.content === 'string' && ', or copy the file’s text'}.
          </p>
          <CopyField label="Link" text={location.href} />
          {typeof file.content === 'string' && (
            <textarea
              aria-label="The file’s text"
              readOnly
              value={file.content}
              onFocus={({ target }) => target.select()}
            />
          )}
        </div>
      </Notice>
    </div>
  );
}
