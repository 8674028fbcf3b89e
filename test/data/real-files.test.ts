import { describe, expect, test } from 'vitest';
import { countAnswers } from '../../src/core/data/dataset.ts';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { writePredictions } from '../../src/core/files/predictions-csv.ts';
import { predict } from '../../src/core/models/predict.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { KNOWN_FILES, KNOWN_INPUTS } from './known-files.ts';
import { fileAt } from '../support/files.ts';
import { answersOf, input } from './support.ts';

const shared = (path: string) => fileAt(sharedPath(`data/${path}`));
const readInput = async (name: string) => settled(await readData({ file: input(name) }));
const cellsOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));

function expectCounts(reading, { skipped, ...counts }) {
  expect(countAnswers(reading.data)).toMatchObject(counts);
  expect(reading.skipped.flatMap((skip) => [skip.reason, skip.rows])).toEqual(skipped ?? []);
}

describe('small inputs that trip other tools', () => {
  test.each(KNOWN_INPUTS)('$file gives its known counts', async ({ file, ...counts }) => {
    expectCounts(await readInput(file), counts);
  });

  test('odd names are kept as typed', async () => {
    expect((await readInput('odd-names')).data.q.skills.toSorted()).toEqual([
      '007',
      '7',
      '<b>bold</b>',
      '=SUM(A1:A9)',
      '__proto__',
      'a (b)',
      'powers (10^n)',
    ]);
  });

  test('ASSISTments in Latin-1 keeps its accents, and order 9 comes before 10', async () => {
    const { data, skipped } = await readInput('assistments-layout');
    expect(data.q.skills).toEqual(["Aire d'un carré", 'Périmètre']);
    expect(answersOf(data)).toEqual({ 501: '101', 502: '0' });
    expect(skipped[0].lines).toEqual([6]);
  });

  test('partial credit is never rounded without a pass mark', async () => {
    await expect(readInput('partial-credit')).rejects.toThrow(
      /"correct".*"0.9" on line 3.*--pass-mark/,
    );
    const marked = settled(
      await readData({ file: input('partial-credit'), options: { passMark: 0.9 } }),
    );
    expect(answersOf(marked.data)).toEqual({ s1: '011', s2: '011' });
  });

  test("shuffled rows are predicted in time order, and written in the file's order", async () => {
    const file = input('shuffled-times');
    const reading = await readInput('shuffled-times');
    const prediction = predict({ ...(await readParameters(input('params'))), data: reading.data });
    const rows = cellsOf(await writePredictions({ file, reading, prediction }));
    expect(answersOf(reading.data).s1).toBe('001');
    expect(
      rows.filter(([student]) => student === 's1').map((row) => Number(row[4]).toFixed(6)),
    ).toEqual(['0.313052', '0.464000', '0.326179']);
  });

  test('a long streak keeps its likelihood, and mastery does not stick at 1', async () => {
    const { data } = await readInput('long-streak');
    const { logLikelihood, known } = predict({ ...(await readParameters(input('params'))), data });
    expect(logLikelihood).toBeCloseTo(-9003.4945, 3);
    expect(known.at(-1)).toBeCloseTo(0.212346, 6);
  });
});

describe.skipIf(!hasShared)('real files', () => {
  test.each(KNOWN_FILES)('$file gives its known counts', async ({ file, q, ...counts }) => {
    expectCounts(settled(await readData({ file: shared(file), qMatrix: q && shared(q) })), counts);
  });

  test('a file without outcomes gets an error that names the empty column', async () => {
    const result = await readData({ file: shared('exports/kdd-cup-no-outcomes.txt') });
    expect(() => settled(result)).toThrow('"Correct First Attempt" is empty');
  });

  test('all 48 skill models are on offer, and Area comes first', async () => {
    const reading = await readData({ file: shared('exports/datashop-many-models.txt') });
    expect([reading.skillModel, reading.skillModels.length]).toEqual(['Circle-Collapse', 48]);
  });

  test("pyBKT's saved parameters give pyBKT's predictions", async () => {
    const file = shared('spanish/responses.csv');
    const reading = settled(await readData({ file }));
    const saved = await readParameters(shared('spanish/pybkt-params.csv'));
    const ours = cellsOf(
      await writePredictions({
        file,
        reading,
        prediction: predict({ ...saved, data: reading.data }),
      }),
    );
    const theirs = cellsOf(new TextDecoder().decode(shared('spanish/pybkt-predictions.csv').bytes));
    const gaps = theirs.flatMap((row, i) =>
      [-1, -2].map((c) => Math.abs(row.at(c) - ours[i].at(c))),
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-9);
  });
});
