/** From opening each view in a new page to its first result. */
import { median } from 'simple-statistics';
import { SETTINGS } from '../../test/support/places.ts';
import { inBrowser } from '../browser.ts';
import { duration } from '../case.ts';

const SHOWN = `document.querySelector('.view-results .card') &&
  !document.querySelector('.plot:not(:has(.main-svg))') && performance.now()`;

export default () =>
  inBrowser(async function* (open) {
    for (const view of SETTINGS.keys()) {
      const times: number[] = [];
      while (times.length < 3) {
        const page = await open('about');
        await page.goto(`${page.url().split('#')[0]}?again#/${view}`, { waitUntil: 'commit' });
        times.push(Number(await (await page.waitForFunction(SHOWN)).jsonValue()) / 1000);
      }
      yield { work: view, ours: duration(median(times)) };
    }
  });
