/** Has Playwright fetch its own Chromium where none is installed. */
import { execSync } from 'node:child_process';
import { installedChrome } from './browsers.ts';

if (!installedChrome) execSync('npx playwright install chromium', { stdio: 'inherit' });
