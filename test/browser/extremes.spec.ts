import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { layoutFaults } from '../support/layout.ts';
import { expect, open, test } from '../support/page.ts';

const skills = ['a', 'b', 'c', 'd'].map((letter) =>
  `${letter} is a long name `.repeat(4).slice(0, 60),
);
const q = { ...numberedQ([[1], [2], [3], [4], [1, 2, 3, 4]]), skills };
const LONG_NAMES = `q=${encodeURIComponent(JSON.stringify(q))}&students=20&steps=10`;

test.use({ viewport: { width: 390, height: 844 } });

test('crowded plots stay readable on a phone @slow', async ({ page }) => {
  for (const address of [
    'trace?tab=student&steps=40&reveal=1&forget=0.5&guess=0.5&slip=0.4',
    'hot-dina?tab=evaluation&students=4&steps=200&splits=1',
    'hot-dina?tab=table7&rows=10&columns=2,5,10,20,50,100,200&studentsPerCell=1',
    `models?tab=wrong&folds=2&${LONG_NAMES}`,
  ]) {
    await open(page, address);
    await expect(page.getByRole('figure').first()).toBeVisible();
    await expect.poll(() => layoutFaults(page), { message: address, timeout: 5000 }).toEqual([]);
  }
});

test('the plate diagram keeps its type legible on a phone', async ({ page }) => {
  await open(page, 'recover?model=hot-dina&method=em&tab=diagram&students=20');
  const label = page.getByRole('figure').getByText('students', { exact: true });
  expect((await label.boundingBox())!.height).toBeGreaterThan(13);
});

test('a set of skills with a long name can be picked, and a large class lists only the students drawn @slow', async ({
  page,
}) => {
  await open(
    page,
    `recover?model=ho-kt&method=em&tab=mastery&${LONG_NAMES}&students=1000&student=s999`,
  );
  const skill = page.getByRole('combobox', { name: 'Which skill' });
  await skill.selectOption(skills.join('~~'));
  await expect(page).toHaveURL(/skill=a/);
  await expect(page.getByText('could not be read')).toHaveCount(0);
  const student = page.getByRole('combobox', { name: 'Which student' });
  await expect(student).toHaveValue('s999');
  expect(await student.getByRole('option').count()).toBeLessThanOrEqual(201);
});

test('a failure that the values rule out is called impossible', async ({ page }) => {
  await open(page, 'models?tab=blame&knowsA=1&knowsB=1&knowsC=1&slip=0');
  await expect(page.getByRole('figure')).toContainText('cannot be failed');
});

test('a link that is too long to open is not shared without a word', async ({ page }) => {
  const items = Array.from({ length: 54 }, (_, item) => `${item}${'算'.repeat(58)}`);
  const wide = { ...numberedQ(items.map(() => [1])), items };
  await open(page, `recover?students=5&q=${encodeURIComponent(JSON.stringify(wide))}`);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByLabel('A prompt for your students').fill('算'.repeat(600));
  await expect(page.getByRole('alert')).toContainText('longer than 30,000 characters');
});

test('an edit that outgrows a link outlasts a reload @slow', async ({ page }) => {
  const items = Array.from({ length: 55 }, (_, item) => `${item}${'算'.repeat(58)}`);
  const wide = { ...numberedQ(items.map(() => [1, 2])), items };
  const q = encodeURIComponent(JSON.stringify(wide)).replaceAll('%2C', ',');
  await open(page, `recover?v=1&students=5&model=dina&q=${q}`);
  const cell = page.getByRole('checkbox', { name: `${items[0]} needs skill2`, exact: true });
  await page.setViewportSize({ width: 1366, height: 768 });
  await cell.uncheck();
  expect(page.url().length).toBeGreaterThan(30_100);
  await page.reload();
  await expect(cell).not.toBeChecked();
});
