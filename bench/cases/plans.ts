/** In Sample size: from choosing a model to seeing its analytic curves, on the paper's Q-matrix. */
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { inBrowser } from '../browser.ts';
import { duration } from '../case.ts';

/** It has no value that a class shares, and so no curves. */
const PER_STUDENT = 'kt-per-student';
const MOST_SECONDS = 0.5;

export default () =>
  inBrowser(async function* (open) {
    const page = await open('sample-size?replicates=20&largest=8');
    const q = encodeURIComponent(JSON.stringify(PAPER_Q));
    for (const { id, name } of catalogue.filter((model) => model.id !== PER_STUDENT)) {
      const seconds = await page.evaluate(
        async ([hash, title]) => {
          const began = performance.now();
          location.hash = hash;
          const figure = () => document.querySelector('[data-figure="model-curves"]');
          const isDrawn = () =>
            figure()?.querySelector('h2')?.textContent?.endsWith(title) &&
            figure()?.querySelector('.scatterlayer .trace');
          while (!isDrawn()) await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
          return (performance.now() - began) / 1000;
        },
        [`#/sample-size?model=${id}&q=${q}`, ` in ${name}`],
      );
      yield {
        work: `First analytic curves of ${id}, as a share of half a second`,
        ours: duration(seconds),
        ratio: seconds / MOST_SECONDS,
        target: { atMost: 1 },
      };
      // The next model is chosen while this one's work is still running.
      await page.waitForTimeout(1000);
    }
  });
