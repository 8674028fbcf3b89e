import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { layoutFaults } from '../support/layout.ts';
import { expect, open, sentences, settled, test } from '../support/page.ts';
import { PLACES, SETTINGS } from '../support/places.ts';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

async function violations(page: Page) {
  // The inside of a Plotly chart is hidden from assistive technology, which reads its table.
  const found = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .withTags(WCAG)
    .exclude('.plot > *')
    .setLegacyMode()
    .analyze();
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Waits until every chart has been redrawn to the width of its frame. */
async function resize(page: Page, width: number, height: number) {
  await page.setViewportSize({ width, height });
  const lagging = () =>
    page.locator('.plot').evaluateAll(async (plots) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return plots.filter(
        (plot) => Math.abs(plot.clientWidth - plot.querySelector('.main-svg')!.clientWidth) > 1,
      ).length;
    });
  await expect.poll(lagging).toBe(0);
}

for (const place of PLACES) {
  test(`${place} is accessible in both themes, and fits a phone, a laptop and a projector @slow`, async ({
    page,
  }) => {
    await open(page, place);
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(page.locator('.view-results .card').first()).toBeInViewport({ ratio: 0.3 });
    await settled(page);
    expect.soft(await violations(page), 'light').toEqual([]);
    await expect.poll(() => layoutFaults(page), { message: '1366', timeout: 5000 }).toEqual([]);
    await page.emulateMedia({ colorScheme: 'dark' });
    await resize(page, 390, 844);
    await expect.poll(() => layoutFaults(page), { message: '390', timeout: 5000 }).toEqual([]);
    for (const drawer of await page.locator('.controls-toggle').all()) await drawer.click();
    expect.soft(await violations(page), 'dark').toEqual([]);
    await resize(page, 1920, 1080);
    await expect.poll(() => layoutFaults(page), { message: '1920', timeout: 5000 }).toEqual([]);
  });
}

for (const view of [...SETTINGS.keys()].filter((id) => id !== 'lessons' && id !== 'about')) {
  test(`${view} is restored from its link with the same numbers @slow`, async ({
    page,
    context,
  }) => {
    await open(page, view);
    const slider = page.locator('input[type="range"]:enabled').first();
    const isLowest = (await slider.inputValue()) === (await slider.getAttribute('min'));
    await slider.press(isLowest ? 'ArrowRight' : 'ArrowLeft');
    await expect(page).toHaveURL(/\?v=2&\w/);
    await settled(page);
    const seen = await sentences(page);
    expect(seen.length).toBeGreaterThan(0);

    await page.getByRole('button', { name: 'Share', exact: true }).click();
    const other = await context.newPage();
    await other.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
    await settled(other);
    await expect.poll(() => sentences(other)).toEqual(seen);
  });
}

test('the dialogs and a lesson are accessible', async ({ page }) => {
  await open(page, 'trace?room.lesson=one-student');
  await expect(page.getByRole('complementary', { name: 'Lesson' })).toBeVisible();
  expect(await violations(page)).toEqual([]);
  for (const name of ['Share', 'Glossary']) {
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press('Escape');
  }
});
