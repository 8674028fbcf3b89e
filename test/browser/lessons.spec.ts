import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, open, setNumber, settled, test } from '../support/page.ts';

const files = readdirSync(new URL('../../src/app/lessons/content', import.meta.url));

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const follow = (page: Page, name: string) => page.getByRole('link', { name }).first().click();
const slider = (page: Page, name: string) => page.getByRole('slider', { name }).first();

files.forEach((file, at) => {
  test(`${file} can be walked to its end, with each step's figure on screen${at > 0 ? ' @slow' : ''}`, async ({
    page,
  }) => {
    await open(page, 'lessons');
    await page.locator('.lesson-list a').nth(at).click();
    const panel = page.getByRole('complementary', { name: 'Lesson' });
    const next = panel.getByRole('button', { name: 'Next' });
    const figure = page.locator('[data-spotlight]');
    for (let finished = false; !finished;) {
      await expect(figure).toBeInViewport({ ratio: 0.5, timeout: 30_000 });
      await panel.getByRole('radio').first().check();
      await next.click();
      await settled(page);
      await panel.getByRole('button', { name: 'Do it for me' }).click();
      await next.click();
      await expect(panel.locator('.lesson-answer strong')).not.toBeEmpty();
      await settled(page);
      await expect(figure).toBeInViewport({ ratio: 0.5 });
      await expect(panel.locator('.lesson-body')).not.toContainText(
        /NaN|undefined|Infinity|\*\*|\[| –[ .,]|Restore the view/,
      );
      await expect(page.getByRole('alert')).toHaveCount(0);
      await expect(page.getByText('could not be read')).toHaveCount(0);
      finished = (await next.count()) === 0;
      await panel.getByRole('button', { name: /Next|Finish/ }).click();
    }
    await expect(page.getByRole('heading', { name: 'Where do I start?' })).toBeVisible();
  });
});

test("a term's definition is one tap away", async ({ page }) => {
  await open(page, 'trace?room.lesson=one-student');
  await page.locator('.glossary-term', { hasText: 'mastery' }).first().click();
  await expect(page.getByText('The chance that a student knows a skill, given')).toBeVisible();
});

test('on a phone the answer stays covered until the prediction, and the slider is beside the task', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, 'lessons');
  await page.getByRole('link', { name: 'One curve, many models' }).click();
  const answer = page.getByText('The average learning curve holds still');
  await expect(page.locator('[data-spotlight]')).toBeInViewport();
  await expect(answer).toBeHidden();

  const panel = page.getByRole('complementary', { name: 'Lesson' });
  await panel.getByRole('button', { name: 'Next' }).click();
  await panel.getByRole('slider', { name: 'Place in the family' }).fill('0.9');
  await expect(page).toHaveURL(/along=0.9/);
  await expect(answer).toBeInViewport();
});

test('a lesson opened by keyboard takes the focus', async ({ page }) => {
  await open(page, 'lessons');
  await page.getByRole('link', { name: 'Guess and slip' }).press('Enter');
  await expect(page.locator('.lesson :focus')).toHaveCount(1);
});

test("a lesson gives back an instructor's values, locks and prompt, even after a reload @slow", async ({
  page,
}) => {
  await open(page, 'trace?guess=0.3&teacher.lock=guess&teacher.prompt=Look+closely');
  await follow(page, 'Lessons');
  await page.reload();
  await follow(page, 'Guess and slip');
  await page.getByRole('radio', { name: '4' }).check();
  await press(page, 'Next');
  await press(page, 'Do it for me');
  await page.reload();
  await expect(page.getByText('You predicted: 4')).toBeVisible();
  await expect(slider(page, 'Guess')).toHaveValue('0.5');
  for (let step = 2; step < 9; step++) await press(page, 'Next');
  await press(page, 'Finish');

  await page.reload();
  const card = page.getByRole('link', { name: 'Guess and slip' });
  await expect(card).toContainText('Finished');
  await press(page, 'Clear my progress');
  await press(page, 'Clear it');
  await expect(card).toContainText('7 minutes');
  await follow(page, 'Trace');
  await expect(page.getByText('Look closely')).toBeVisible();
  await expect(slider(page, 'Guess')).toBeDisabled();
  await expect(slider(page, 'Guess')).toHaveValue('0.3');
  await expect(slider(page, 'Slip')).toHaveValue('0.05');
});

