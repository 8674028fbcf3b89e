import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { settled } from './page.ts';

export const fixture = (path: string) =>
  fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
export const input = (name: string) => fixture(`inputs/${name}.csv`);
export const file = (name: string, content) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const tab = (page: Page, name: string) =>
  page.getByRole('radio', { name, exact: true }).check();
export const choose = (page: Page, files) =>
  page.getByLabel('Answers or project file').setInputFiles(files);
export const status = (page: Page) => page.locator('.job output');

export async function analyse(page: Page, files?) {
  if (files) await choose(page, files);
  await button(page, 'Analyse these answers').click();
  await settled(page);
}

/** The bytes of the file that a button saves. */
export async function downloaded(page: Page, name: string | RegExp) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}
