import { readFileSync } from 'node:fs';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { expect, open, settled, test } from '../support/page.ts';

test('moving one dimension at a time leads from KT, past points that mean nothing, to HOT-DINA and a gap', async ({
  page,
}) => {
  await open(page, 'models');
  const objection = page.locator('[data-figure="no-model"]');
  await page.getByRole('radio', { name: 'Trait', exact: true }).check();
  await expect(objection).toContainText('cannot all go to the skill');
  await objection.getByRole('button', { name: 'HO-KT' }).click();
  await page.getByRole('radio', { name: 'Multiple' }).check();
  await objection.getByRole('button', { name: 'HOT-DINA' }).click();
  // 3 values for each of 4 skills, and 2 for each of 14 steps.
  await expect(page.getByRole('figure', { name: 'HOT-DINA' })).toContainText('40 parameters');
  await page.getByRole('radio', { name: 'Static' }).check();
  await expect(page.getByRole('figure', { name: 'HO-DINA' })).toBeVisible();
  await page
    .getByRole('button', { name: 'Build: Static, Multiple, Weighted average, Trait' })
    .click();
  // a and b for each skill, 2 for each step, and a weight for each step's skills but one.
  await expect(page.getByRole('figure', { name: 'Static weighted' })).toContainText(
    '50 parameters',
  );
});

test('every cell gives a reason, or a card whose diagram names its parameters and whose equations typeset @slow', async ({
  page,
}) => {
  await open(page, 'models');
  await page.getByText('Equations', { exact: true }).click();
  const published = catalogue.filter(({ baseline }) => !baseline);
  await expect(page.locator('.map-grid .model-button')).toHaveCount(published.length);
  for (const button of await page.locator('.map-grid button:not([data-runs="false"])').all()) {
    await button.dispatchEvent('click');
    const { listed, drawn, more, typeset } = await page.evaluate(() => {
      const texts = (selector) =>
        [...document.querySelectorAll(selector)].map((own) => own.textContent);
      return {
        listed: texts('[aria-label="Parameters"] td:first-child'),
        drawn: texts('.model-diagram tspan:not(.more)'),
        more: texts('.model-diagram .more').reduce(
          (sum, text) => sum + Number(/\d+/.exec(text)),
          0,
        ),
        typeset: texts('.katex-error').length === 0,
      };
    });
    expect(listed).toEqual(expect.arrayContaining(drawn));
    expect([drawn.length + more, typeset]).toEqual([listed.length, true]);
  }
  await expect(page.locator('.katex').first()).toBeVisible();
  await page
    .getByRole('button', { name: /^No model/ })
    .first()
    .click();
  await expect(page.locator('[data-figure="no-model"]')).toContainText('A trait gives the student');
});

test('at 1280 px every name fits its cell, and the map is saved as a picture @slow', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, 'models');
  const spills = await page
    .locator('.map-scroll, .map-grid td, .map-grid button')
    .evaluateAll((all) => all.filter((own) => own.scrollWidth > own.clientWidth + 1).length);
  expect(spills).toBe(0);
  const saved = {};
  for (const format of ['SVG', 'PNG']) {
    await page.getByRole('button', { name: /^Save: \d+ models/ }).click();
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: `Save as ${format}` }).click();
    saved[format] = readFileSync(await (await download).path());
  }
  expect(String(saved['SVG'])).toMatch(/>KT\+DINA<.*>LLM:<.*>linear</s);
  expect(saved['PNG'].readUInt32BE(16)).toBeGreaterThan(2000);
});

test('a built model is recovered, survives a reload, and is compared and fitted in the other views @slow', async ({
  page,
}) => {
  await open(page, 'models?tab=build&models=kt&students=40&folds=2');
  await page.getByRole('checkbox', { name: 'Guess by item' }).check();
  await expect(page).toHaveURL(/card=kt\.prior-skill\.learn-skill\.guess-skill-item\.slip-skill/);
  await page.getByRole('checkbox', { name: 'Guess by item' }).uncheck();
  await expect(page.getByRole('figure', { name: 'Knowledge tracing' })).toBeVisible();
  await page.getByRole('radio', { name: 'Pre/post' }).check();
  await page.reload();
  await settled(page);
  const name = 'Pre/post (10) per-skill slip/guess';
  await expect(page.getByRole('figure', { name: 'True against fitted' })).toContainText(
    'of 16 intervals',
  );

  await page.getByRole('button', { name: 'Compare with others' }).click();
  await expect(page.getByRole('region', { name: 'Scores', exact: true })).toContainText(name);
  await page.goBack();
  await page.getByRole('link', { name: 'Simulate and recover' }).click();
  await expect(page.getByRole('combobox', { name: 'Model', exact: true })).toHaveValue(/^points10/);
  await expect(page.getByText(/^Fitted .* simulated answers/)).toBeVisible();
  await page.goBack();
  await page.getByRole('link', { name: 'Fit your own file' }).click();
  await settled(page);
  await expect(page.getByText(`Fitted ${name} to`)).toBeVisible();
  await page.getByRole('link', { name: 'Recover', exact: true }).click();
  await expect(page.getByRole('option', { name })).toBeAttached();
});