test('a prompt lasts through a lesson, which notices a changed scene', async ({ page }) => {
  await open(page, 'trace?answers=&room.lesson=one-student&teacher.prompt=Work+in+pairs');
  await press(page, 'Next');
  await press(page, 'Right');
  await expect(page.getByText('You have changed')).toHaveCount(0);
  await press(page, 'Next');
  await expect(page.getByText('Work in pairs')).toBeVisible();
  for (const undo of ['Restore the view', 'Reset']) {
    await setNumber(page, 'Prior', 0.9);
    await expect(page.getByText('You have changed “Prior”')).toBeVisible();
    await press(page, undo);
    await expect(page.getByText('You have changed')).toHaveCount(0);
    await expect(page.locator('.flips button')).toHaveCount(1);
  }
  await press(page, 'Close the lesson');
  await expect(page).toHaveURL(/trace\?v=2$/);
});

test('on a small phone every option is on screen, and on its side the panel says that it goes on @slow', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await open(page, 'trace?answers=&room.lesson=one-student');
  const options = page.locator('.lesson-options label');
  for (let step = 1; step <= 7; step++) {
    if (step > 1) await press(page, 'Next');
    if (step % 3 === 1) await expect(options.last()).toBeInViewport({ ratio: 0.99 });
  }
  await page.setViewportSize({ width: 600, height: 320 });
  await open(page, 'trace?answers=&room.lesson=one-student');
  expect((await page.locator('.lesson-scroll').boundingBox())!.height).toBeGreaterThan(200);
  await press(page, 'More');
  await expect(options.last()).toBeInViewport();
});

test('a remote runs the class plan, forward and back @slow', async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, 'lessons?room.present=1');
  await expect(page.getByRole('link', { name: 'Start the class' })).toBeVisible();
  const title = page.locator('.lesson-head > span');
  const seen: string[] = [];
  const note = (event: string) => seen.includes(event) || seen.push(event);
  while (!seen.includes('One curve, many models')) {
    await page.keyboard.press('PageDown');
    note(await title.innerText());
    await settled(page);
    for (const sight of [
      page.getByRole('button', { name: 'Pause' }),
      page.getByRole('button', { name: 'Hide the truth' }),
      page.getByRole('img', { name: 'QR code' }),
    ]) {
      if (await sight.isVisible()) note((await sight.ariaSnapshot()).split('"')[1]);
    }
    if (/step=8.*slip=0.6|slip=0.6.*step=8/.test(page.url())) note('Done for me');
    if (!page.url().includes('pair-work')) {
      await expect(page.locator('[data-spotlight]')).toBeInViewport({ ratio: 0.99 });
    }
  }
  expect(seen).toEqual([
    'A first look',
    'One student',
    'Guess and slip',
    'Done for me',
    'A whole class',
    'Pause',
    'Hide the truth',
    'Fitting by EM',
    'How many students?',
    'Exercises in pairs',
    'QR code of the link',
    'One curve, many models',
  ]);

  const back: string[] = [];
  while (page.url().includes('room.lesson')) {
    const name = await title.innerText();
    if (back.at(-1) !== name) back.push(name);
    await page.keyboard.press('PageUp');
  }
  expect(back.toReversed()).toEqual(seen.filter((event) => back.includes(event)));
  expect(back).toHaveLength(8);
});

test("on a projector lesson 6's figure is whole, and → goes on after a click @slow", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, 'lessons?room.present=1');
  await follow(page, 'Several skills and the Q-matrix');
  await settled(page);
  await expect(page.locator('[data-spotlight]')).toBeInViewport({ ratio: 0.99 });
  await page.getByRole('radio', { name: 'A, because' }).click();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByText('You predicted: A, because')).toBeVisible();
  await page.locator('.lesson [type="range"]').first().click();
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/knowsC=0.3/);
});
