import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, open, settled, test } from '../support/page.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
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

const stat = (page: Page, label: string) =>
  page.locator(`.stats > div:has(dt:text-is("${label}")) .stat-value`);
const saved = async (page: Page, name: string | RegExp) => String(await downloaded(page, name));

async function expectAccessible(page: Page) {
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
}

test.use({ actionTimeout: 15_000 });
test.beforeEach(({ page }) => page.goto('#/your-data?tab=fit&example=log'));

test('it opens on an analysed example, whose file can be saved and dropped back in', async ({
  page,
}) => {
  await expect(page.getByRole('figure', { name: 'Accuracy by step' })).toContainText('held out');
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'again.csv'));
      return transfer;
    },
    await saved(page, 'Example file'),
  );
  await page.locator('.view-results').dispatchEvent('drop', { dataTransfer });
  await analyse(page);
  await expect(status(page)).toContainText('6,000 answers of again.csv');
  await tab(page, 'Skills');
  await page.getByRole('link', { name: 'Plan a sample for Decimals' }).click();
  await expect(page).toHaveURL(/sample-size.*tab=planner.*students=120/);
  await page.goBack();
  await expect(status(page)).toContainText('again.csv');
});

test('a file dropped in the middle of a fit replaces it, and no result of the old one appears @slow', async ({
  page,
}) => {
  await page.goto(
    '#/your-data?tab=fit&example=log&model=hot-dina&method=mcmc&converge=0&draws=15000',
  );
  await expect(page.locator('.job[data-status="running"]').first()).toBeVisible();
  await choose(page, input('one-student'));
  await expect(stat(page, 'Answers')).toHaveText('8');
  await analyse(page);
  await expect(status(page).first()).toContainText('8 answers of one-student.csv');
  await expect(page.locator('.view-results')).not.toContainText('Equations');
  await expect(page.locator('[data-stale="true"]')).toHaveCount(0);
});

test('odd names are shown as typed, and a failed upload changes nothing', async ({ page }) => {
  await analyse(page, input('odd-names'));
  const names = ['7', '007', '<b>bold</b>', '=SUM(A1:A9)', '__proto__', 'a (b)', 'powers (10^n)'];
  expect(await page.locator('.plot').first().locator('.ytick').allTextContents()).toEqual(
    expect.arrayContaining(names),
  );
  for (const kind of ['Parameters', 'Predictions', 'Mastery', 'Simulated']) {
    expect(await saved(page, kind)).toContain("'=SUM(A1:A9),");
  }
  await choose(page, file('photo.png', [137, 80, 78, 71, 0, 0, 0, 0, 13, 10]));
  await expect(page.getByRole('alert')).toContainText('photo.png could not be read');
  await choose(page, ['all-wrong', 'one-student', 'three-line'].map(input));
  await expect(page.getByText('Give one file of answers')).toBeVisible();
  await choose(page, file('broken.json', '{'));
  await button(page, 'Discard it').click();
  await expect(page.getByText('is not a project file')).toBeVisible();
  await expect(status(page)).toContainText('42 answers of odd-names.csv');
});

test('loaded parameters give the known predictions @slow', async ({ page }) => {
  await analyse(page, input('shuffled-times'));
  await page.getByText('Fitting', { exact: true }).click();
  await page.getByLabel('Parameter file').setInputFiles(input('params'));
  await expect(status(page)).toContainText('from params.csv');
  expect(await saved(page, 'Predictions')).toMatch(
    /09:05,0\.313052.*09:01,0\.46(4|39999).*14:30,0\.32617[89]/s,
  );
  await analyse(page, input('long-streak'));
  expect(await saved(page, 'Predictions')).toMatch(/,0\.21234[56]\d*\n$/);
  await button(page, 'Fit a model instead').click();
  await analyse(page, input('one-answer-each'));
  await tab(page, 'Practice over time');
  await expect(page.getByLabel('Parameter estimates').locator('td').nth(2)).toContainText(
    'not estimable',
  );
  await analyse(page, input('all-wrong'));
  await tab(page, 'Students');
  await expect(page.locator('[role=gridcell][aria-colindex="3"]')).toHaveText(
    Array(4).fill('Not yet0 of 4 right'),
  );
});

