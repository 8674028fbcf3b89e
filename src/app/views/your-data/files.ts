/** What happens to a file that the user gives. */
import { underTable } from '../../../core/analysis/skills/rivals.ts';
import { checkFileSize } from '../../../core/data/read/sheet/limits.ts';
import { NAMED_AS_Q, type SourceFile } from '../../../core/data/read/options/options.ts';
import { InputError } from '../../../core/text/errors.ts';
import { withTasks } from '../../../core/runner.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { pool } from '../../../worker/browser-pool.ts';
import {
  changeWork,
  replaceWork,
  uploadOf,
  useUpload,
  type LoadedParameters,
  type Upload,
} from '../../data/store.ts';
import { changeParams } from '../../state/address.ts';
import { OWN_KEYS } from './settings.ts';
import { addRivalFiles } from './skills/rival-files.ts';
import { upgradeProject } from './upgrade-project.ts';

/** Unless its name says otherwise, a larger file is taken for answers, and so is read only once. */
const MOST_SORTED_BYTES = 250_000;

export const TABLE_TYPES = '.csv,.tsv,.txt,.dat,.xlsx';

export async function sourceOf(file: File): Promise<SourceFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export const isProject = (file: File): boolean => /\.json$/i.test(file.name);

const isSame = (x: SourceFile, y: SourceFile): boolean =>
  x.name === y.name &&
  x.bytes.length === y.bytes.length &&
  x.bytes.every((byte, i) => byte === y.bytes[i]);

/**
 * Starts a preview. Of several tables, the Q-matrices are those that are named so, or else the smaller.
 * The first is used and the rest are compared with it. A Q-matrix alone joins the answers that are
 * on screen, and parameters are loaded as parameters.
 */
export async function preview(files: readonly File[]): Promise<void> {
  const runner: TaskRunner = withTasks(pool.runner());
  const { draft, upload } = useUpload.getState();
  const current = draft ?? upload?.request;
  const rank = ({ name, size }: File): number => (NAMED_AS_Q.test(name) ? -1 : size);
  const tables: SourceFile[] = [];
  let joinsCurrent = false;
  for (const given of files.toSorted((x, y) => rank(y) - rank(x))) {
    const file = await sourceOf(given);
    const beside = files.length === 1 ? current : undefined;
    const holds =
      rank(given) > MOST_SORTED_BYTES
        ? 'answers'
        : await runner.run('contentsOf', { file, beside });
    if (holds === 'parameters') await loadParameters(given, runner);
    else tables.push(file);
    joinsCurrent = holds === 'qMatrix';
  }
  const [file, qMatrix, ...rivals] = joinsCurrent && current ? [current.file, ...tables] : tables;
  if (!file) return;
  for (const rival of rivals) {
    if ((await runner.run('contentsOf', { file: rival, beside: { file } })) !== 'qMatrix')
      throw new InputError(
        `Give one file of answers, alone or with its Q-matrices. "${rival.name}" is not a Q-matrix of "${file.name}".`,
      );
  }
  addRivalFiles(file, rivals);
  const keepsCorrections = current && qMatrix && isSame(file, current.file);
  const options = keepsCorrections ? { ...current.options, skipSkills: undefined } : undefined;
  useUpload.setState({ draft: { file, qMatrix, options } });
}

/** Sets Q-matrices beside the skills in use. One that does not fit the answers is refused. */
export async function addRivals(
  { request, reading }: Upload,
  given: readonly File[],
  runner: TaskRunner,
): Promise<void> {
  const files = await Promise.all(given.map(sourceOf));
  for (const file of files) underTable(reading, file.name, await runner.run('readQMatrix', file));
  addRivalFiles(request.file, files);
  changeWork({});
}

/** Whether every one of some files is a Q-matrix of these answers. */
export async function areRivals(
  { request }: Upload,
  given: readonly File[],
  runner: TaskRunner,
): Promise<boolean> {
  for (const file of given) {
    if (file.size > MOST_SORTED_BYTES && !NAMED_AS_Q.test(file.name)) return false;
    const beside = { ...request, saved: undefined };
    if ((await runner.run('contentsOf', { file: await sourceOf(file), beside })) !== 'qMatrix')
      return false;
  }
  return true;
}

async function parametersIn(file: SourceFile, runner: TaskRunner): Promise<LoadedParameters> {
  return { ...(await runner.run('readParameters', file)), file };
}

export async function loadParameters(file: File, runner: TaskRunner): Promise<void> {
  changeWork({ loaded: await parametersIn(await sourceOf(file), runner) });
}

/** Everything is read and checked before anything is replaced. */
export async function openProject(from: File, runner: TaskRunner): Promise<void> {
  const before = useUpload.getState().upload;
  const project = await runner.run('readProject', await sourceOf(from));
  const { file, qMatrix, parameters, rivals = [], saved } = project;
  // The skill model that it was read with may no longer be the one that a new reading would choose.
  const { skillModel, skillModels } = saved;
  const isOlder = project.version === 1 && skillModels.length > 1;
  const options = isOlder ? { skillModel, ...project.options } : project.options;
  const { settings, results } = upgradeProject(project);
  const upload = uploadOf({ file, qMatrix, options, saved }, saved);
  const loaded = parameters && (await parametersIn(parameters, runner));
  if (useUpload.getState().upload !== before) {
    throw new InputError(`${from.name} was not opened, because other data were loaded meanwhile.`);
  }
  addRivalFiles(file, rivals);
  replaceWork({ upload, loaded, results });
  changeParams(OWN_KEYS.map((key) => [key, settings[key]]));
}
