/** The user's own answers and what was made of them. They live in memory only. */
import { create } from 'zustand';
import type { Dataset } from '../../core/data/dataset.ts';
import type { Results } from '../../core/files/project.ts';
import type { SourceFile } from '../../core/data/read/options/options.ts';
import type { ParameterFile } from '../../core/files/parameter-file.ts';
import type { Reading, ReadRequest } from '../../core/data/read/read-data.ts';

export interface Upload {
  readonly name: string;
  readonly data: Dataset;
  readonly request: ReadRequest;
  readonly reading: Reading;
}

export interface LoadedParameters extends ParameterFile {
  readonly file: SourceFile;
}

/** One change of the data's skills. */
export interface Edit {
  readonly label: string;
  readonly before: Upload;
  readonly after: Upload;
  /** The name of the skill model that it took whole, if it did. */
  readonly adopted?: string;
  /** The grid's skills, of which some may have no item yet. */
  readonly columns?: readonly string[];
  /** What undoing it puts back. */
  readonly replaced: Pick<Store, 'upload' | 'results' | 'unsaved'>;
}

interface Store {
  /** The current data, for any view to read. */
  readonly upload?: Upload;
  /** A file that is being previewed. It changes nothing until it is accepted. */
  readonly draft?: ReadRequest;
  /** Parameters from a file, which stand in for a fit. */
  readonly loaded?: LoadedParameters;
  /** The latest fit to `upload`, kept so that coming back to the view does not repeat it. */
  readonly results?: Results;
  /** Those that led to `upload`, and those that were undone. The latest is last. */
  readonly edits?: readonly Edit[];
  readonly undone?: readonly Edit[];
  /** Whether there is uploaded work that no project file holds. */
  readonly unsaved: boolean;
}

export const useUpload = create<Store>(() => ({ unsaved: false }));

export function uploadOf(request: ReadRequest, reading: Reading): Upload {
  return { name: request.file.name, data: reading.data, request, reading };
}

export const stemOf = ({ name }: Upload): string => name.replace(/\.\w+$/, '');

/** Puts other work in place of the current work. Without an upload, the example is shown. */
export function replaceWork(work: Partial<Store>): void {
  useUpload.setState({ unsaved: false, ...work }, true);
}

/** Adds to the current work, which then needs saving if it is the user's own. */
export function changeWork(change: Pick<Store, 'loaded' | 'results'>): void {
  useUpload.setState(({ upload }) => ({ ...change, unsaved: upload !== undefined }));
}

globalThis.addEventListener?.('beforeunload', (event) => {
  if (useUpload.getState().unsaved) event.preventDefault();
});
