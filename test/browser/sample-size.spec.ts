import type { Page } from '@playwright/test';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { simulateStudents } from '../hmm/support.ts';
import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';

const stat = (page: Page, label: string) =>
  page.locator('.stats > div', { hasText: label }).locator('.stat-value');

test('Figure 4 shows how far the paper’s protocol understates the error @slow', async ({
  page,
}) => {
  await open(page, 'sample-size');
  await expect(page.locator('.scatterlayer .point')).toHaveCount(4 * 21);
  await page.getByRole('button', { name: /Figure 4/ }).click();
  await expect(page.getByText('Simulated and fitted 27,600 classes')).toBeVisible();
  expect((await sentences(page))[1]).toMatch(/error in prior look up to 2\d times smaller/);
  const slip = page.getByRole('row', { name: 'Slip the paper’s protocol' }).getByRole('cell');
  expect(Math.abs(Number((await slip.nth(3).innerText()).slice(1)) - 0.52)).toBeLessThan(0.04);
});

test('one worker and several give the same numbers @slow', async ({ page }) => {
  const tables: string[] = [];
  for (const workers of [1, 3]) {
    const other = await page.context().newPage();
    await other.addInitScript(
      (value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }),
      workers,
    );
    await open(other, 'sample-size?tab=histogram&replicates=10000');
    expect(other.workers()).toHaveLength(workers);
    tables.push(await other.getByRole('table').innerText());
    await other.close();
  }
  expect(tables[0]).toContain('0.01121');
  expect(tables[1]).toBe(tables[0]);
});

test('the planner checks its answer, takes a worst case, and can say no', async ({ page }) => {
  await open(page, 'sample-size?tab=planner');
  await expect(stat(page, 'Students needed')).toHaveText('1,207');
  await expect(stat(page, 'Check by simulation')).toHaveText(/^9[45]\.\d%$/);
  await setNumber(page, 'Slip', 0.86);
  await expect(page.getByText(/No sample would be enough: with guess \+ slip/)).toBeVisible();
  await page.getByRole('radio', { name: 'Ranges' }).check();
  await expect(
    page.getByRole('heading', { name: /worst case: prior 0.6, learn 0.3, guess 0.3, slip 0.15/ }),
  ).toBeVisible();
  await expect(page.getByRole('row', { name: /^Slip/ })).toContainText('4,532');
  await setNumber(page, 'Learn from', 0.9);
  await expect(page.getByRole('alert')).toContainText(
    'The range of learn runs backwards: 0.9 to 0.3.',
  );
});

test('the planner searches past a size that fails, and plans nothing at prior 1 @slow', async ({
  page,
}) => {
  await open(page, 'sample-size?tab=planner&margin=0.1');
  expect((await sentences(page))[0]).toContain('The 1/√n law asks for 49, but that could not');
  await expect(stat(page, 'Check by simulation')).toHaveText(/^9[5-7]\.\d%$/);
  await setNumber(page, 'Prior', 1);
  await expect(stat(page, 'Students needed')).toHaveText('No answer');
});

test('a slip above one half has a plan only for maximum likelihood @slow', async ({ page }) => {
  await open(page, 'sample-size?tab=planner&guess=0.05&slip=0.55');
  await expect(page.getByText(/default fit, which keeps slip below 0.5/)).toBeVisible();
  await page.getByText('Simulation', { exact: true }).click();
  await page.getByLabel('Maximum likelihood', { exact: true }).check();
  await expect(stat(page, 'Students needed')).toHaveText(/^[\d,]+$/);
  await page.getByLabel('Maximum likelihood', { exact: true }).uncheck();
  await expect(stat(page, 'Students needed')).toHaveText('No answer');
});

test('a long simulation waits to be asked for, and can be cancelled @slow', async ({ page }) => {
  await open(page, 'sample-size?tab=histogram&steps=100&replicates=50000');
  await expect(page.getByText(/may take about \d+ minutes?/)).toBeVisible();
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled before it finished.')).toBeVisible();
});

test('the planner resamples an upload, and keeps its names out of the link @slow', async ({
  page,
}) => {
  const rows = simulateStudents(BASELINE, 1500, 5, 1).flatMap((answers, student) =>
    answers.map((correct) => `s${student},secret skill,${correct}`),
  );
  const buffer = Buffer.from(['student,skill,correct', ...rows].join('\n'));
  await open(page, 'your-data');
  await page
    .getByLabel('Answers or project file')
    .setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Analyse these answers' }).click();
  await settled(page);
  await open(page, 'sample-size?tab=planner&source=data');
  await expect(page.getByRole('heading', { name: 'The plan for secret skill' })).toBeVisible();
  await expect(stat(page, 'Students needed')).toHaveText(/^1,[0-5]\d\d$/);
  await page.getByRole('combobox', { name: 'Model' }).selectOption('fitted');
  await expect(page.getByText(/steps that your 1,500 students met/)).toBeVisible();
  await expect(page.getByText('Simulated and fitted classes until the goal')).toBeVisible();
  await expect(stat(page, 'Students needed')).toHaveText(/^1,[0-6]\d\d$/);
  await page.getByRole('radio', { name: 'Bottleneck' }).check();
  await expect(page.getByRole('row', { name: /A new step on secret skill/ })).toBeVisible();
  expect(page.url()).not.toContain('secret');
});

test('any model has curves, a plan, a trade-off and a bottleneck @slow', async ({ page }) => {
  const q = encodeURIComponent(JSON.stringify(numberedQ([[1], [1], [1], [1]])));
  await open(
    page,
    `sample-size?tab=histogram&replicates=20&q=${q}&answers=8&margin=0.1&classes=20`,
  );
  await page.getByRole('combobox', { name: 'Model' }).selectOption('dina');
  await expect(page.getByText('Simulated and fitted 20 classes of each size')).toBeVisible();
  await expect(page.locator('.scatterlayer .point')).toHaveCount(3 * 4);
  expect((await sentences(page))[0]).toContain('the simulated points agree with the solid lines');

  await page.getByRole('radio', { name: 'Planner' }).check();
  await expect(stat(page, 'All 4 at once')).toBeVisible();
  await expect(page.getByText('95% of the time for each item alone')).toBeVisible();
  await page.getByRole('combobox', { name: 'For which item' }).selectOption({ label: 'step1' });
  await expect(page.getByRole('heading', { name: /^The plan for slip of step1$/ })).toBeVisible();

  await page.getByRole('radio', { name: 'Bottleneck' }).check();
  await page.getByRole('combobox', { name: 'Add a step to help' }).selectOption('slip');
  await expect(page.getByRole('row', { name: /step3 once more/ })).toContainText(
    /\d\d% less error/,
  );

  await page.getByRole('combobox', { name: 'Model' }).selectOption('kt-per-student');
  await expect(page.getByText(/more students would not narrow any of them/)).toBeVisible();
});

test('dearer students make longer sequences the cheapest', async ({ page }) => {
  await open(page, 'sample-size?tab=trade-off&studentCost=1');
  await expect(page.locator('figcaption')).toContainText('860 students with 7 answers each');
  await setNumber(page, 'Cost of a student', 1000);
  await expect(page.locator('figcaption')).toContainText('20 answers each, the most that is drawn');
});
