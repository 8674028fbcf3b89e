import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled as understood } from '../../src/core/data/read/read-data.ts';
import { writeDataset } from '../../src/core/files/dataset-csv.ts';
import { writeParameters } from '../../src/core/files/parameters-csv.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { practiceLog } from '../report/classes.ts';
import { report } from '../report/measure.ts';
import { readDataset } from '../support/files.ts';
import { expect, open, setNumber, settled, test } from '../support/page.ts';
import {
  analyse,
  button,
  choose,
  downloaded,
  file,
  fixture,
  input,
  status,
  tab,
} from '../support/your-data.ts';

const QUIZ = [input('one-quiz'), input('one-quiz-topics')];
const kind = (page: Page, name: string) => page.getByRole('radio', { name, exact: true });
const pagesOf = async (page: Page, format = 'A4') =>
  (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g).length;

/** A practice log whose students are called `${prefix}0`, `${prefix}1` and so on. */
function log(prefix: string, recipe = {}) {
  const { data } = practiceLog(1, recipe);
  return { ...data, students: data.students.map((_, n) => `${prefix}${n}`) };
}

test.use({ actionTimeout: 15_000 });
test.beforeEach(({ page }) => open(page, 'your-data'));

test('a quiz is one click from a report in plain words, with the library’s verdicts', async ({
  page,
}) => {
  await expect(page.getByText('Check the answer key of "Q9"')).toBeVisible();
  await analyse(page, QUIZ);
  await expect(kind(page, 'One test')).toBeChecked();
  await expect(page.locator('.report-headline')).toContainText('Start with Percentages');
  await expect(page.locator('.view-results')).not.toContainText(
    /likelihood|parameter|bkt-playground|\bEM\b/i,
  );
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  const { mastery } = await report({ data: await readDataset(QUIZ[0], QUIZ[1]), as: 'test' });
  const sheets = await readWorkbook(await downloaded(page, 'Workbook'));
  const rows = sheets.find(({ sheet }) => sheet === 'Verdicts').data.slice(1);
  expect(rows.map((row) => [row[0], row[1], row[5]])).toEqual(
    mastery.map(({ student, skill, verdict }) => [student, skill, verdict]),
  );

  expect(await pagesOf(page)).toBe(1);
  await tab(page, 'Students');
  await expect(page.getByRole('row', { name: 'Pupil 01' })).toHaveText(
    `Pupil 013 of 3${'Mastered4 of 4 right'.repeat(3)}`,
  );
  await tab(page, 'Print');
  await page.getByLabel('Add a slip for each student').check();
  await expect(page.locator('.student-slip')).toHaveCount(28);
  expect(await pagesOf(page)).toBe(3);

  await tab(page, 'Next steps');
  await page.getByRole('link', { name: 'Compare models on this file' }).click();
  await settled(page);
  await expect(page.locator('.view-results')).toContainText('Pooled DINA');
});

test('the choice of test or practice can be changed, and does not outlive its file @slow', async ({
  page,
}) => {
  await analyse(page, QUIZ);
  await kind(page, 'Practice over time').check();
  await expect(page.getByRole('heading', { name: 'Stuck despite much practice' })).toBeVisible();
  await analyse(page, [input('one-quiz-reordered'), input('one-quiz-topics')]);
  await expect(kind(page, 'One test')).toBeChecked();

  await choose(page, fixture('project-v1.bkt.json'));
  await button(page, 'Discard it').click();
  await expect(kind(page, 'Practice over time')).toBeChecked();
  await expect(status(page)).toContainText('in 42 s');
  await analyse(page, QUIZ);
  await expect(status(page)).toContainText('Fitted Pooled DINA');
});

test('the class’s page is one page, even when everything on it is long @slow', async ({ page }) => {
  await tab(page, 'Print');
  for (const [students, skills] of [
    [36, 4],
    [40, 8],
    [150, 14],
  ]) {
    const rows = Array.from({ length: students * skills * 12 }, (_, i) => {
      const [n, k] = [i % students, Math.floor(i / students) % skills];
      const chance = k === 0 ? 0.5 : (n + k) % 3 === 0 || n < 4 ? 0.95 : 0.1;
      const long = 'With A Very Long Name That Goes On And On';
      return `Student ${n} ${long},Skill ${k} ${long},${+((Math.sin(i) * 1e4 + 1e4) % 1 < chance)}`;
    });
    await analyse(page, file('long.csv', `student,skill,correct\n${rows.join('\n')}`));
    await expect(page.locator('.class-page')).toContainText('Stuck on');
    expect(await pagesOf(page, 'Letter')).toBe(1);
  }
});