test('nothing from an upload reaches another origin, the address or storage', async ({
  page,
  context,
}) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  const addresses: string[] = [];
  page.on('framenavigated', () => addresses.push(page.url()));
  const rows = Array.from(
    { length: 60 },
    (_, i) => `secret-pupil${i % 6},secret-skill${i % 4},${+(i % 5 > 1)}`,
  );
  await analyse(page, file('secret.csv', `student,skill,correct\n${rows.join('\n')}`));
  await tab(page, 'Students');
  await page.getByRole('columnheader', { name: 'secret-skill1' }).click();
  await page.getByRole('gridcell').nth(1).click();
  await expect(page.getByRole('dialog')).toContainText(/Answers of secret-pupil.*after the last/s);
  await settled(page);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.getByLabel('Hide student names', { exact: true }).check();
  await page.getByLabel('Model', { exact: true }).selectOption('pps');
  for (const part of ['Students', 'For researchers', 'Print', 'Skills']) {
    await tab(page, part);
    await settled(page);
    expect(await page.content()).not.toContain('secret-pupil');
  }
  await page.getByRole('link', { name: 'Plan a sample' }).first().click();
  await settled(page);

  const stored = await page.evaluate(async () => {
    const cached = await Promise.all(
      (await caches.keys()).map(async (key) => (await caches.open(key)).keys()),
    );
    return [
      localStorage.length,
      sessionStorage.length,
      document.cookie.length,
      (await indexedDB.databases()).length,
      cached.flat().length,
    ];
  });
  expect(stored).toEqual([0, 0, 0, 0, 0]);
  expect(addresses.length).toBeGreaterThan(5);
  expect([...addresses, ...requests, await page.title()].join()).not.toContain('secret');
  const own = `GET ${new URL(page.url()).origin}/`;
  expect(requests.filter((request) => !request.startsWith(own))).toEqual([]);
});

test('a project file restores data, settings and results, and ends the warning @slow', async ({
  page,
}) => {
  const warns = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await warns()).toBe(false);
  await choose(page, fixture('project-v1.bkt.json'));
  // No fit takes this long: the time is the saved one.
  await expect(status(page)).toContainText('6 answers of partial-credit.csv in 42 s');
  await expect(page).toHaveURL(/threshold=0\.8/);
  expect(await warns()).toBe(false);

  await analyse(page, input('three-line'));
  expect(await warns()).toBe(true);
  const [before, project] = [await status(page).textContent(), await saved(page, /Save project/)];
  await expect.poll(warns).toBe(false);
  await page.goto('about:blank');
  await open(page, 'your-data?model=pfa');
  await choose(page, file('mine.bkt.json', project));
  await expect(status(page)).toHaveText(before);
});

test('the mastery grid holds only the cells in sight at 2,000 students by 200 skills @slow', async ({
  page,
}) => {
  const rows = Array.from(
    { length: 20_000 },
    (_, i) => `s${i % 2000},k${(i + Math.floor(i / 4000) * 37) % 200},${+(i % 7 > 2)}`,
  );
  await tab(page, 'Students');
  await analyse(page, file('large.csv', `student,skill,correct\n${rows.join('\n')}`));
  const grid = page.getByRole('grid');
  await expect(grid).toHaveAttribute('aria-rowcount', '2001');
  await grid.getByRole('columnheader', { name: 'Student' }).click();
  for (const key of ['ArrowDown', 'End']) await page.keyboard.press(key);
  await expect(grid.getByRole('columnheader', { name: 'k199' })).toBeInViewport();
  await expect(grid.getByRole('rowheader').first()).toHaveText('s1999');
  expect(await grid.getByRole('gridcell').count()).toBeLessThan(600);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Answers of s1999');
});

test.describe('real files', () => {
  test.skip(!hasShared);
  const real = (path: string) => sharedPath(`data/${path}`);

  test('KT and HOT-DINA are fitted to the algebra file while the page answers @slow', async ({
    page,
  }) => {
    await page.getByLabel('Model', { exact: true }).selectOption('kt');
    await analyse(page, real('algebra/small.csv'));
    const accuracy = page.getByRole('figure', { name: 'Accuracy by step' });
    const estimates = page.getByLabel('Parameter estimates');
    await expect(accuracy).toContainText(/Knowledge tracing predicts 8\d\.\d%/);
    await expect(estimates).toContainText(/Prior.*Learn.*Guess.*Slip/);

    await page.getByLabel('Model', { exact: true }).selectOption('hot-dina');
    await page.getByLabel('Hide student names', { exact: true }).check();
    await expect(page.locator('.job')).toHaveAttribute('data-status', 'running');
    await settled(page);
    await expect(status(page)).toContainText('Fitted HOT-DINA to 5,000 answers');
    await expect(accuracy).toContainText(/HOT-DINA.* predicts 8\d\.\d%/);
    await expect(estimates.locator('tbody tr')).toHaveCount(12);
  });
});
