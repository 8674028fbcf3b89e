/** What happens to a file that the user gives. */
import { checkFileSize } from '../../../core/data/read/limits.ts';
import type { SourceFile } from '../../../core/data/read/options.ts';
import { settled } from '../../../core/data/read/read-data.ts';
import { InputError } from '../../../core/errors.ts';
import type { Runner } from '../../../core/runner.ts';
import {
  changeWork,
  replaceWork,
  uploadOf,
  useUpload,
  type LoadedParameters,
} from '../../data/store.ts';
import { changeParams } from '../../state/address.ts';
import { OWN_KEYS } from './settings.ts';
import { upgradeProject } from './upgrade-project.ts';

export const TABLE_TYPES = '.csv,.tsv,.txt,.dat,.xlsx';

export async function sourceOf(file: File): Promise<SourceFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export const isProject = (file: File): boolean => /\.json$/i.test(file.name);

/** Starts a preview. Of two files, the Q-matrix is the one that is named so, or else the smaller. */
export async function preview(files: readonly File[]): Promise<void> {
  if (files.length > 2) {
    throw new InputError(
      `Give one file of answers, alone or with its Q-matrix, not ${files.length} files.`,
    );
  }
  const rank = ({ name, size }: File): number => (/q[\W_]?mat/i.test(name) ? -1 : size);
  const [file, qMatrix] = await Promise.all(
    files.toSorted((x, y) => rank(y) - rank(x)).map(sourceOf),
  );
  useUpload.setState({ draft: { file, qMatrix } });
}

async function parametersIn(file: SourceFile, runner: Runner): Promise<LoadedParameters> {
  return { ...(await runner.run('readParameters', file)), file };
}

export async function loadParameters(file: File, runner: Runner): Promise<void> {
  changeWork({ loaded: await parametersIn(await sourceOf(file), runner) });
}

/** Everything is read and checked before anything is replaced. */
export async function openProject(from: File, runner: Runner): Promise<void> {
  const before = useUpload.getState().upload;
  const project = await runner.run('readProject', await sourceOf(from));
  const { file, qMatrix, options, parameters } = project;
  const { settings, results } = upgradeProject(project);
  const request = { file, qMatrix, options };
  const upload = uploadOf(request, settled(await runner.run('readData', request)));
  const loaded = parameters && (await parametersIn(parameters, runner));
  if (useUpload.getState().upload !== before) {
    throw new InputError(`${from.name} was not opened, because other data were loaded meanwhile.`);
  }
  replaceWork({ upload, loaded, results });
  changeParams(OWN_KEYS.map((key) => [key, settings[key]]));
}
