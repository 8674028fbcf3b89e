import type { Page } from '@playwright/test';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { writeDataset, writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { manyModels, plantedLog } from '../skills/planted.ts';
import { expect, open, settled, test } from '../support/page.ts';
import { analyse, button, choose, downloaded, file, tab } from '../support/your-data.ts';

const { data, truth } = plantedLog(1, { learning: 'kt', skills: 3, itemsPerSkill: 3 });
const log = file('log.csv', writeDataset(data));
const lastChange = (page: Page) => page.getByRole('region', { name: 'The last change of skills' });
const skillsSaved = async (page: Page) => String(await downloaded(page, 'Q-matrix'));

test('a suggestion is accepted, rescored, undone, redone and kept in the project @slow', async ({
  page,
}) => {
  await open(page, 'your-data?tab=mend');
  await analyse(page, log);
  await expect(button(page, 'The file’s skills (column: skill) is in use')).toBeVisible();
  await button(page, 'Look for mistakes').click();
  await expect(page.getByRole('list', { name: 'Suggestions' })).toContainText(
    'whom the search did not see',
  );
  await button(page, 'Accept').click();
  await expect(lastChange(page)).toContainText(/BIC −[\d.]+ \(better\)/);
  const mended = await skillsSaved(page);
  expect(mended).toContain('step3,0,0,1');

  await button(page, 'Undo').click();
  expect(await skillsSaved(page)).toBe(writeQMatrix(data.q));
  await button(page, 'Redo').click();
  await expect(button(page, 'Accepted')).toBeVisible();
  await choose(page, file('truth.csv', writeQMatrix(truth)));
  await expect(button(page, 'Use truth.csv')).toBeVisible();
  expect(page.url()).not.toMatch(/skill1|step|truth/);

  const project = file('log.bkt.json', await downloaded(page, /^Save project/));
  await page.reload();
  await choose(page, project);
  await expect(button(page, 'log-skills.csv is in use')).toBeVisible();
  await expect(button(page, 'Use truth.csv')).toBeVisible();
  expect(await skillsSaved(page)).toBe(mended);
});

test('where HOT-DINA judged the search, it can score the table too @slow', async ({ page }) => {
  const q = numberedQ([[1], [2], [3], [1, 2], [1, 3], [2, 3], [1, 2, 3]]);
  const linked = simulate({ model: 'kt-dina', q, students: 120, steps: 20, seed: 1 }).data;
  await open(page, 'your-data?tab=mend');
  await analyse(page, file('linked.csv', writeDataset(linked)));
  await button(page, 'Look for mistakes').click();
  await expect(page.getByText('LFA was fitted under each')).toBeVisible();
  await button(page, 'Score with HOT-DINA').click();
  await expect(page.getByText('HOT-DINA was fitted under each')).toBeVisible();
  await button(page, 'Search again').click();
  await expect(page.getByText('The answers support no change.')).toBeVisible();
  await expect(button(page, 'Score with HOT-DINA')).toHaveCount(0);
});

test('the example’s skills are mended by hand with names hidden, and the report follows @slow', async ({
  page,
}) => {
  await open(page, 'your-data?tab=mend&hideNames=1');
  await button(page, 'Merge…').click();
  await page.getByLabel('Name of the new skill').fill('Percentages');
  await expect(button(page, 'Merge')).toBeDisabled();
  await page.getByLabel('Name of the new skill').fill('Number');
  await button(page, 'Merge').click();
  await page.getByText('The grid of items and skills').click();
  await page.locator('.q-editor').getByRole('checkbox', { checked: true }).first().click();
  await expect(lastChange(page)).toContainText('Over all 2 changes');
  await expect(page.getByRole('row', { name: /Your edits/ })).toContainText(
    'leaves 26 answers untagged',
  );

  await tab(page, 'Skills');
  await expect(button(page, 'Number')).toBeVisible();
  await page.getByLabel('Hide student names').first().uncheck();
  await tab(page, 'Students');
  await expect(page.getByText('Aisha').first()).toBeVisible();
  await tab(page, 'Right skills?');
  for (const _ of [1, 2]) await lastChange(page).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('a simulated example')).toBeVisible();
});

test('one of an export’s skill models is adopted, and the command repeats it @slow', async ({
  page,
}) => {
  await open(page, 'your-data?tab=mend');
  await analyse(page, file('steps.txt', manyModels(3, 8)));
  await button(page, 'Use Model 3').click();
  await expect(lastChange(page)).toContainText('BIC');
  await settled(page);
  await page.getByText('The model that judges skills').click();
  await expect(page.getByLabel('Command', { exact: true })).toHaveValue(
    /skills steps.txt --skill-model 'Model 3'/,
  );
  expect(String(await downloaded(page, 'DataShop KC file'))).toMatch(
    /\n\t\tProblem \d+\tStep \d\tkc\d+\n/,
  );
});
