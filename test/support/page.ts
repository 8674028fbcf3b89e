import { test as base, expect, type Page } from '@playwright/test';

/** Playwright drives a stock Firefox through WebDriver BiDi, with two gaps. */
async function adaptToFirefox(page: Page) {
  // It fills a box by setting its value, which React then takes for no change.
  await page.addInitScript(
    "addEventListener('input', (e) => e.isTrusted || e.target._valueTracker?.setValue(NaN), true)",
  );
  const waitForEvent = page.waitForEvent.bind(page) as (...args: unknown[]) => unknown;
  page.waitForEvent = ((event: string, ...rest: unknown[]) => {
    base.skip(event === 'download', 'Firefox tells Playwright of no downloads');
    return waitForEvent(event, ...rest);
  }) as Page['waitForEvent'];
}

/** Playwright's `test`, which also fails on any error that the page throws or logs. */
export const test = base.extend({
  page: async ({ page, browserName }, run) => {
    if (browserName === 'firefox') await adaptToFirefox(page);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await run(page);
    expect(errors).toEqual([]);
  },
});

export { expect };

/** Waits until the view has loaded, no job is running, and every plot is drawn. */
export async function settled(page: Page) {
  await expect(page.locator('.view h1')).toBeVisible();
  await expect(page.locator('.job[data-status="running"], .plot:not(:has(.main-svg))')).toHaveCount(
    0,
    { timeout: 80_000 },
  );
}

/** Opens a view, such as `recover?students=50`, and waits for its results. */
export async function open(page: Page, address: string) {
  await page.goto(`#/${address}`);
  await settled(page);
}

/** Types an exact value into the box beside a slider. */
export async function setNumber(page: Page, label: string, value: number | string) {
  const box = page.getByRole('textbox', { name: label });
  await box.fill(String(value));
  await box.press('Enter');
}

export const sentences = (page: Page) =>
  page.locator('figcaption, .report-headline p').allTextContents();
