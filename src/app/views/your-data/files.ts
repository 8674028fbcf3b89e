/** What happens to a file that the user gives, and the files that the user takes away. */
import type { Project } from '../../../core/data/project.ts';
import { checkFileSize } from '../../../core/data/read/limits.ts';
import type { SourceFile } from '../../../core/data/read/options.ts';
import { settled } from '../../../core/data/read/read-data.ts';
import { writeParameters } from '../../../core/data/write/parameters-csv.ts';
import { toParameters } from '../../../core/models/parameters.ts';
import type { Runner } from '../../../core/runner.ts';
import {
  changeWork,
  replaceWork,
  uploadOf,
  useUpload,
  type LoadedParameters,
  type Upload,
} from '../../data/store.ts';
import { changeParams, useAddress } from '../../state/address.ts';
import { download } from '../../ui/download.ts';
import { settings } from './settings.ts';
import type { Finished } from './work.ts';

export const TABLE_TYPES = '.csv,.tsv,.txt,.dat,.xlsx';

export async function sourceOf(file: File): Promise<SourceFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export const isProject = (file: File): boolean => /\.json$/i.test(file.name);

/** Starts a preview. Of two files, the Q-matrix is the one that is named so, or else the smaller. */
export async function preview(files: readonly File[]): Promise<void> {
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

const OWN_KEYS = Object.values(settings).map(({ key }) => key);

/** Everything is read and checked before anything is replaced. */
export async function openProject(from: File, runner: Runner): Promise<void> {
  const project = await runner.run('readProject', await sourceOf(from));
  const { file, qMatrix, options, parameters, results } = project;
  const request = { file, qMatrix, options };
  const upload = uploadOf(request, settled(await runner.run('readData', request)));
  const loaded = parameters && (await parametersIn(parameters, runner));
  replaceWork({ upload, loaded, results });
  changeParams(OWN_KEYS.map((key) => [key, project.settings[key]]));
}

const stemOf = ({ name }: Upload): string => name.replace(/\.\w+$/, '');

export async function saveProject(source: Upload, runner: Runner): Promise<void> {
  const before = useUpload.getState();
  const { params } = useAddress.getState();
  const project: Project = {
    ...source.request,
    parameters: before.loaded?.file,
    settings: Object.fromEntries([...params].filter(([key]) => OWN_KEYS.includes(key))),
    results: before.results,
  };
  download(`${stemOf(source)}.bkt.json`, await runner.run('writeProject', project));
  if (useUpload.getState() === before) useUpload.setState({ unsaved: false });
}

interface CsvExport {
  readonly label: string;
  readonly hint: string;
  readonly write: (analysis: Finished, runner: Runner) => string | Promise<string | string[]>;
}

export const CSV_EXPORTS: readonly CsvExport[] = [
  {
    label: 'Parameters',
    hint: 'The fitted values. Plain KT is saved as pyBKT saves it.',
    write: ({ parameters }) => writeParameters(parameters),
  },
  {
    label: 'Predictions',
    hint: 'Your rows, each with the prediction made before its answer.',
    write: ({ source: { request, reading }, summary }, runner) =>
      runner.run('predictionPieces', { ...request, reading, prediction: summary.prediction }),
  },
  {
    label: 'Mastery',
    hint: 'Each student’s mastery of each skill, after the last answer.',
    write: ({ source: { data }, summary: { prediction } }, runner) =>
      runner.run('writeMastery', { data, prediction }),
  },
  {
    label: 'Simulated',
    hint: 'A new class of the same size, simulated from these parameters.',
    async write(
      { source: { data }, parameters: { model, switches, estimates }, settings: { seed = 1 } },
      runner,
    ) {
      const students = data.students.length;
      const steps = Math.round(data.correct.length / students);
      const request = {
        model,
        switches,
        parameters: toParameters(estimates),
        q: data.q,
        students,
        steps,
        seed,
      };
      return runner.run('writeDataset', (await runner.run('simulate', request)).data);
    },
  },
];

/** Without a byte-order mark, Excel takes UTF-8 for the local code page. Plain ASCII needs none. */
export async function saveCsv(kind: CsvExport, analysis: Finished, runner: Runner): Promise<void> {
  const pieces = [await kind.write(analysis, runner)].flat();
  const mark = pieces.some((piece) => /\P{ASCII}/u.test(piece)) ? '\uFEFF' : '';
  const name = `${stemOf(analysis.source)}-${kind.label.toLowerCase()}.csv`;
  download(name, new Blob([mark, ...pieces]));
}

export function saveSource({ name, bytes }: SourceFile): void {
  download(name, new Blob([new Uint8Array(bytes)]));
}
