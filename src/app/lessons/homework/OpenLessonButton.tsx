import { FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { messageOf } from '../../../core/text/errors.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { readLesson, type Opened } from './lesson-data.ts';

interface Props {
  readonly label: string;
  /** What it throws is shown. */
  readonly onOpen: (opened: Opened) => void;
}

export function OpenLessonButton({ label, onOpen }: Props): ReactElement {
  const [fault, setFault] = useState<string>();
  function open([file]: File[]): void {
    setFault(undefined);
    readLesson(file)
      .then(onOpen)
      .catch((error: unknown) => setFault(messageOf(error)));
  }
  return (
    <>
      <FileButton label={label} accept=".json" className="button" onFiles={open}>
        <FolderOpen /> {label}
      </FileButton>
      {fault && (
        <Notice tone="error" onDismiss={() => setFault(undefined)}>
          {fault}
        </Notice>
      )}
    </>
  );
}
