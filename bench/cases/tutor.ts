/** The Tutor view's sliders against a bare redraw, and the exact outcomes at their hardest. */
import { createRequire } from 'node:module';
import type * as PlotlyModule from 'plotly.js';
import { median } from 'simple-statistics';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule, exactCourse } from '../../src/core/analysis/tutor/exact.ts';
import { criterionOf, readRule } from '../../src/core/models/stopping.ts';
import { inBrowser, type Open } from '../browser.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { slider } from './browser.ts';

/** Answers say so little that beliefs never merge, and most students practise for long. */
const NOISY = { prior: 0.2, learn: 0.005, guess: 0.45, slip: 0.4 };

async function exact(truth: typeof NOISY, rule: string, most: number): Promise<Row> {
  const request = { truth, rule, most };
  const found = assessRule(request);
  const finer = exactCourse(truth, criterionOf(readRule(rule), truth), most, 1.2e7 / most);
  const gap = (name: keyof typeof found): string =>
    Math.abs(found[name] - finer[name]).toExponential(0);
  return {
    work: `${rule} over ${most} problems at ${Object.values(truth).join(', ')}`,
    ours: duration(await secondsOf(() => assessRule(request), 0.1)),
    peer: `With 4 times the scores, problems moves ${gap('problems')} and tooEarly ${gap('tooEarly')}`,
  };
}

/** From a slider's event until the hand-drawn chart is laid out, against Plotly alone on its curves. */
async function chartSlider(open: Open, address: string, label: string): Promise<Row> {
  const page = await open(address);
  await page.locator('.tutor-chart svg').waitFor();
  await page.addScriptTag({
    path: createRequire(import.meta.url).resolve('plotly.js/dist/plotly-cartesian.min.js'),
  });
  const times = await page
    .getByRole('slider', { name: label })
    .evaluate(async (input: HTMLInputElement) => {
      const { Plotly } = globalThis as typeof globalThis & { Plotly: typeof PlotlyModule };
      const twin = document.body.appendChild(document.createElement('div'));
      const lines = [...document.querySelectorAll<SVGPolylineElement>('.tutor-chart polyline')];
      const drawn = (): string => lines.map((line) => line.getAttribute('points')).join();
      const measured: number[][] = [[], []];
      for (let move = 0; move < 50; move++) {
        const before = drawn();
        let began = performance.now();
        input.stepUp(move % 10 < 5 ? 1 : -1);
        input.dispatchEvent(new Event('input', { bubbles: true }));
        while (drawn() === before) await new Promise((done) => setTimeout(done));
        lines[0].getBoundingClientRect();
        measured[0].push(performance.now() - began);
        do await new Promise((done) => setTimeout(done, 100));
        while (document.querySelector('.job-running'));
        const data = lines.map(({ points }) => ({
          x: Array.from(points, ({ x }) => x),
          y: Array.from(points, ({ y }) => y),
        }));
        began = performance.now();
        await Plotly.react(twin, data, { width: 1000, height: 400 }, { displayModeBar: false });
        measured[1].push(performance.now() - began);
        await new Promise((done) => setTimeout(done, 50));
      }
      return measured;
    });
  const [ours, bare] = times.map((all) => median(all.slice(10)) / 1000);
  const peer = `Plotly.react alone: ${duration(bare)}`;
  return {
    work: `The ${label} slider in ${address}`,
    ours: duration(ours),
    peer,
    ratio: ours / bare,
    target: { atMost: 1.5 },
  };
}

export default async function* (): AsyncGenerator<Row> {
  yield await exact(BASELINE, 'threshold:0.95', 30);
  yield await exact(NOISY, 'threshold:0.99', 500);
  yield await exact(NOISY, 'average:0.75:0.1', 500);
  yield* inBrowser(async function* (open) {
    yield await chartSlider(open, 'tutor?tab=trade-off', 'Learn');
    yield await chartSlider(
      open,
      'tutor?tab=trade-off&prior=0.1&learn=0.05&slip=0.2&guess=0.3',
      'Guess',
    );
    yield await slider(open, 'tutor?tab=fairness', 'Guess');
    yield await chartSlider(open, 'tutor?tab=attrition', 'Learn');
  });
}
