/** Every reader and writer on generated files: a class, ten times that, and awkward shapes. */
import Papa from 'papaparse';
import writeWorkbook from 'write-excel-file/node';
import { readProject, writeProject } from '../../src/core/files/project.ts';
import { summariseClass } from '../../src/core/analysis/report/class-summary.ts';
import { writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import * as bkt from '../../src/core/index.ts';
import { below, kddCup, LAYOUTS, lines, plain, SHAPES, times } from '../answer-files.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { seed } from '../shapes.ts';

const CLASS = 30_000;

/** As a user gives it, with its encoding still to be found. */
const fileOf = (content: string | Uint8Array): bkt.SourceFile => ({
  name: 'generated',
  bytes: typeof content === 'string' ? Buffer.from(content) : content,
});
/** A question gets its first answer, and the time covers both readings. */
async function read(file: bkt.SourceFile): Promise<bkt.Reading> {
  const first = await bkt.readData({ file });
  const options = first.question?.answers?.[0].change;
  return bkt.settled(options ? await bkt.readData({ file, options }) : first);
}

type Work = () => unknown;
const reader = (take: (file: bkt.SourceFile) => unknown, content: string | Uint8Array): Work => {
  const file = fileOf(content);
  return () => take(file);
};

/** Work at one size and at ten times that. `prepare` is not timed. */
async function grown(
  work: string,
  size: number,
  prepare: (size: number) => Work | Promise<Work>,
  budget = 0.2,
): Promise<Row> {
  const small = await secondsOf(await prepare(size), budget);
  const large = await secondsOf(await prepare(10 * size), budget);
  return {
    work: `${work}: ${size.toLocaleString('en')}, then ten times that`,
    ours: `${duration(small)}; ${duration(large)}`,
    ratio: large / small,
  };
}

/** Beside Papa Parse, doing no more than splitting the same text. */
async function besideSplitting(name: string, content: string | Uint8Array): Promise<Row> {
  const file = fileOf(content);
  const began = performance.now();
  const { data, encoding } = await read(file);
  const ended = performance.now();
  Papa.parse(new TextDecoder(encoding).decode(file.bytes), { step: () => {} });
  const size = `${data.correct.length.toLocaleString('en')} answers, ${(file.bytes.length / 1e6).toPrecision(3)} MB`;
  return {
    work: `Read ${name}: ${size}`,
    ours: duration((ended - began) / 1000),
    peer: `Papa Parse, splitting only: ${duration((performance.now() - ended) / 1000)}`,
  };
}

const grid = (items: number): string =>
  lines(
    `item,${times(200, (k) => `skill${k}`).join()}`,
    items,
    (j) => `q${j},${times(200, () => below(2)).join()}`,
  );
const list = (items: number): string =>
  lines('item,skill', items, (j) => `q${j},k${below(5000)}~~k${below(5000)}`);

const saved = (model: string, names: readonly string[]) => (owners: number) => ({
  model,
  estimates: times(owners, (k) =>
    names.map((name) => ({ name, of: `name${k}`, estimate: (1 + below(1e9)) / 2e9 })),
  ).flat(),
});
const PARAMETERS = {
  "skills in pyBKT's layout": saved('kt', ['prior', 'learn', 'guess', 'slip']),
  'items in the versioned layout': saved('irt-2pl', ['a', 'b']),
};

async function* otherFiles(): AsyncGenerator<Row> {
  yield grown("Read a workbook's rows", CLASS / 10, async (rows) => {
    const cells = Papa.parse<string[]>(plain(rows).trim()).data;
    return reader(read, await writeWorkbook(cells).toBuffer());
  });
  yield grown('Read items in a dense grid of 200 skills', 500, (n) =>
    reader(bkt.readQMatrix, grid(n)),
  );
  yield grown('Write the same grid', 500, async (items) => {
    const q = await bkt.readQMatrix(fileOf(grid(items)));
    return () => writeQMatrix(q);
  });
  yield grown('Read items in a Q-matrix list', 5000, (n) => reader(bkt.readQMatrix, list(n)));
  for (const [name, make] of Object.entries(PARAMETERS)) {
    yield grown(`Read ${name}`, 1000, (n) =>
      reader(bkt.readParameters, bkt.writeParameters(make(n))),
    );
    yield grown(`Write ${name}`, 1000, (owners) => {
      const parameters = make(owners);
      return () => bkt.writeParameters(parameters);
    });
  }
  const project = (rows: number) => ({ file: fileOf(plain(rows)), settings: {} });
  yield grown("Read a project's rows", CLASS, async (rows) =>
    reader(readProject, await writeProject(project(rows))),
  );
  yield grown("Write a project's rows", CLASS, (rows) => {
    const content = project(rows);
    return () => writeProject(content);
  });
}

async function analysed(text: string) {
  const file = fileOf(text);
  const reading = await read(file);
  const { data } = reading;
  const fit = bkt.fitPoint({ data, model: 'kt', intervals: false });
  return { file, reading, data, fit, prediction: summariseClass({ ...fit, data }).prediction };
}

type Analysed = Awaited<ReturnType<typeof analysed>>;
const RESULTS: [string, (answers: number) => string, (from: Analysed) => unknown][] = [
  ['Write predictions', plain, bkt.writePredictions],
  ['Write predictions for a gradebook', LAYOUTS['one row per student'], bkt.writePredictions],
  ['Write mastery', plain, bkt.writeMastery],
  ['Write answers', plain, ({ data }) => bkt.writeDataset(data)],
  ['Summarise a class', plain, ({ fit, data }) => summariseClass({ ...fit, data })],
];

export default async function* (): AsyncGenerator<Row> {
  const growth = await grown(`Read rows (seed ${seed})`, 1e5, (n) => reader(read, plain(n)), 2);
  yield { ...growth, target: { atMost: 12 } };
  for (const [name, make] of Object.entries(LAYOUTS)) {
    yield grown(`Read answers, ${name}`, CLASS, (answers) => reader(read, make(answers)));
  }
  for (const [name, make] of Object.entries(SHAPES)) yield besideSplitting(name, make());
  yield* otherFiles();
  for (const [name, make, write] of RESULTS) {
    yield grown(name, CLASS, async (answers) => {
      const results = await analysed(make(answers));
      return () => write(results);
    });
  }
  yield besideSplitting('a large KDD Cup export', kddCup(1e6));
}
