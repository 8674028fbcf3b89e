/** A lesson's data set. Like any upload it stays in memory, so after a reload its file is needed again. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { checkFileSize } from '../../../core/data/read/sheet/limits.ts';
import { textFile } from '../../../core/data/read/options/options.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { withTasks } from '../../../core/runner.ts';
import { InputError } from '../../../core/text/errors.ts';
import { quoted } from '../../../core/text/wording.ts';
import { pool } from '../../../worker/browser-pool.ts';
import { replaceWork, uploadOf, useUpload, type Upload } from '../../data/store.ts';
import { shelve } from '../progress.ts';
import { assignmentScript, type Script } from '../script.ts';
import { faultsOf, idOf, readLessonFile, type Assignment } from './assignment.ts';

const runner = (): TaskRunner => withTasks(pool.runner());

export interface Opened {
  readonly assignment: Assignment;
  readonly upload?: Upload;
}

export async function readLesson(file: File): Promise<Opened> {
  checkFileSize(file.name, file.size);
  const { assignment, project } = readLessonFile(file.name, await file.text());
  if (!assignment.data || !project) return { assignment };
  const read = await runner().run('readProject', textFile(`The data in ${file.name}`, project));
  const { qMatrix, options, saved } = read;
  return { assignment, upload: uploadOf({ file: read.file, qMatrix, options, saved }, saved) };
}

export function projectOf({ request }: Upload): Promise<string> {
  return runner().run('writeProject', { ...request, settings: {} });
}

/** By the lesson's id. */
const useDataSets = create<Partial<Record<string, Upload>>>(() => ({}));

/** Makes a lesson ready to be played. */
export function admit({ assignment, upload }: Opened): Script {
  const [fault] = faultsOf(assignment);
  if (fault) throw new InputError(`${quoted(assignment.title)} is not finished. ${fault}`);
  const id = idOf(assignment);
  useDataSets.setState({ [id]: upload });
  shelve(id, assignment);
  return assignmentScript(id, assignment);
}

/** Puts the lesson's data in place of the user's own while it is open. Returns whether all is in place. */
export function useLessonData({ id, assignment }: Script): boolean {
  const upload = useDataSets((sets) => sets[id]);
  useEffect(() => {
    if (!upload) return undefined;
    const before = useUpload.getState();
    // Only the work that has been put aside can need saving.
    const stop = useUpload.subscribe((now) => {
      if (now.upload === upload && now.unsaved !== before.unsaved) {
        useUpload.setState({ unsaved: before.unsaved });
      }
    });
    replaceWork({ upload });
    return () => {
      stop();
      if (useUpload.getState().upload === upload) replaceWork(before);
    };
  }, [upload]);
  const current = useUpload((store) => store.upload);
  return !assignment?.data || (upload !== undefined && current === upload);
}
