/** The files that the user takes away. */
import type { Dataset } from '../../../core/data/dataset.ts';
import type { Project } from '../../../core/files/project.ts';
import type { SourceFile } from '../../../core/data/read/options/options.ts';
import { assembleReport } from '../../../core/analysis/report/class-report.ts';
import { sortStudents } from '../../../core/analysis/report/test-order.ts';
import { naturalOrder } from '../../../core/text/wording.ts';
import { writeQMatrix } from '../../../core/files/dataset-csv.ts';
import { writeParameters } from '../../../core/files/parameters-csv.ts';
import { toParameters } from '../../../core/inference/parameters.ts';
import type { Prediction } from '../../../core/models/predict.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { originOf } from '../../data/skill-edits.ts';
import { stemOf, useUpload, type Upload } from '../../data/store.ts';
import { useAddress } from '../../state/address.ts';
import { readSettings } from '../../state/settings.ts';
import { download } from '../../ui/download.ts';
import { namesHidden } from './names.ts';
import { OWN_KEYS, settings } from './settings.ts';
import { rivalFilesOf } from './skills/rival-files.ts';
import type { Finished } from './work.ts';

export async function saveProject(source: Upload, runner: TaskRunner): Promise<void> {
  const before = useUpload.getState();
  const { params } = useAddress.getState();
  const hidden = namesHidden() && { [settings.hideNames.key]: settings.hideNames.encode(true) };
  // The Q-matrix that was mended stays, to be compared with the result.
  const { qMatrix: first } = originOf(source, before.edits).request;
  const replaced = first && first.name !== source.request.qMatrix?.name ? [first] : [];
  const project: Project = {
    ...source.request,
    rivals: [...replaced, ...rivalFilesOf(source.request.file)],
    parameters: before.loaded?.file,
    settings: {
      ...Object.fromEntries([...params].filter(([key]) => OWN_KEYS.includes(key))),
      ...hidden,
    },
    results: before.results,
  };
  download(`${stemOf(source)}.bkt.json`, await runner.run('writeProject', project));
  if (useUpload.getState() === before) useUpload.setState({ unsaved: false });
}

interface CsvExport {
  readonly label: string;
  readonly hint: string;
  /** Without it, every model has this file. */
  readonly offered?: (analysis: Finished) => boolean;
  readonly write: (analysis: Finished, runner: TaskRunner) => string | Promise<string | string[]>;
}

/** While names are hidden, the file's order of students would give them away. */
async function predicted(
  { source, parameters: { model, switches, estimates }, summary }: Finished,
  runner: TaskRunner,
): Promise<{ data: Dataset; prediction: Prediction }> {
  if (!namesHidden()) return { data: source.data, prediction: summary.prediction };
  const data = sortStudents(source.data);
  const parameters = toParameters(estimates);
  return { data, prediction: await runner.run('predict', { data, model, switches, parameters }) };
}

export const CSV_EXPORTS: readonly CsvExport[] = [
  {
    label: 'Parameters',
    hint: 'The fitted values. Plain KT has the layout of pyBKT’s model.params().to_csv().',
    write: ({ parameters }) => writeParameters(parameters),
  },
  {
    label: 'Predictions',
    hint: 'Your rows, each with the prediction made before its answer.',
    async write(analysis, runner) {
      const { request, reading } = analysis.source;
      const { data, prediction } = await predicted(analysis, runner);
      // Any of the file's own columns may hold a name.
      return namesHidden()
        ? runner.run('writeForecasts', { data, prediction })
        : runner.run('predictionPieces', { ...request, reading, prediction });
    },
  },
  {
    label: 'Mastery',
    hint: 'The best fit’s chance that each student knows each skill, after the last answer.',
    offered: ({ assessment }) => assessment.skills.length > 0,
    write: async (analysis, runner) =>
      runner.run('writeMastery', await predicted(analysis, runner)),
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
function downloadCsv(name: string, pieces: readonly string[]): void {
  const mark = pieces.some((piece) => /\P{ASCII}/u.test(piece)) ? '\uFEFF' : '';
  download(name, new Blob([mark, ...pieces]));
}

export async function saveCsv(
  kind: CsvExport,
  analysis: Finished,
  runner: TaskRunner,
): Promise<void> {
  const name = `${stemOf(analysis.source)}-${kind.label.toLowerCase()}.csv`;
  downloadCsv(name, [await kind.write(analysis, runner)].flat());
}

export function saveQMatrix(source: Upload): void {
  downloadCsv(`${stemOf(source)}-skills.csv`, [writeQMatrix(source.data.q)]);
}

export async function saveKcModel(
  source: Upload,
  runner: TaskRunner,
  steps?: SourceFile,
): Promise<void> {
  const request = { file: source.request.file, reading: source.reading, name: 'Mended', steps };
  download(`${stemOf(source)}-kc-model.txt`, await runner.run('writeKcModel', request));
}

export async function saveWorkbook(analysis: Finished, runner: TaskRunner): Promise<void> {
  const { source, parameters, warnings } = analysis;
  const { threshold } = readSettings(settings, useAddress.getState().params);
  const report = assembleReport(
    analysis,
    { ...parameters, warnings },
    source.data.students,
    threshold,
  );
  const byName = naturalOrder(report.mastery.map(({ student }) => student));
  const mastery = byName.map((row) => report.mastery[row]);
  const bytes = await runner.run('writeWorkbook', { ...report, mastery });
  download(`${stemOf(source)}-report.xlsx`, new Blob([bytes]));
}

export function saveSource({ name, bytes }: SourceFile): void {
  download(name, new Blob([new Uint8Array(bytes)]));
}
