/** The files that the user takes away. */
import type { Project } from '../../../core/data/project.ts';
import type { SourceFile } from '../../../core/data/read/options.ts';
import { writeParameters } from '../../../core/data/write/parameters-csv.ts';
import { toParameters } from '../../../core/models/parameters.ts';
import type { Runner } from '../../../core/runner.ts';
import { useUpload, type Upload } from '../../data/store.ts';
import { useAddress } from '../../state/address.ts';
import { download } from '../../ui/download.ts';
import { OWN_KEYS } from './settings.ts';
import type { Finished } from './work.ts';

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
