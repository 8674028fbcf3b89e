import type { ReactElement } from 'react';
import { InputError } from '../../../core/text/errors.ts';
import { Notice } from '../../ui/Notice.tsx';
import type { Script } from '../script.ts';
import { idOf } from './assignment.ts';
import { admit, type Opened } from './lesson-data.ts';
import { OpenLessonButton } from './OpenLessonButton.tsx';

/** Asks for a lesson's file, when its data set is not the one that is loaded. */
export function DataNotice({ script }: { readonly script: Script }): ReactElement {
  function reopen(opened: Opened): void {
    if (idOf(opened.assignment) !== script.id) throw new InputError('That is another lesson.');
    admit(opened);
  }
  return (
    <>
      <Notice tone="warning">
        This lesson’s data, {script.assignment?.data?.name}, are not loaded, so the view shows
        others. Your answers are safe.
      </Notice>
      <OpenLessonButton label="Open the lesson’s file again" onOpen={reopen} />
    </>
  );
}