test('a misfit is named, withholds "enough data", and has a better model one click away @slow', async ({
  page,
}) => {
  await analyse(page, file('log.csv', writeDataset(log('s', { pupils: 150, spread: 1.2 }))));
  await expect(page.locator('.trust')).toContainText(/rough guide.*differ in ability/s);
  await tab(page, 'Skills');
  await setNumber(page, 'Margin wanted', 0.3);
  await expect(page.locator('.verdict strong')).toHaveText(Array(3).fill('Cannot say.'));
  await tab(page, 'Next steps');
  await page
    .getByRole('button', { name: /Try it/ })
    .first()
    .click();
  await expect(page.getByLabel('Model', { exact: true })).not.toHaveValue('auto');
});

test('while names are hidden, none is on the page, in print or in any download but the project @slow', async ({
  page,
}) => {
  const rows = writeDataset(log('Secret'))
    .replace('student', 'student,email')
    .replaceAll(/^Secret\d+/gm, '$&,$&@school.example');
  await analyse(page, file('class.csv', rows));
  const hide = page.getByLabel('Hide student names', { exact: true });
  await hide.check();
  await page.goBack();
  await button(page, 'Reset').click();
  await expect(hide).toBeChecked();

  // Another class, but for one student.
  const other = understood(
    await readData({
      file: textFile(
        'other.csv',
        writeDataset(log('Secretive')).replaceAll('Secretive0,', 'Secret0,'),
      ),
    }),
  );
  const parameters = writeParameters(fitPoint({ model: 'kt-per-student', data: other.data }));
  await page.getByText('Fitting', { exact: true }).click();
  await page.getByLabel('Parameter file').setInputFiles(file('other.csv', parameters));
  await expect(status(page)).toContainText('from other.csv');

  const seen: string[] = [];
  for (const part of ['Next steps', 'Students', 'Skills', 'Print', 'For researchers']) {
    await tab(page, part);
    if (part === 'Print') await page.getByLabel('Add a slip').check();
    await settled(page);
    seen.push(await page.content());
    for (const menu of await page.getByRole('button', { name: /^Save: / }).all()) {
      for (const format of ['CSV', 'SVG']) {
        await menu.click();
        seen.push(String(await downloaded(page, `Save as ${format}`)));
        await page.keyboard.press('Escape');
      }
    }
  }
  for (const name of ['Parameters', 'Predictions', 'Mastery', 'Simulated'])
    seen.push(String(await downloaded(page, name)));
  seen.push(
    ...Object.values(unzipSync(await downloaded(page, 'Workbook'))).map((part) =>
      Buffer.from(part).toString(),
    ),
  );
  await expect(button(page, 'class.csv')).toHaveCount(0);
  await button(page, 'How it was read').click();
  await expect(button(page, 'Analyse these answers')).toBeEnabled();
  seen.push(await page.content());
  await button(page, 'Go back').click();
  expect(seen.join()).toContain('Other student 1');
  expect(seen.join().match(/.{0,60}Secret.{0,20}/g)).toBeNull();

  const project = await downloaded(page, /Save project/);
  await hide.uncheck();
  await choose(page, file('class.bkt.json', project));
  await button(page, 'Discard it').click();
  await expect(hide).toBeChecked();
  await hide.uncheck();
  await tab(page, 'Students');
  await expect(page.getByRole('rowheader').first()).toHaveText('Secret0');
});

test('a setting needs saving, and a model without mastery offers no mastery', async ({ page }) => {
  await analyse(page, QUIZ);
  await downloaded(page, /Save project/);
  await tab(page, 'Students');
  await expect(button(page, 'Save project')).toBeVisible();
  await setNumber(page, 'Mastery threshold', 0.9);
  await expect(button(page, 'Save project (unsaved)')).toBeVisible();

  await page.getByLabel('Model', { exact: true }).selectOption('irt-1pl');
  await expect(page.getByText('gives no verdicts')).toBeVisible();
  await expect(button(page, /^(Mastery|Workbook)$/)).toHaveCount(0);
  await button(page, 'Use the usual model').click();
  await expect(button(page, 'Mastery')).toBeEnabled();
});

test('while a long fit waits for Start, nothing of the last file is shown @slow', async ({
  page,
}) => {
  await kind(page, 'A tutor log').check();
  await expect(status(page)).toContainText('6,000 answers');
  await open(page, 'your-data?example=log&model=hot-dina&method=mcmc&converge=0&draws=100000');
  await expect(button(page, 'Start')).toBeVisible();
  await expect(page.locator('.report-headline p')).toHaveCSS('opacity', '0.35');
  await analyse(page, file('log.csv', writeDataset(log('s', { pupils: 300 }))));
  await expect(button(page, 'Start')).toBeVisible();
  await expect(page.locator('.report-headline')).toHaveCount(0);
});

test('a version 1 project of a quiz opens as practice, with its model and its saved fit @slow', async ({
  page,
}) => {
  await choose(page, fixture('project-v1-ckt.bkt.json'));
  await expect(status(page)).toHaveText(
    'Fitted Conjunctive KT to 336 answers of one-quiz.csv in 15 ms. Log-likelihood −228.4.',
  );
  await expect(kind(page, 'Practice over time')).toBeChecked();
  await expect(button(page, 'Save project')).toBeVisible();
});
