import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import sirv from 'sirv';
import { chromeForTests, installedChrome } from '../test/support/browsers.ts';
import type { Row } from './case.ts';

const PAGE = fileURLToPath(new URL('../dist/page', import.meta.url));

/** Opens a view, such as `recover?students=50`, in a new page. `workers` sets the pool's size. */
export type Open = (address: string, workers?: number) => Promise<Page>;

/** Runs `rows` against the production build in Chromium, one page at a time. */
export async function* inBrowser(rows: (open: Open) => AsyncGenerator<Row>): AsyncGenerator<Row> {
  const browser = await chromium.launch({ executablePath: installedChrome ?? chromeForTests });
  const server = createServer(sirv(PAGE)).listen(0, '127.0.0.1');
  let page: Page | undefined;
  try {
    await once(server, 'listening');
    yield* rows(async (address, workers) => {
      await page?.close();
      const viewport = { width: 1366, height: 768 };
      page = await browser.newPage({ viewport, serviceWorkers: 'block', bypassCSP: true });
      page.setDefaultTimeout(300_000);
      // The bench's loader wraps named functions in a helper that the page does not have.
      await page.addInitScript('globalThis.__name = (value) => value');
      if (workers) {
        await page.addInitScript(
          `Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${workers} })`,
        );
      }
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#/${address}`);
      await finished(page);
      return page;
    });
  } finally {
    await browser.close();
    server.close();
  }
}

/** Waits until no job has been running for three frames. */
async function finished(page: Page): Promise<void> {
  await page.locator('.view h1').waitFor();
  await page.evaluate(async () => {
    for (let calm = 0; calm < 3; calm = document.querySelector('.job-running') ? 0 : calm + 1) {
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
  });
}

/** The seconds from a change of address, or another action, until its results are on screen. */
export async function secondsUntilShown(
  page: Page,
  action: string | (() => Promise<unknown>),
): Promise<number> {
  const began = performance.now();
  await (typeof action === 'string'
    ? page.evaluate((hash) => (location.hash = hash), `#/${action}`)
    : action());
  await finished(page);
  return (performance.now() - began) / 1000;
}
