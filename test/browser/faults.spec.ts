import { test as base, type Page } from '@playwright/test';
import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';

/** A fit that takes many seconds. */
const SLOW = 'recover?model=hot-dina&students=3000&steps=100';
const running = (page: Page) => page.locator('.job[data-status="running"]').first();

async function heapBytes(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize;
}

test('200 cancels and restarts leave memory and the workers at their level, and no stale result @slow', async ({
  page,
}) => {
  await open(page, 'recover');
  const expected = await sentences(page);
  await page.goto(`#/${SLOW}`);
  const cycle = (times: number) =>
    page.evaluate(async (cycles) => {
      const labels = Array.from({ length: cycles }, () => ['Cancel', 'Run again']).flat();
      for (const [at, label] of labels.entries()) {
        let button;
        while (!button) {
          // Some fits are cancelled as they start, and some once a worker has got going.
          await new Promise((resolve) => setTimeout(resolve, at % 40 === 0 ? 400 : 5));
          button = [...document.querySelectorAll<HTMLElement>('.job button')].find(
            (b) => b.textContent === label,
          );
        }
        button.click();
      }
    }, times);
  const rest = async () => {
    await page.goto('#/recover');
    await settled(page);
    expect(await sentences(page)).toEqual(expected);
    return heapBytes(page);
  };
  await cycle(10);
  const level = await rest();
  await page.goto(`#/${SLOW}`);
  await cycle(200);
  expect(await rest()).toBeLessThan(level + 3e6);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(cores);
});

test('a cancelled fit leaves the old result marked as out of date', async ({ page }) => {
  await open(page, 'recover');
  await page.goto(`#/${SLOW}`);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled before it finished.')).toBeVisible();
  await expect(page.getByText('Out of date').first()).toBeVisible();
});

test('the newest request wins', async ({ page }) => {
  await open(page, 'recover?students=40');
  const expected = await sentences(page);
  await setNumber(page, 'Students (N)', 5000);
  await setNumber(page, 'Students (N)', 40);
  await settled(page);
  expect(await sentences(page)).toEqual(expected);
});

test('leaving a view in the middle of a fit frees the workers for the next @slow', async ({
  page,
}) => {
  await page.goto(`#/${SLOW}`);
  await expect(running(page)).toBeVisible();
  await page.getByRole('link', { name: 'Your data' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('class');
  await settled(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByText('True against fitted')).toHaveCount(0);
});

for (const [how, death] of [
  ['throws', 'setTimeout(() => { throw new Error("broken"); })'],
  ['is shut down', 'close()'],
]) {
  base(`a worker that ${how} gives a message and is replaced @slow`, async ({ page }) => {
    await open(page, 'recover');
    // The next task that any worker receives kills it.
    const sabotage = `self.postMessage = () => {}; addEventListener('message', () => { ${death} })`;
    await Promise.all(page.workers().map((worker) => worker.evaluate(sabotage)));
    await setNumber(page, 'Seed', 2);
    await expect(page.getByRole('alert')).toContainText('A worker stopped unexpectedly');
    await expect(async () => {
      await page.getByRole('button', { name: 'Run again' }).click();
      await settled(page);
      expect(await page.getByRole('alert').count()).toBe(0);
    }).toPass();
    await expect(page.locator('[data-stale="true"]')).toHaveCount(0);
  });
}
