import { PencilLine } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { replaceWork, useUpload } from '../../data/store.ts';
import { EXERCISE_SCRIPT } from '../../lessons/class-plan.ts';
import { edit, isBegun, useDraft } from '../../lessons/editor/draft.ts';
import { EXERCISES } from '../../lessons/homework/exercises.ts';
import type { Opened } from '../../lessons/homework/lesson-data.ts';
import { NoProof } from '../../lessons/homework/LessonLink.tsx';
import { OpenLessonButton } from '../../lessons/homework/OpenLessonButton.tsx';
import { coverAddress } from '../../lessons/navigation.ts';
import { LocalNotice } from '../../shell/LocalNotice.tsx';
import { linkTo } from '../../state/address.ts';
import { ConfirmDialog } from '../../ui/ConfirmButton.tsx';
import { Card } from '../../ui/containers.tsx';
import { CopyField } from '../../ui/CopyField.tsx';
import { list } from '../../ui/format.ts';
import { StartClass } from './StartClass.tsx';

function replaceDraft({ assignment, upload }: Opened): void {
  useDraft.setState(assignment, true);
  if (upload) replaceWork({ upload });
  edit(0);
}

export default function Teach(): ReactElement {
  const draft = useDraft();
  const unsaved = useUpload((store) => store.unsaved && store.upload?.name);
  const [pending, setPending] = useState<Opened>();
  const lostTo = ({ upload }: Opened): string[] => [
    ...(isBegun(draft) ? [`your draft “${draft.title}”`] : []),
    ...(upload && unsaved ? [`your unsaved work on ${unsaved}`] : []),
  ];
  const open = (opened: Opened): void =>
    lostTo(opened).length > 0 ? setPending(opened) : replaceDraft(opened);
  return (
    <>
      <Card title="Present a first class">
        <p>
          Fifty minutes: lessons 1 to 4, a simulated class, and exercises in pairs. The forward and
          back keys of a presentation remote run all of it.
        </p>
        <div className="row">
          <StartClass />
        </div>
      </Card>
      <Card title="Write your own lesson">
        <p>
          Set up any view, add it as a step, and ask questions about it. Students get a link or a
          file, and save a hand-in that you drop on the Gradebook.
        </p>
        <div className="row">
          <button type="button" className="button primary" onClick={() => edit(0)}>
            <PencilLine /> {isBegun(draft) ? 'Go on writing' : 'Write a lesson'}
          </button>
          <OpenLessonButton label="Edit a lesson file" onOpen={open} />
        </div>
        <NoProof />
      </Card>
      <Card title="Set the exercises as homework">
        <p>{EXERCISES.summary}</p>
        <CopyField label="Link for students" text={linkTo(coverAddress(EXERCISE_SCRIPT))} />
        <LocalNotice />
        <div className="row">
          <button type="button" className="button" onClick={() => open({ assignment: EXERCISES })}>
            Edit a copy
          </button>
        </div>
      </Card>
      {pending && (
        <ConfirmDialog
          question="Replace your work?"
          loss={`This takes the place of ${list(lostTo(pending))}.`}
          yes="Replace it"
          onConfirm={() => replaceDraft(pending)}
          onClose={() => setPending(undefined)}
        />
      )}
    </>
  );
}
