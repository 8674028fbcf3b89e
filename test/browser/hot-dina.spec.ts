import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';

test('the evaluation opens with five scored models, and follows its settings', async ({ page }) => {
  await open(page, 'hot-dina?tab=evaluation&splits=1&steps=40');
  const scores = page.getByRole('region', { name: 'Scores on held-out answers' });
  await expect(scores.getByRole('row')).toHaveCount(6);
  await expect(page.getByText(/the difference in log-likelihood is/)).toBeVisible();
  expect(await sentences(page)).toHaveLength(1);

  await setNumber(page, 'Students (N)', 20);
  await expect(page.getByText(/Simulated from HOT-DINA: 20 students/)).toBeVisible();
  await page.getByText('Your data', { exact: true }).last().click();
  await expect(page.getByText('No file is loaded')).toBeVisible();
});

test("a heat map shows each cell beside the paper's value and the ceiling", async ({ page }) => {
  await open(page, 'hot-dina?tab=table7&rows=200&columns=5');
  const map = page.getByRole('figure', { name: /How often HO-KT/ });
  await expect(map).toContainText(/paper 76\.5.*ceiling \d+\.\d.*always \d+\.\d/);

  await page
    .getByRole('group', { name: 'Answers each (T)' })
    .getByText('100', { exact: true })
    .click();
  await settled(page);
  await expect(map).toContainText('paper NA');
  await expect(map).toContainText('of 2 cells');
});

test('the evaluation runs on the file that is loaded in Your data @slow', async ({ page }) => {
  await open(page, 'your-data');
  const rows = Array.from(
    { length: 240 },
    (_, i) => `s${i % 8},${['a', 'b', 'a~~b', 'c', 'b'][i % 5]},${Number(i % 7 > 1)}`,
  );
  await page.getByLabel('Answers or project file').setInputFiles({
    name: 'class.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(['student,skill,correct', ...rows].join('\n')),
  });
  await page.getByRole('button', { name: 'Analyse these answers' }).click();
  await settled(page);
  await page.evaluate("location.hash = '#/hot-dina?tab=evaluation&source=upload&splits=1'");
  await expect(page.getByText(/class\.csv: 8 students, 4 steps, 3 skills/)).toBeVisible();
  await page.getByRole('checkbox', { name: 'Drop isolated steps' }).check();
  await expect(page.getByText(/class\.csv: 8 students, 3 steps, 2 skills/)).toBeVisible();
});

test('a cancelled evaluation says how many splits it covers, and gives no bold verdict @slow', async ({
  page,
}) => {
  await page.goto('#/hot-dina?tab=evaluation&splits=20&students=60');
  const verdict = page.getByText(/Unfinished: on only \d+ of 20 splits/);
  await verdict.waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText(/The results cover only \d+ of 20 splits/)).toBeVisible();
  await expect(verdict.locator('strong')).toHaveCount(0);
});

test('a cancelled table marks its unfinished cells, and leaves waiting ones blank @slow', async ({
  page,
}) => {
  await page.goto('#/hot-dina?tab=table8&rows=10,20,100,500&columns=5,20,100&studentsPerCell=300');
  const map = page.getByRole('figure', { name: /How often HOT-DINA/ });
  await map.waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText(/The results cover only \d+ of 147 simulated classes/)).toBeVisible();
  await expect(map).toContainText(/\d+ of 30\s*classes/);
  await expect(map).not.toContainText(/null|NaN|undefined|(?<!\d)0\.0%/);
});

test('it opens on one student, where the two tracers differ until nothing links the skills', async ({
  page,
}) => {
  await open(page, 'hot-dina');
  const shares = async () => (await sentences(page))[1].match(/\d+\.\d(?=%)/g)!.map(Number);
  const [together, alone] = await shares();
  expect(together - alone).toBeGreaterThan(5);
  await setNumber(page, 'Student', 7);
  await expect(page.getByRole('heading', { name: /student 7 knows/ })).toBeVisible();
  await page.getByRole('button', { name: 'Neither: plain KT' }).click();
  await expect.poll(async () => new Set(await shares()).size).toBe(1);
});

test('a preset on simulated answers leaves no subsample on @slow', async ({ page }) => {
  await open(page, 'hot-dina?tab=evaluation&subsample=1&keepStudents=10&splits=1');
  await page.getByRole('button', { name: 'Xu & Mostow’s values' }).click();
  await expect(page.getByText(/Simulated from HOT-DINA: 50 students/)).toBeVisible();
  expect(page.url()).not.toContain('subsample');
});
