import { defineConfig } from '@playwright/test';
import { chromeForTests, installedFirefox } from './test/support/browsers.ts';

// The production build is served from a sub-path, as a static host would serve it.
const port = Number(process.env.TEST_PORT ?? 4317);
const baseURL = `http://127.0.0.1:${port}/class/bkt/`;

const IN_FIREFOX = ['trace', 'your-data', 'shell'];

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 2,
  fullyParallel: true,
  reporter: [['list'], ['./test/support/skipped-in-browser.ts']],
  projects: [
    { name: 'quick', grepInvert: /@slow/ },
    { name: 'slow', grep: /@slow/ },
    {
      name: 'firefox',
      testMatch: IN_FIREFOX.map((name) => `${name}.spec.ts`),
      grepInvert: /@slow/,
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: installedFirefox },
      },
    },
  ],
  use: {
    baseURL,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    // Without a graphics card, emulating one takes a good part of the time.
    launchOptions: { executablePath: chromeForTests, args: ['--disable-gpu'] },
  },
  webServer: {
    command: `npx vite preview --base /class/bkt/ --host 127.0.0.1 --port ${port} --strictPort`,
    url: baseURL,
    // Killed outright, Vite leaves a lock behind that can stop the next run.
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
});
