import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchCli } from '../support/cli.ts';
import { readDataset } from '../support/files.ts';
import { report } from './measure.ts';

const { cwd, run, json, output } = scratchCli();
for (const name of ['one-quiz.csv', 'one-quiz-topics.csv', 'all-wrong.csv']) {
  copyFileSync(new URL(`../fixtures/inputs/${name}`, import.meta.url), join(cwd, name));
}
const QUIZ = 'report one-quiz.csv --qmatrix one-quiz-topics.csv';

it('takes a gradebook for one test, and gives what the library gives', async () => {
  const data = await readDataset(join(cwd, 'one-quiz.csv'), join(cwd, 'one-quiz-topics.csv'));
  const { warnings: _, ...expected } = await report({ data, as: 'test', threshold: 0.9 });
  expect(json(`${QUIZ} --threshold 0.9`)).toMatchObject(expected);
});

it('takes a log for practice, unless it is told otherwise', () => {
  expect(json('report all-wrong.csv')).toMatchObject({ as: 'practice', model: 'kt' });
  expect(json('report all-wrong.csv --as test')).toMatchObject({
    as: 'test',
    model: 'pooled-dina',
  });
});

it('refuses to save a workbook under the name of another kind of file', () => {
  expect(run(`${QUIZ} --out class.csv`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('name it .xlsx'),
  });
});

it('prints tables, saves a workbook, and refuses a threshold that is no chance', () => {
  expect(output(`${QUIZ} --out class.xlsx`)).toMatch(/Pupil 01 +Fractions +4 of 4 +9\d% +mastered/);
  expect(readFileSync(join(cwd, 'class.xlsx'), 'latin1')).toMatch(/^PK.*workbook\.xml/s);
  expect(run(`${QUIZ} --threshold 95`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not 95'),
  });
});
