import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, open, sentences, setNumber, test } from '../support/page.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const story = (page: Page) => page.locator('figcaption').first();

test('the landing page works on under 200 kB of gzipped script, with no worker', async ({
  page,
}) => {
  const scripts: Promise<Buffer>[] = [];
  page.on(
    'response',
    (response) => response.url().endsWith('.js') && scripts.push(response.body()),
  );
  await open(page, '');
  for (const part of [
    page.getByRole('slider', { name: 'Slip' }),
    page.getByText('Bayesian Knowledge Tracing', { exact: true }),
    page.getByRole('link', { name: 'take the first lesson' }),
    page.getByText('P(L₀)'),
    button(page, 'Right'),
    page.locator('.belief-plot'),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await button(page, 'Right').click();
  await expect(story(page)).toContainText('Mastery was reached after 6 answers');
  const sizes = (await Promise.all(scripts)).map((body) => gzipSync(body).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000);
  expect(page.workers()).toEqual([]);
});

test('answering and flipping move every picture, and Back undoes it', async ({ page }) => {
  await open(page, 'trace?answers=');
  await button(page, 'Right').click();
  await button(page, 'Wrong').click();
  await button(page, 'Answer 1: right').click();
  // 0.4 × 0.05 = 0.02 slip, and 0.6 × 0.86 = 0.516 fail without knowing.
  expect(await sentences(page)).toEqual([
    expect.stringContaining(
      'was 40%. A wrong answer lowered it to 4%, then the chance to learn raised it to 23%',
    ),
    expect.stringContaining('Of the 536 who would be wrong, 20 know the skill'),
    expect.stringContaining('a chance of 33% of being right'),
  ]);
  await expect(page.locator('.equation').first()).toContainText('= 0.037');
  await page.goBack();
  await expect(button(page, 'Answer 1: right')).toBeVisible();

  await page.getByRole('checkbox', { name: 'Show the formulas in symbols' }).check();
  await expect(page.locator('.katex')).toHaveCount(3);
});

test('pinned values stay while a slider moves, and guess + slip of 1 or more is explained', async ({
  page,
}) => {
  await open(page, 'trace?answers=1');
  await button(page, 'Pin these values to compare').click();
  await setNumber(page, 'Guess', 0.95);
  await expect(story(page)).toContainText('A right answer did not move it');
  await expect(story(page)).toContainText('The pinned values end at 86%');
  await expect(page.getByText('answers are no evidence at all')).toBeVisible();
  await page.getByRole('slider', { name: 'Slip' }).fill('0.5');
  await expect(story(page)).toContainText('A right answer lowered it');
  await expect(page.getByText('the model runs backwards')).toBeVisible();
});

test('a simulated student plays to the end, and the truth stays hidden until it is revealed', async ({
  page,
}) => {
  await page.clock.install({ time: 0 });
  await open(page, 'trace?tab=student&steps=3');
  await page.clock.pauseAt(600_000);
  await button(page, 'Play').click();
  await expect(story(page)).toContainText('Before any answer');
  for (const answer of [1, 2, 3]) {
    await page.clock.runFor(750);
    await expect(story(page)).toContainText(`Before answer ${answer}`);
  }
  await expect(button(page, 'Play')).toBeVisible();
  await expect(page.locator('.line.truth')).toHaveCount(0);
  await button(page, 'Reveal the truth').click();
  await expect(story(page)).toContainText(
    'has not learned the skill, with 1 lucky guess and no slips',
  );
});

test('a tutor that takes guesses for knowledge passes students too soon', async ({ page }) => {
  await open(page, 'trace?tab=class&students=100&reveal=1&pinned=0.1,0.05,0.4,0.05,0');
  const early = async () =>
    Number(/called (\d+) students? too soon/.exec(await story(page).innerText())?.[1] ?? 0);
  expect(await early()).toBeLessThanOrEqual(5);
  await page.getByRole('checkbox', { name: 'Students follow the pinned values' }).check();
  expect(await early()).toBeGreaterThan(20);
});

test('keys answer only in presenter mode, and not when the answers are locked', async ({
  page,
}) => {
  for (const [extra, answers] of [
    ['', 1],
    ['&room.present=1', 3],
    ['&room.present=1&teacher.lock=answers', 1],
  ] as const) {
    await open(page, `trace?answers=1${extra}`);
    await page.keyboard.press('r');
    await page.keyboard.press('w');
    await expect(page.locator('.flips button')).toHaveCount(answers);
  }
});

test('on a phone, 40 answers can each be flipped, and axe finds no fault', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, `trace?answers=${'10'.repeat(20)}&forget=0.1&pinned=0,0,0,0,0`);
  await expect(button(page, 'Right')).toBeDisabled();
  await button(page, 'Answer 40: wrong').click();
  await expect(button(page, 'Answer 40: right')).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('values of 0 and 1 draw no NaN', async ({ page }) => {
  for (const tab of ['you', 'student', 'class']) {
    for (const [x, y] of [
      [0, 1],
      [1, 0],
      [0, 0],
      [1, 1],
    ]) {
      await open(
        page,
        `trace?tab=${tab}&reveal=1&prior=${x}&learn=${y}&guess=${x}&slip=${y}&forget=${x}`,
      );
      await expect(page.locator('.state').first()).toBeAttached();
      expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|Infinity|undefined/);
    }
  }
});

test('the belief plot saves as an SVG that carries its own colours', async ({ page }) => {
  await open(page, 'trace');
  await button(page, 'Save: Does the student know the skill?').click();
  const saved = page.waitForEvent('download');
  await button(page, 'Save as SVG').click();
  const svg = readFileSync(await (await saved).path(), 'utf8');
  expect(svg).toContain('>80%<');
  expect(svg).not.toContain('var(--');
});
