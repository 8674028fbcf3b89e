import type { Locator, Page } from '@playwright/test';
import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';
import { choose, file } from '../support/your-data.ts';

const cell = (page: Page, name: string) => page.getByRole('checkbox', { name });
const button = (page: Page, name: string) => page.getByRole('button', { name });
const size = (page: Page) => page.getByRole('heading', { name: /^Q-matrix/ });

const wholeBox = (page: Page) => page.getByRole('textbox', { name: 'Paste a Q-matrix' });

const paste = (onto: Locator, text: string) =>
  onto.evaluate((box, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', cells);
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);

test.beforeEach(async ({ page }) => {
  await open(page, 'recover?model=kt-dina&method=em&students=30&steps=10');
  await button(page, 'A ladder').click();
});

test('cells are ticked by click and by keyboard, and the link keeps them', async ({ page }) => {
  await settled(page);
  const before = await sentences(page);
  await cell(page, 'step1 needs skill2').click();
  for (const key of ['ArrowDown', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  await expect(cell(page, 'step2 needs skill3')).toBeFocused();
  await expect.poll(() => sentences(page)).not.toEqual(before);
  await page.reload();
  await expect(cell(page, 'step1 needs skill2')).toBeChecked();
  await expect(cell(page, 'step2 needs skill3')).toBeChecked();
});

test('an empty step and an unused skill are explained until they are ticked', async ({ page }) => {
  await button(page, 'Add a step').click();
  await button(page, 'Add a skill').click();
  await expect(page.getByText('No skill is ticked for "step7"')).toBeVisible();
  await expect(page.getByText('No step needs "skill4"')).toBeVisible();
  await cell(page, 'step7 needs skill4').click();
  await expect(page.locator('.view-controls .notice')).toHaveCount(0);
});

test('removing steps and skills keeps the focus in the grid, down to the last', async ({
  page,
}) => {
  for (const [first, presses] of [
    ['Remove step6', 6],
    ['Remove skill3', 3],
  ] as const) {
    await button(page, first).focus();
    for (let press = 0; press < presses; press++) await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('at least one step and one skill');
  }
  await expect(size(page)).toContainText('1 × 1');
  await expect(button(page, 'Remove skill1')).toBeFocused();

  await cell(page, 'step1 needs skill1').click();
  await expect(page.locator('.view-results')).toContainText('has no step that needs a skill');
});

test('a renamed skill keeps the focus and its true values, and names stay distinct @slow', async ({
  page,
}) => {
  const prior = page.getByRole('textbox', { name: 'Prior' });
  await prior.fill('0.77');
  const name = page.getByRole('textbox', { name: 'Name of skill 1' });
  await name.fill('<b>sums');
  await name.press('Enter');
  await expect(name).toBeFocused();
  await expect(cell(page, 'step1 needs <b>sums')).toBeChecked();
  await expect(prior).toHaveValue('0.77');

  const step = page.getByRole('textbox', { name: 'Name of step 1' });
  await step.fill('step2');
  await step.press('Enter');
  await expect(page.getByRole('alert')).toContainText('already a step called "step2"');
  await expect(step).toHaveValue('step1');
});

test('pasted cells replace the grid, and ones past its limits change nothing', async ({ page }) => {
  await paste(wholeBox(page), '\tadd\tcarry\n1 + 2\t1\t0\n8 + 5\t1\t1\n');
  await expect(cell(page, '8 + 5 needs carry')).toBeChecked();
  await expect(cell(page, '1 + 2 needs carry')).not.toBeChecked();
  await paste(wholeBox(page), '1\t0\n'.repeat(61));
  await expect(page.getByRole('alert')).toContainText('up to 60 steps');
  await expect(size(page)).toContainText('2 × 2');
});

test('a paste fills from its cell, and undo brings back a removed skill with its values @slow', async ({
  page,
}) => {
  await paste(cell(page, 'step1 needs skill2'), '1\t1\n');
  await expect(cell(page, 'step1 needs skill3')).toBeChecked();
  await paste(cell(page, 'step1 needs skill2'), '0.5\n0.5\n');
  await expect(page.getByRole('alert')).toContainText('holds "0.5"');
  await expect(size(page)).toContainText('6 × 3');

  const [picker, learn] = [
    page.getByLabel('Values of which skill'),
    page.getByRole('textbox', { name: 'Learn' }),
  ];
  await picker.selectOption({ label: 'skill2' });
  await setNumber(page, 'Learn', 0.66);
  await paste(page.getByRole('textbox', { name: 'Name of skill 1' }), 'skill2\tstep1');
  await expect(picker.locator(':checked')).toHaveText('step1');
  await button(page, 'Remove step1').first().click();
  await expect(learn).toHaveValue('0.2');
  await page.keyboard.press('Control+z');
  await expect(learn).toHaveValue('0.66');
  for (let step = 0; step < 2; step++) await button(page, 'Undo').click();
  await expect(button(page, 'A ladder')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Redo').click();
  await expect(cell(page, 'step1 needs skill3')).toBeChecked();
});

test('a thousand items with long names are shown whole, reached by key and found by search @slow', async ({
  page,
}) => {
  const name = (j: number) =>
    `Unit 7, linear equations in two variables: word problems about trains, step ${j}.`;
  const rows = Array.from(
    { length: 2000 },
    (_, i) => `s${i % 2}\t${name(i >> 1)}\tk${(i >> 1) % 200}\t${i % 3 ? 1 : 0}`,
  );
  await open(page, 'your-data');
  await choose(page, file('long.txt', ['student\titem\tskill\tcorrect', ...rows].join('\n')));
  await button(page, 'Tag items in a grid').click();
  await cell(page, `${name(0)} needs k0`).focus();
  for (const key of ['End', ...Array(6).fill('PageDown')]) await page.keyboard.press(key);
  await expect(cell(page, `${name(60)} needs k199`)).toBeFocused();
  await expect(cell(page, `${name(60)} needs k199`)).toBeInViewport({ ratio: 0.9 });
  expect(await page.locator('.q-grid input').count()).toBeLessThan(1000);

  await page.getByLabel('Find items').fill('step 999');
  await expect(page.locator('.q-grid tbody .q-name')).toHaveText([name(999)]);
  await expect(cell(page, `${name(999)} needs k199`)).toBeInViewport();
  await button(page, 'Add a skill').click();
  await expect(cell(page, `${name(999)} needs skill201`)).toBeInViewport();
});
