/** Every model, every study and an upload through the page: from asking to seeing the result. */
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { writeDataset } from '../../src/core/files/dataset-csv.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { PLACES } from '../../test/support/places.ts';
import { inBrowser, secondsUntilShown, type Open } from '../browser.ts';
import { duration, type Row } from '../case.ts';
import { seed, SHAPES, type Shape } from '../shapes.ts';

/** One of each engine. */
const UPLOAD_MODELS = ['kt', 'irt-2pl', 'pfa', 'dina', 'hot-dina'];
const UPLOADS = { ...SHAPES, 'a million rows': { q: PAPER_Q, students: 10_000, steps: 100 } };

async function* upload(open: Open, name: string, shape: Shape): AsyncGenerator<Row> {
  const page = await open('your-data');
  const file = join(tmpdir(), `bkt-bench-${seed}.csv`);
  writeFileSync(file, writeDataset(simulate({ model: 'kt', ...shape, seed }).data));
  const analyse = page.getByRole('button', { name: 'Analyse these answers' });
  const read = await secondsUntilShown(page, async () => {
    await page.getByLabel('Answers or project file').setInputFiles(file);
    await analyse.waitFor();
  });
  const times = [`preview ${duration(read)}`];
  for (const model of UPLOAD_MODELS) {
    const action = model === 'kt' ? () => analyse.click() : `your-data?model=${model}`;
    const seconds = await secondsUntilShown(page, action);
    const offered = await page.getByRole('button', { name: 'Start' }).isVisible();
    const refused = await page.locator('.job[data-status="failed"]').isVisible();
    times.push(`${model} ${offered ? 'asks first' : refused ? 'refused' : duration(seconds)}`);
  }
  rmSync(file);
  yield { work: `Upload ${name}`, ours: times.join(', ') };
}

export default () =>
  inBrowser(async function* (open) {
    const page = await open('recover');
    for (const { id } of catalogue) {
      const times: string[] = [];
      for (const students of [30, 300]) {
        const address = `recover?model=${id}&students=${students}&steps=40&seed=${seed}`;
        times.push(duration(await secondsUntilShown(page, address)));
      }
      yield {
        work: `Recover ${id}: 30, then 300 students × 40 (seed ${seed})`,
        ours: times.join(', '),
      };
    }
    for (const place of PLACES) {
      await secondsUntilShown(page, 'lessons');
      yield { work: `Open ${place}`, ours: duration(await secondsUntilShown(page, place)) };
    }
    for (const [name, shape] of Object.entries(UPLOADS)) yield* upload(open, name, shape);
  });
