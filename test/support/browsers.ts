import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap(
    (root) => (root ? join(root, 'Google', 'Chrome', 'Application', 'chrome.exe') : []),
  ),
];

const onPath = (names: string[]) =>
  names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)));

/** The installed Chrome or Chromium. CHROME_PATH names another. Undefined means Playwright's own. */
export const installedChrome =
  process.env.CHROME_PATH ?? [...onPath(NAMES), ...USUAL_PLACES].find((path) => existsSync(path));

/** Tests prefer the headless shell, as Playwright does: it opens a page in half the time. */
export const chromeForTests =
  process.env.CHROME_PATH ??
  onPath(['chromium-headless-shell']).find((path) => existsSync(path)) ??
  installedChrome;

/** FIREFOX_PATH names another. Undefined leaves Playwright to look in the usual places. */
export const installedFirefox =
  process.env.FIREFOX_PATH ?? onPath(['firefox-esr', 'firefox']).find((path) => existsSync(path));
