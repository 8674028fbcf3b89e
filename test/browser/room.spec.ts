import { readFile } from 'node:fs/promises';
import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';
import { SETTINGS } from '../support/places.ts';

test('back, forward, reload and reset step through settings, and a drag is one step', async ({
  page,
}) => {
  await open(page, 'trace');
  const prior = page.getByRole('slider', { name: 'Prior' });
  await setNumber(page, 'Prior', 0.7);
  const box = (await prior.boundingBox())!;
  await page.mouse.move(box.x + box.width * 0.7, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x, box.y + box.height / 2, { steps: 8 });
  await page.mouse.up();
  await expect(prior).toHaveValue('0');

  await page.goBack();
  await expect(prior).toHaveValue('0.7');
  await page.goForward();
  await page.reload();
  await expect(prior).toHaveValue('0');
  await page.getByRole('link', { name: 'Lessons' }).first().click();
  await page.getByRole('link', { name: 'Trace', exact: true }).click();
  await expect(prior).toHaveValue('0');
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(prior).toHaveValue('0.4');
});

for (const [address, cause] of [
  ['trace?v=1&prior=7&learn=0.5', 'not 7'],
  ['trace?v=99', 'format "99"'],
  ['nowhere', 'no view called "nowhere"'],
  ['recover?q=%7B%22items%22%3A%5B', 'Q-matrix is cut short'],
  ['trace?room.lesson=absent', 'no lesson called'],
]) {
  test(`the damaged link ${address} gives a message and a working page`, async ({ page }) => {
    await open(page, address);
    await expect(page.getByText(cause)).toBeVisible();
    expect(await sentences(page)).not.toEqual([]);
  });
}

test("an instructor's link locks and hides controls, and shows the prompt as text", async ({
  page,
}) => {
  await open(page, 'trace?guess=0.3');
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByLabel('A prompt for your students').fill('Is <b>this</b> enough?');
  await page.getByText('Lock or hide controls').click();
  await page.getByRole('radiogroup', { name: 'Guess' }).getByLabel('Lock').check();
  await page.getByRole('radiogroup', { name: 'Slip' }).getByLabel('Hide').check();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  const embed = await page.getByRole('textbox', { name: 'Embed code' }).inputValue();

  await page.goto('about:blank');
  await page.goto(/src="(.*?)"/.exec(embed)![1].replaceAll('&amp;', '&'));
  await expect(page.getByText('Is <b>this</b> enough?')).toBeVisible();
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect(page.getByRole('slider', { name: 'Slip' })).toHaveCount(0);
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByRole('slider', { name: 'Guess' })).toBeDisabled();
  await expect(page.getByRole('slider', { name: 'Guess' })).toHaveValue('0.3');
});

test('Reset returns to the link that was opened, and Share keeps its draft', async ({ page }) => {
  await open(page, 'trace?guess=0.3');
  const guess = page.getByRole('slider', { name: 'Guess' });
  await setNumber(page, 'Guess', 0.5);
  await page.reload();
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(guess).toHaveValue('0.3');
  await page.getByRole('button', { name: 'Defaults' }).click();
  await expect(guess).toHaveValue('0.14');

  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('opens only on this computer')).toContainText('--host');
  await page.getByLabel('A prompt for your students').fill('Why?');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByLabel('A prompt for your students')).toHaveValue('Why?');
});

test('a list that came in a link can be changed, and reset to the link’s @slow', async ({
  page,
}) => {
  await open(page, `recover?students=30&truth=${encodeURIComponent('[["learn",null,0.5]]')}`);
  const learn = page.getByRole('slider', { name: 'Learn' });
  await learn.fill('0.3');
  await settled(page);
  await expect(learn).toHaveValue('0.3');
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(learn).toHaveValue('0.5');
});

test('outside a lesson, a remote changes tab, plays, reveals and goes on to the next view @slow', async ({
  page,
}) => {
  await open(page, 'trace?room.present=1');
  for (const sight of [
    page.getByRole('button', { name: 'Pause' }),
    page.getByRole('button', { name: 'Hide the truth' }),
    page.getByRole('radio', { name: 'Whole class', checked: true }),
  ]) {
    await expect(async () => {
      await page.keyboard.press('PageDown');
      expect(await sight.count()).toBe(1);
    }).toPass({ intervals: [20] });
  }
  await expect(async () => {
    await page.keyboard.press('PageDown');
    expect(page.url()).not.toContain('#/trace');
  }).toPass({ intervals: [20] });
});

test("a locked control's help opens beside it, by pointer and by keyboard", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, 'trace?teacher.lock=guess');
  await page.getByRole('button', { name: 'Change the model' }).click();
  const about = page.getByRole('button', { name: 'About Guess' });
  const help = page.getByText('The chance of a right answer without knowing');
  await about.click();
  await expect(help).toBeInViewport({ ratio: 1 });
  const [above, below] = [(await about.boundingBox())!, (await help.boundingBox())!];
  expect(Math.abs(below.y - above.y - above.height)).toBeLessThan(10);
  await about.click();
  await expect(help).toBeHidden();
  await about.press('Enter');
  await expect(help).toBeVisible();
});

test('presenter mode enlarges type and lines, and steps by keyboard', async ({ page }) => {
  await open(page, 'recover');
  const line = page.locator('.js-line').last();
  const thickness = async () => parseFloat(await line.evaluate((path) => path.style.strokeWidth));
  const before = await thickness();
  await page.getByRole('button', { name: 'Presenter mode' }).click();
  await expect.poll(thickness).toBeGreaterThan(1.2 * before);
  await page.getByRole('link', { name: 'Lessons' }).click();
  await page.getByRole('link', { name: 'One student' }).click();
  await expect(page.getByRole('complementary')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('[aria-current="step"]')).toHaveText('Try it');
});

test('a plot shows its numbers, and saves as PNG, SVG and CSV', async ({ page }) => {
  for (const view of ['trace', 'recover']) {
    await open(page, view);
    const figure = page.locator('figure').first();
    await figure.getByRole('button', { name: 'Show the numbers' }).click();
    await expect(figure.getByRole('row').nth(2)).toBeVisible();
    for (const [format, content] of [
      ['PNG', /^.PNG/],
      ['SVG', /^<svg.*<text/s],
      ['CSV', /\n.*,0\.\d/],
    ] as const) {
      await figure.getByRole('button', { name: /^Save:/ }).click();
      const download = page.waitForEvent('download');
      await figure.getByRole('button', { name: `Save as ${format}` }).click();
      expect(await readFile(await (await download).path(), 'utf8')).toMatch(content);
    }
  }
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit, every view works offline @slow', async ({ page, context }) => {
    await open(page, 'trace');
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
    await context.setOffline(true);
    await page.reload();
    for (const view of SETTINGS.keys()) {
      await open(page, view);
      await expect(page.locator('.view-results .card').first()).toBeVisible();
      await expect(page.getByRole('alert')).toHaveCount(0);
    }
  });

  test('an update waits, and never reloads the page', async ({ request }) => {
    const [worker, registration] = await Promise.all(
      ['sw.js', 'registerSW.js'].map(async (file) => (await request.get(file)).text()),
    );
    expect(worker.match(/skipWaiting\(/g)).toEqual(
      worker.match(/SKIP_WAITING/g)?.map(() => 'skipWaiting(') ?? null,
    );
    expect(registration).toContain('register(');
    expect(registration).not.toMatch(/SKIP_WAITING|reload/);
  });
});
