import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';
import { analyse, button, file, input, tab } from '../support/your-data.ts';

test('the class and the exact outcome follow the rule, and the class can be played', async ({
  page,
}) => {
  await open(page, 'tutor');
  const outcome = page.locator('.stat-value');
  await expect(outcome).toHaveText(['4.8', '3.2%', '2.0', '0.1%']);
  await page.getByLabel('Stop practice at').selectOption('fixed');
  await expect(outcome).toHaveText(['10.0', '6.4%', '7.3', '0.0%']);
  await setNumber(page, 'Problems for everyone', 2);
  const sentence = page.locator('figcaption');
  await button(page, 'Play').click();
  await expect(sentence).toContainText(/^After \d problem/);
  await expect(sentence).toContainText(/^In all/);
  await expect(button(page, 'Play')).toBeVisible();
});

test('students of another model are tutored in a worker, and KT’s come back exact @slow', async ({
  page,
}) => {
  await open(page, 'tutor?tab=trade-off');
  const exact = await sentences(page);
  await page.getByRole('combobox', { name: 'Students follow' }).selectOption('dir');
  await expect(page.getByText('4,000 simulated students who follow DIR')).toBeVisible();
  const before = await sentences(page);
  await setNumber(page, 'Counts as knowing', 0.6);
  await expect.poll(() => sentences(page)).not.toEqual(before);
  await page.getByRole('combobox', { name: 'Students follow' }).selectOption('kt');
  await expect.poll(() => sentences(page)).toEqual(exact);
  await tab(page, 'By hand');
  await button(page, 'Degenerate').click();
  await expect(page.getByText('a right answer is no sign of knowing')).toBeVisible();
});

test('a version 1 link opens What error costs, whose weights change only the cost @slow', async ({
  page,
}) => {
  await open(page, 'sample-size?v=1&tab=cost&replicates=50&threshold=0.9&margin=0.1');
  await expect(page.getByRole('heading', { name: 'When should practice stop?' })).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Mastery threshold' })).toHaveValue('0.9');
  await expect(page.getByText('could not be read')).toHaveCount(0);
  await expect(page.locator('figcaption')).toHaveCount(4);
  const before = await sentences(page);
  await setNumber(page, 'Cost of stopping early', 80);
  await settled(page);
  const after = await sentences(page);
  expect(after[0]).not.toBe(before[0]);
  expect(after.slice(1)).toEqual(before.slice(1));
});

test('a rule is replayed on an upload, whose names stay out of the link @slow', async ({
  page,
}) => {
  const rows = ['Ann', 'Bob', 'Cy'].flatMap((name, n) =>
    ['111011', '010111', '000100'][n].split('').map((y, t) => `${name},<b>Sums</b>,${t + 1},${y}`),
  );
  await open(page, 'your-data');
  await analyse(page, file('log.csv', ['student,skill,order,correct', ...rows].join('\n')));
  await page.getByRole('link', { name: 'Tutor', exact: true }).click();
  await tab(page, 'Your log');
  await expect(page.getByText('Replayed on log.csv')).toBeVisible();
  await page.getByLabel('Stop practice at').selectOption('streak');
  await expect(page.locator('.stat-value')).toHaveText(['17%', '67%', '33%']);
  await page.getByText('Skill by skill').click();
  await expect(page.getByRole('cell', { name: '<b>Sums</b>' })).toBeVisible();
  expect(page.url()).not.toMatch(/Sums|Ann|csv/);
});

test('one test is not replayed unless it is said to be practice @slow', async ({ page }) => {
  await open(page, 'your-data');
  await analyse(page, input('one-quiz'));
  await page.getByRole('link', { name: 'Tutor', exact: true }).click();
  await tab(page, 'Your log');
  await expect(page.getByText('looks like one test')).toBeVisible();
  await expect(page.locator('.stat-value')).toHaveCount(0);
  await button(page, 'It is practice, in time order').click();
  await expect(page.locator('.stat-value')).toHaveCount(3);
});
