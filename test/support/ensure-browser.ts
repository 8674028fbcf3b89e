/** Has Playwright fetch its own Chromium where none is installed. */
import { execSync } from 'node:child_process';
import { chromeForTests } from './browsers.ts';

if (!chromeForTests) execSync('npx playwright install chromium', { stdio: 'inherit' });
