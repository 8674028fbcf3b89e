import { expect, test } from 'vitest';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { readPredictions, writeFolds } from '../../src/core/analysis/evaluation/folds-csv.ts';
import { SPLITS, splitAnswers } from '../../src/core/analysis/evaluation/splits.ts';
import { SEPARATE_Q } from '../../src/core/data/qmatrix.ts';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

const made = simulate({ model: 'kt', q: SEPARATE_Q, students: 12, steps: 10, seed: 5 }).data;
const data = { ...made, students: made.students.with(0, '007').with(1, '=Lee, "A"') };
const { foldOf } = splitAnswers({ data });
const fileOf = (lines: readonly string[]) => textFile('dkt.csv', lines.join('\n'));

function linesWith(predictions: ArrayLike<number>, folds = foldOf): string[] {
  const [header, ...rows] = writeFolds({ data, foldOf: folds }).trim().split('\n');
  return [`${header},prediction`, ...rows.map((row, i) => `${row},${predictions[i]}`)];
}

test.each(SPLITS)(
  'a model’s own forecasts, brought back in reverse order, score as it does (%s)',
  async (split) => {
    const request = { data, split, models: [{ model: 'pfa' }], resample: true };
    const { rows, folds } = await compareModels(request, inlineRunner);
    const own = rows[0].scores!;
    const [header, ...lines] = linesWith(own.predictions, folds.foldOf);
    const tested = lines.filter((_, i) => folds.foldOf[i] >= 0).toReversed();
    const predictions = [fileOf([header, ...tested])];
    const { imported } = await compareModels({ ...request, predictions }, inlineRunner);
    expect(own).toMatchObject(imported[0]);
  },
);

const LINES = linesWith(Array.from(foldOf, () => 0.5));
const ending = (text: string) => LINES.with(3, LINES[3].replace(/0\.5$/, text));

test.each([
  [
    'only the two columns',
    ['Answer ID;Prediction', ...Array.from(foldOf, (_, i) => `${i + 1};0,5`)],
  ],
  ['pandas’ index and numbers', LINES.map((line, i) => `${i || ''},${line.replace('007', '7')}`)],
  ['a title and a repeated header', ['My model', ...LINES.toSpliced(40, 0, LINES[0])]],
])('predictions are read with %s', async (_, lines) => {
  const read = await readPredictions({ data, foldOf, file: fileOf(lines) });
  expect([...new Set(read)]).toEqual([0.5]);
});

test.each([
  [LINES.slice(0, -2), 'missing 2 held-out answers, the first being answer 119'],
  [[...LINES, LINES[1]], 'Line 122 of "dkt.csv" repeats answer 1, which is on line 2'],
  [LINES.with(1, LINES[1].replace('1', '0')), 'answer_id "0", and these answers run from 1 to 120'],
  [LINES.with(1, LINES[30].replace('30', '1')), /Line 2 .* under student .* misaligned/],
  [
    linesWith(
      Array.from(foldOf, () => 0.5),
      splitAnswers({ data, seed: 2 }).foldOf,
    ),
    /under fold.*seed/,
  ],
  [ending('1.2'), /Line 4 .* the prediction "1.2"/],
  [ending('-0.1'), 'from 0 to 1'],
  [ending('NaN'), 'the prediction "NaN"'],
  [ending(''), 'has no prediction'],
  [ending('0,5'), 'more cells than the header'],
  [writeFolds({ data, foldOf }).split('\n'), 'one column named prediction'],
])('a faulty file is refused with the cause (%#)', async (lines, cause) => {
  await expect(readPredictions({ data, foldOf, file: fileOf(lines) })).rejects.toThrow(cause);
});

test('a prediction that rules its answer out is scored, with a warning', async () => {
  const predictions = [fileOf(ending(String(1 - data.correct[2])))];
  const { imported } = await compareModels({ data, models: [], predictions }, inlineRunner);
  expect(imported[0].metrics.logLikelihood).toBeCloseTo(119 * Math.log(0.5) + Math.log(1e-12), 9);
  expect(imported[0].warnings.join()).toContain('no chance at all to 1 answer');
});
