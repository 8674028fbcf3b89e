import { test as base, type Page } from '@playwright/test';
import { expect, open, sentences, settled, test } from '../support/page.ts';

const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });

test('the header groups the views, and About leads to the manual', async ({ page, request }) => {
  await open(page, 'trace');
  const simulate = page.getByRole('navigation').getByRole('group', { name: 'Simulate' });
  await expect(simulate.getByRole('link')).toHaveText([
    'Recover',
    'Sample size',
    'Interactions',
    'HOT-DINA',
  ]);
  await link(page, 'About').click();
  await expect(page.getByRole('textbox', { name: 'Citation' })).toHaveValue(/version \d+\.\d+/);
  const pages = await page
    .locator('.about a[target]')
    .evaluateAll((links) => links.map((a) => (a as HTMLAnchorElement).href));
  expect(pages.length).toBeGreaterThan(5);
  for (const url of pages) {
    const text = await (await request.get(url)).text();
    expect(text, url).toMatch(url.endsWith('.md') ? /^# Licenses/ : /<main><h1/);
  }
});

test('the glossary finds terms as people type them', async ({ page }) => {
  await open(page, 'trace');
  await page.getByRole('button', { name: 'Glossary' }).click();
  for (const [typed, term] of Object.entries({
    'knowledge tracing': 'knowledge tracing',
    'Bayes rule': "Bayes' rule",
    'bayes’s rule': "Bayes' rule",
    BIC: 'BIC',
    'q matrix': 'Q-matrix',
    'p(l0)': 'P(L₀)',
    'knowledge component': 'KC',
  })) {
    await page.getByRole('searchbox').fill(typed);
    await expect(page.locator('.glossary dt').first()).toHaveText(term);
  }
});

test('a browser without popovers opens and closes them all the same', async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ['popover', 'showPopover', 'hidePopover', 'togglePopover'])
      Reflect.deleteProperty(HTMLElement.prototype, name);
  });
  await open(page, 'trace');
  await expect(page.locator('#unsupported')).toHaveCount(0);
  await page.waitForFunction(() => 'showPopover' in HTMLElement.prototype);
  // This browser's own style sheet still hides popovers, so the polyfill's mark is looked for.
  const opened = page.locator('.popover[class*="popover-open"]');
  await expect(opened).toHaveCount(0);
  await page
    .getByRole('button', { name: /^About / })
    .first()
    .click();
  await expect(opened).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(opened).toHaveCount(0);
});

base('a script that fails to load loses nothing, and loads later @slow', async ({ page }) => {
  await open(page, 'your-data');
  await page
    .locator('input[type="file"]')
    .first()
    .setInputFiles({
      name: 'kept.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('student,skill,correct\nAnn,add,0\nAnn,add,1\nBob,add,1\nBob,add,1\n'),
    });
  await expect(page.getByText('kept.csv').first()).toBeVisible();
  await page.route('**/assets/*', (route) => route.abort());
  await page.getByRole('button', { name: 'Glossary' }).click();
  await expect(page.getByRole('dialog')).toContainText('could not be loaded');
  await page.keyboard.press('Escape');
  await link(page, 'Interactions').click();
  await expect(page.getByRole('alert')).toContainText('could not be loaded');

  await page.unroute('**/assets/*');
  await page.getByRole('button', { name: 'Try again' }).click();
  await settled(page);
  await page.getByRole('button', { name: 'Glossary' }).click();
  await expect(page.getByRole('searchbox')).toBeVisible();
  await page.keyboard.press('Escape');
  await link(page, 'Your data').click();
  await expect(page.getByText('kept.csv').first()).toBeVisible();
});

base('a sandboxed frame fits, and offers another way to save @slow', async ({ page, baseURL }) => {
  await open(page, 'recover');
  const expected = await sentences(page);
  // Static hosts such as GitHub Pages send this header, without which no script runs in a sandbox.
  await page.context().route('**/class/bkt/**', async (route) => {
    const response = await route.fetch();
    const headers = { ...response.headers(), 'access-control-allow-origin': '*' };
    await route.fulfill({ response, headers });
  });
  const body = `<iframe sandbox="allow-scripts" width="1300" height="700" src="${baseURL}#/recover"></iframe>`;
  await page.route('**/course.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('../course.html');
  const frame = page.frameLocator('iframe');
  await expect(frame.locator('figcaption')).toHaveText(expected);
  await frame
    .getByRole('button', { name: /^Save:/ })
    .first()
    .click();
  await frame.getByRole('button', { name: 'Save as CSV' }).first().click();
  await expect(frame.getByRole('textbox', { name: 'The file’s text' })).toHaveValue(/,0\.\d/);
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the pages beside the playground stay their own @slow', async ({ page }) => {
    await open(page, 'trace');
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
    expect((await page.goto('./?from=mail'))?.fromServiceWorker()).toBe(true);
    for (const path of ['syllabus.html', 'week-1/notes.html']) {
      await page.route(`**/${path}`, (route) =>
        route.fulfill({ contentType: 'text/html', body: path }),
      );
      await page.goto(path);
      await expect(page.locator('body')).toHaveText(path);
    }
  });
});

test('choosing for one axis what the other shows swaps them', async ({ page }) => {
  await open(page, 'interactions');
  await page.getByRole('radiogroup', { name: 'Across' }).getByText('Slip').click();
  await expect(page.getByRole('radiogroup', { name: 'Up' }).getByLabel('Guess')).toBeChecked();
  const map = page.locator('[data-figure="heat-map"]');
  await expect(map.locator('.xtitle')).toHaveText('Slip');
  await expect(map.locator('.ytitle')).toHaveText('Guess');
});
