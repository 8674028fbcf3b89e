/** What the page adds to the core: the cost of a slider, of the main thread and of workers. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as PlotlyModule from 'plotly.js';
import { median } from 'simple-statistics';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inBrowser, secondsUntilShown, type Open } from '../browser.ts';
import { duration, type Row } from '../case.ts';

const { resolve } = createRequire(import.meta.url);
const FIGURE_2 = 'interactions?tab=curves&chart=own&intervals=100&replicates=1000&log=0';
const LONG_TASK = 0.05;

/** From a slider's event to the last redrawn plot, against Plotly alone on copies of those figures. */
export async function slider(open: Open, address: string, label: string): Promise<Row> {
  const page = await open(address);
  await page.locator('.main-svg').first().waitFor();
  await page.addScriptTag({ path: resolve('plotly.js/dist/plotly-cartesian.min.js') });
  const times = await page
    .getByRole('slider', { name: label })
    .evaluate(async (input: HTMLInputElement) => {
      const { Plotly } = globalThis as typeof globalThis & { Plotly: typeof PlotlyModule };
      const plots = [...document.querySelectorAll<Plotly.PlotlyHTMLElement>('.js-plotly-plot')];
      const twins = plots.map(() => document.body.appendChild(document.createElement('div')));
      const drawn = new Map<
        number,
        { at: number; data: Plotly.Data[]; layout: Partial<Plotly.Layout> }
      >();
      plots.forEach((plot, i) =>
        plot.on('plotly_afterplot', () => {
          if (!drawn.has(i))
            drawn.set(i, { at: performance.now(), data: plot.data, layout: plot.layout });
        }),
      );
      const measured = { ours: [] as number[], bare: [] as number[] };
      for (let move = 0; move < 70; move++) {
        drawn.clear();
        const began = performance.now();
        if (move % 10 < 5) input.stepUp();
        else input.stepDown();
        input.dispatchEvent(new Event('input', { bubbles: true }));
        while (drawn.size === 0) await new Promise((done) => setTimeout(done));
        const figures = structuredClone([...drawn]);
        measured.ours.push(Math.max(...figures.map(([, { at }]) => at)) - began);
        do await new Promise((done) => setTimeout(done, 100));
        while (document.querySelector('.job-running'));
        // Each twin first shows what the plot showed last, so that both redraw the same change.
        const bareBegan = performance.now();
        await Promise.all(
          figures.map(([i, { data, layout }]) =>
            Plotly.react(twins[i], data, layout, { displayModeBar: false }),
          ),
        );
        measured.bare.push(performance.now() - bareBegan);
        await Promise.all(
          figures.map(([i]) =>
            Plotly.react(
              twins[i],
              structuredClone(plots[i].data),
              structuredClone(plots[i].layout),
            ),
          ),
        );
        await new Promise((done) => setTimeout(done, 50));
      }
      return measured;
    });
  const [ours, bare] = [times.ours, times.bare].map((all) => median(all.slice(10)) / 1000);
  return {
    work: `The ${label} slider in ${address}`,
    ours: duration(ours),
    peer: `Plotly.react alone: ${duration(bare)}`,
    ratio: ours / bare,
    target: { atMost: 1.5 },
  };
}

/** Plots are hidden, so that Plotly's drawing is not counted as computing. */
async function longTasks(open: Open, address: string): Promise<Row> {
  const page = await open(address.split('?')[0]);
  await page.addStyleTag({ content: '.plot { display: none }' });
  await page.waitForTimeout(500);
  const tasks = await page.evaluateHandle(() => {
    const lengths: number[] = [];
    new PerformanceObserver((list) =>
      lengths.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: 'longtask' });
    return lengths;
  });
  const seconds = await secondsUntilShown(page, address);
  const lengths = (await tasks.jsonValue()).map((length) => duration(length / 1000));
  return {
    work: `Main-thread tasks over ${duration(LONG_TASK)} in ${address}`,
    ours: `${lengths.join(', ') || 'none'} in ${duration(seconds)}`,
  };
}

async function workerAgainstNode(open: Open, model: string, students: number): Promise<Row> {
  const request = { model, q: PAPER_Q, students, steps: 50, seed: Date.now() % 1e6 };
  const page = await open('lessons');
  await page.addScriptTag({ path: resolve('comlink') });
  const script = readdirSync(new URL('../../dist/page/assets', import.meta.url)).find((name) =>
    name.startsWith('browser-thread'),
  );
  const inWorker: number[] = await page.evaluate(`(async () => {
    const api = Comlink.wrap(new Worker('assets/${script}', { type: 'module', name: 'bench' }));
    const { data } = await api.run(0, 'simulate', ${JSON.stringify(request)});
    const times = [];
    while (times.length < 9) {
      const began = performance.now();
      await api.run(0, 'fitPoint', { model: '${model}', data });
      times.push((performance.now() - began) / 1000);
    }
    return times;
  })()`);
  const { data } = simulate(request);
  const inNode = median(inWorker.map(() => fitPoint({ model, data }).seconds));
  return {
    work: `${model} on ${students} students × 50, in a worker`,
    ours: duration(median(inWorker)),
    peer: `Node: ${duration(inNode)}`,
    ratio: median(inWorker) / inNode,
    target: { atMost: 1.3 },
  };
}

/** In a new page each time, so the workers' compiling and the page's drawing are counted. */
async function figure2(open: Open, protocol: string, workers: number): Promise<number> {
  const page = await open('interactions?tab=curves', workers);
  const seconds = await secondsUntilShown(page, `${FIGURE_2}&protocol=${protocol}`);
  await page.getByText('Simulated and fitted 404,000 classes').waitFor();
  return seconds;
}

export default () =>
  inBrowser(async function* (open) {
    yield await slider(open, 'sample-size', 'Learn');
    yield await slider(open, 'interactions?tab=family', 'Place in the family');
    yield await slider(open, 'models?tab=blame', 'Knows skill B');
    for (const address of [
      'recover?students=5000&steps=200',
      'recover?model=hot-dina&method=mcmc&students=100&steps=100',
      FIGURE_2,
      'models?tab=compare&students=500',
    ]) {
      yield await longTasks(open, address);
    }
    for (const [model, students] of [
      ['kt', 3000],
      ['hot-dina', 100],
      ['irt-2pl', 1000],
    ] as const) {
      yield await workerAgainstNode(open, model, students);
    }
    for (const protocol of ['converged', 'paper']) {
      const times: number[][] = [[], []];
      for (const workers of [1, 2, 1, 2, 1, 2]) {
        times[workers - 1].push(await figure2(open, protocol, workers));
      }
      const [one, two] = times.map(median);
      yield {
        work: `Figure 2 (404,000 fits, ${protocol}) on two workers`,
        ours: duration(two),
        peer: `One worker: ${duration(one)}`,
        ratio: one / two,
        target: { atLeast: 1.7 },
      };
    }
  });
