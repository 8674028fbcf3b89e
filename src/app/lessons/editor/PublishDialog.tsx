import { Download, Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { messageOf } from '../../../core/text/errors.ts';
import { useUpload } from '../../data/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { FlagInput } from '../../ui/FlagInput.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { faultsOf, idOf, writeLessonFile } from '../homework/assignment.ts';
import { admit, projectOf } from '../homework/lesson-data.ts';
import { LessonLink, NoProof } from '../homework/LessonLink.tsx';
import { fileName } from '../homework/packing.ts';
import { openAssignment } from '../navigation.ts';
import { progressOf, unshelve } from '../progress.ts';
import { assignmentScript } from '../script.ts';
import { useDraft } from './draft.ts';

/** Gives the draft as a link or a file. An unfinished one can still be saved, to go on with later. */
export function PublishDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const draft = useDraft();
  const loaded = useUpload((store) => store.upload);
  const [failure, setFailure] = useState<string>();
  const offered = loaded && { name: loaded.name, answers: loaded.data.correct.length };
  const upload = draft.data && loaded;
  const assignment = { ...draft, data: draft.data && (offered ?? draft.data) };
  const lacksData = draft.data && !loaded;
  const faults = [
    ...faultsOf(draft),
    ...(lacksData ? [`Load ${draft.data?.name} again in Your data, or leave it out.`] : []),
  ];
  const script = faults.length === 0 ? assignmentScript(idOf(assignment), assignment) : undefined;

  async function save(): Promise<void> {
    const project = upload && (await projectOf(upload));
    download(fileName(draft.title, 'lesson.json'), writeLessonFile({ assignment, project }));
  }

  function tryOut(): void {
    const id = idOf(assignment);
    const begun = progressOf(id) !== undefined;
    openAssignment(admit({ assignment, upload }), () => begun || unshelve(id));
  }

  return (
    <Dialog title="Hand out the lesson" onClose={onClose}>
      {faults.length > 0 && <Notice tone="warning">{faults.slice(0, 5).join(' ')}</Notice>}
      {(offered ?? draft.data) && (
        <div>
          <FlagInput
            label={`Put ${(offered ?? draft.data)?.name} in the lesson’s file`}
            value={draft.data !== undefined}
            onChange={(wanted) => useDraft.setState({ data: wanted ? offered : undefined })}
          />
          <p className="muted">
            {draft.data
              ? 'Everyone who gets the lesson gets that whole file, with any names in it, even hidden ones.'
              : 'Without it, a step that shows your data shows students an example.'}
          </p>
        </div>
      )}
      {script?.source && <LessonLink script={script} />}
      {script && !script.source && (
        <Notice>
          {upload ? 'Data never go in a link' : 'This lesson is too long for a link'}, so hand out
          the file. Students open it under Lessons.
        </Notice>
      )}
      <div className="row">
        <button
          type="button"
          className="button primary"
          disabled={lacksData}
          onClick={() => void save().catch((error: unknown) => setFailure(messageOf(error)))}
        >
          <Download /> Save as a file
        </button>
        <button type="button" className="button" disabled={!script} onClick={tryOut}>
          <Play /> Try it as a student
        </button>
      </div>
      {failure && <Notice tone="error">{failure}</Notice>}
      <NoProof />
    </Dialog>
  );
}
