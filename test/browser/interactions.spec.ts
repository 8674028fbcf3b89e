import { expect, open, sentences, setNumber, test } from '../support/page.ts';

test('the heat map and the correlations follow the true values', async ({ page }) => {
  await open(page, 'interactions');
  const captions = page.locator('figcaption');
  await expect(captions.first()).toContainText('the standard deviation is 0.011');
  await setNumber(page, 'Slip', 0.86);
  await expect(captions.first()).toContainText('learn cannot be estimated');
  await expect(captions.last()).toContainText('knowing the skill makes no difference');
});

test('the paper’s protocol hides the error at guess + slip = 1 @slow', async ({ page }) => {
  await open(page, 'interactions?tab=curves&protocol=both&replicates=100');
  const [converged, capped] = await sentences(page);
  expect(converged).toMatch(/largest simulated error is 0\.[34]/);
  expect(capped).toMatch(/largest simulated error is 0\.0.*EM stays where it began/);
});

test('a click on the surface starts EM there', async ({ page }) => {
  await open(page, 'interactions?tab=surface');
  const caption = page.locator('figcaption').first();
  await expect(caption).toContainText('which is the summit');
  const area = (await page.locator('.nsewdrag').first().boundingBox())!;
  await page.mouse.click(area.x + 0.8 * area.width, area.y + 0.1 * area.height);
  await expect(caption).toContainText('below the summit');
  await expect(page).toHaveURL(/startX=0\.(79|80)\d&startY=0\.(89|90)\d/);
});

test('along the family, the average curve holds still while the rest moves', async ({ page }) => {
  await open(page, 'interactions?tab=family');
  const before = await sentences(page);
  await setNumber(page, 'Place in the family', 1);
  await expect(page.locator('figcaption').first()).toContainText('with guess 0.00');
  const after = await sentences(page);
  expect(after.map((sentence, i) => sentence === before[i])).toEqual([false, true, false, false]);
});

test('a cancelled sweep says how many simulations its sentence rests on @slow', async ({
  page,
}) => {
  await page.goto('#/interactions?tab=curves&replicates=20000');
  const caption = page.locator('figcaption');
  await expect(caption).toContainText('From only');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled before it finished.')).toBeVisible();
  await expect(caption).toContainText(/^From only \d+ of 51 simulations: /);
});
