import { median } from 'simple-statistics';
import { manyModels } from '../../test/skills/planted.ts';
import { inBrowser, secondsUntilShown, type Open } from '../browser.ts';
import { duration, type BenchCase, type Row } from '../case.ts';

const row = (work: string, seconds: number, most: number): Row => ({
  work: `${work} (the ratio is to ${most} s)`,
  ours: duration(seconds),
  ratio: seconds / most,
  target: { atMost: 1 },
});

async function* rows(open: Open): AsyncGenerator<Row> {
  const page = await open('your-data');
  const buffer = Buffer.from(manyModels(50));
  await page
    .getByLabel('Answers or project file')
    .setInputFiles({ name: 'steps.txt', mimeType: 'text/plain', buffer });
  await secondsUntilShown(page, () =>
    page.getByRole('button', { name: 'Analyse these answers' }).click(),
  );
  const compared = await secondsUntilShown(page, async () => {
    await page.getByRole('radio', { name: 'Right skills?' }).check();
    await page.getByText(/lowe(st|r) BIC/).waitFor();
  });
  yield row('Compare 50 skill models on 5,000 answers', compared, 5);

  await page.getByText('The grid of items and skills').click();
  const times: number[] = [];
  for (let edit = 0; edit < 7; edit++) {
    const cell = page
      .locator('.q-editor')
      .getByRole('checkbox', { checked: false })
      .nth(3 * edit);
    const seconds = cell.evaluate(async (box: HTMLElement) => {
      const began = performance.now();
      box.click();
      do await new Promise((done) => setTimeout(done, 4));
      while (!document.querySelector('.edit-status .job[data-status="done"]'));
      return (performance.now() - began) / 1000;
    });
    times.push(await seconds);
    await secondsUntilShown(page, async () => {});
  }
  yield row('Rescore an edit of the grid, median of 7', median(times), 0.3);
}

const skillsPage: BenchCase = () => inBrowser(rows);

export default skillsPage;
