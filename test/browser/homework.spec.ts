import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, open, setNumber, settled, test } from '../support/page.ts';
import { analyse, file as fileOf } from '../support/your-data.ts';

const press = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true }).click();
const type = (within: Page | Locator, name: string, text: string) =>
  within.getByRole('textbox', { name, exact: true }).fill(text);

async function save(page: Page, button: string) {
  const saving = page.waitForEvent('download');
  await press(page, button);
  const saved = await saving;
  const buffer = await readFile(await saved.path());
  return { name: saved.suggestedFilename(), mimeType: 'application/json', buffer };
}

async function tie(question: Locator, words: string) {
  await question.getByRole('radio', { name: 'On screen' }).check();
  const option = await question.locator('option', { hasText: words }).first().getAttribute('value');
  await question.getByLabel('Which number').selectOption(option);
}

const MARKUP = 'Is <img src=x> **this** [text]?';

test('a lesson is written, done by two students, and collected @slow', async ({ page }) => {
  test.slow();
  await open(page, 'lessons?tab=teach');
  await press(page, 'Write a lesson');
  await type(page, 'Title', 'Week 1');
  await setNumber(page, 'Guess', 0.3);
  await press(page, 'Add this view as a step');
  await type(page, 'Text', MARKUP);
  await press(page, 'Choice');
  await type(page, 'Question 1', 'Mastered?');
  await type(page, 'Option 1', 'Yes');
  await type(page, 'Option 2', 'No');
  await page.getByLabel('Right answer').selectOption('No');
  await press(page, 'Free text');
  await type(page, 'Question 2', 'Why?');

  await page.getByRole('link', { name: 'Recover' }).click();
  await settled(page);
  await press(page, 'Add this view as a step');
  await press(page, 'Number');
  await type(page, 'Question 1', 'What is the first fitted prior?');
  await page.reload();
  await tie(page.getByRole('group', { name: 'Question 1' }), 'Fitted');
  await expect(page.getByLabel('Each student gets their own seed', { exact: true })).toBeChecked();
  expect((await new AxeBuilder({ page }).include('.lesson').analyze()).violations).toEqual([]);
  await press(page, 'Hand it out');
  await expect(page.getByText('not proof against cheating')).toBeVisible();
  const link = await page.getByLabel('Link for students', { exact: true }).inputValue();
  const lessonFile = await save(page, 'Save as a file');

  async function work(name: string, choice: string, copied?: string) {
    await type(page, 'Your name', name);
    await press(page, 'Start');
    await expect(page.getByText(MARKUP)).toBeVisible();
    await expect(page.getByRole('slider', { name: 'Guess' })).toHaveValue('0.3');
    await page.getByRole('radio', { name: choice, exact: true }).check();
    await type(page, 'Why?', `${name} thinks so`);
    await page.reload();
    await expect(page.getByRole('radio', { name: choice, exact: true })).toBeChecked();
    await press(page, 'Next');
    await settled(page);
    const figure = page.locator('figure').first();
    await figure.getByRole('button', { name: 'Show the numbers' }).click();
    const column = (await figure.locator('th').allInnerTexts()).findIndex((head) =>
      /Fitted/.test(head),
    );
    const number = await figure.locator('td').nth(column).innerText();
    await type(page, 'What is the first fitted prior?', copied ?? number);
    await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('shown');
    await press(page, 'Next');
    return { number, file: await save(page, 'Save the hand-in') };
  }

  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.goto(link);
  const ada = await work('Ada', 'No');
  await press(page, 'Finish');
  await expect(page.getByRole('link', { name: 'Week 1' })).toContainText('Finished');
  await press(page, 'Clear my progress');
  await press(page, 'Clear it');
  await page.getByLabel('Open a lesson file').setInputFiles(lessonFile);
  const copier = await work('=Bo', 'Yes', ada.number);
  expect(copier.number).not.toBe(ada.number);

  await open(page, 'lessons?tab=gradebook');
  const cut = { ...ada.file, name: 'cut.json', buffer: ada.file.buffer.subarray(0, 200) };
  const again = { ...ada.file, name: 'again.json' };
  await page
    .getByLabel('Hand-in files')
    .setInputFiles([ada.file, copier.file, cut, again, lessonFile]);
  await expect(page.getByRole('alert')).toContainText(
    /"cut.json" is not a hand-in.*is a lesson, not a hand-in/,
  );
  await expect(page.getByRole('region', { name: 'Gradebook' }).locator('tbody tr')).toHaveText([
    /=Bo0 of 2/,
    /AdaThe latest of 2 files.2 of 2/,
  ]);
  await expect(page.getByRole('region', { name: 'Why?' })).toContainText('Ada thinks so');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(String((await save(page, 'Save as CSV')).buffer)).toContain(
    "\n'=Bo,0,2,Yes,0,'=Bo thinks so,",
  );
});

test('a data set travels in the file alone, and is never stored @slow', async ({ page }) => {
  const rows = Array.from(
    { length: 120 },
    (_, at) => `Secret${at % 12},Sums,${Number((at * 7) % 5 < 3)}`,
  );
  await open(page, 'your-data?room.lesson=draft');
  await analyse(page, fileOf('mine.csv', ['student,skill,correct', ...rows].join('\n')));
  await type(page, 'Title', 'Our class');
  await press(page, 'Add this view as a step');
  await press(page, 'Hand it out');
  await page.getByLabel('Put mine.csv in the lesson’s file').check();
  await expect(page.getByLabel('Link for students', { exact: true })).toHaveCount(0);
  const file = await save(page, 'Save as a file');

  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto('about:blank');
  await open(page, 'lessons');
  await page.getByLabel('Open a lesson file').setInputFiles(file);
  await type(page, 'Your name', 'Ada');
  await press(page, 'Start');
  const used = page.getByText('120 answers of mine.csv');
  await expect(used).toBeVisible();
  await page.reload();
  await page.getByLabel('Open the lesson’s file again').setInputFiles(file);
  await expect(used).toBeVisible();
  expect(page.url()).not.toContain('source');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/Secret|gzip/);
  await press(page, 'Close the lesson');
  await expect(page.getByText('a simulated example')).toBeVisible();
});

test('the exercises can be done and handed in where nothing can be stored @slow', async ({
  page,
}) => {
  await page.addInitScript(() =>
    Object.defineProperty(globalThis, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    }),
  );
  await open(page, 'lessons');
  await page.getByRole('link', { name: 'The exercises' }).click();
  await expect(page.getByText('This browser is keeping nothing')).toBeVisible();
  await type(page, 'Your name', 'Ada');
  await page.keyboard.press('Enter');
  await type(page, 'How many right answers in a row reach mastery?', '2');
  for (let step = 1; step < 8; step++) {
    await press(page, 'Next');
    await expect(page.locator('.view h1')).toBeVisible();
    await expect(page.getByText('could not be read')).toHaveCount(0);
  }
  const [share] = /\d+%(?= of the class)/.exec(
    await page.getByText('of the class know').innerText(),
  )!;
  await page.getByRole('textbox', { name: 'What share' }).fill(share);
  await press(page, 'Next');
  await expect(page.getByText('An answer is missing')).toBeVisible();
  await expect(page.getByText('has not been on screen')).toHaveCount(0);
  const file = await save(page, 'Save the hand-in');
  await open(page, 'lessons?tab=gradebook');
  await page.getByLabel('Hand-in files').setInputFiles(file);
  await expect(page.getByRole('cell', { name: '2 of 8' })).toBeVisible();
});
