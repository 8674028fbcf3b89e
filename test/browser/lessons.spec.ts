import { readdirSync } from 'node:fs';
import { expect, open, settled, test } from '../support/page.ts';

const files = readdirSync(new URL('../../src/app/lessons/content', import.meta.url));

files.forEach((file, at) => {
  test(`${file} can be walked to its end, with each step's figure on screen${at > 0 ? ' @slow' : ''}`, async ({
    page,
  }) => {
    await open(page, 'lessons');
    await page.locator('.lesson-list a').nth(at).click();
    const panel = page.getByRole('complementary', { name: 'Lesson' });
    const next = panel.getByRole('button', { name: 'Next' });
    const figure = page.locator('[data-spotlight]');
    for (let finished = false; !finished;) {
      await expect(figure).toBeInViewport({ ratio: 0.5, timeout: 30_000 });
      await panel.getByRole('radio').first().check();
      await next.click();
      await settled(page);
      await panel.getByRole('button', { name: 'Do it for me' }).click();
      await next.click();
      await expect(panel.locator('.lesson-answer strong')).not.toBeEmpty();
      await settled(page);
      await expect(figure).toBeInViewport({ ratio: 0.5 });
      await expect(panel.locator('.lesson-body')).not.toContainText(
        /NaN|undefined|Infinity|\*\*|\[| –[ .,]/,
      );
      await expect(page.getByRole('alert')).toHaveCount(0);
      await expect(page.getByText('could not be read')).toHaveCount(0);
      finished = (await next.count()) === 0;
      await panel.getByRole('button', { name: /Next|Finish/ }).click();
    }
    await expect(page.getByRole('heading', { name: 'Where do I start?' })).toBeVisible();
  });
});

test("a term's definition is one tap away", async ({ page }) => {
  await open(page, 'trace?room.lesson=one-student');
  await page.locator('.glossary-term', { hasText: 'mastery' }).first().click();
  await expect(page.getByText('The chance that a student knows a skill, given')).toBeVisible();
});

test('on a phone the answer stays covered until the prediction, and the slider is beside the task', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, 'lessons');
  await page.getByRole('link', { name: 'One curve, many models' }).click();
  const answer = page.getByText('The average learning curve holds still');
  await expect(page.locator('[data-spotlight]')).toBeInViewport();
  await expect(answer).toBeHidden();

  const panel = page.getByRole('complementary', { name: 'Lesson' });
  await panel.getByRole('button', { name: 'Next' }).click();
  await panel.getByRole('slider', { name: 'Place in the family' }).fill('0.9');
  await expect(page).toHaveURL(/along=0.9/);
  await expect(answer).toBeInViewport();
});

test('a lesson opened by keyboard takes the focus', async ({ page }) => {
  await open(page, 'lessons');
  await page.getByRole('link', { name: 'Guess and slip' }).press('Enter');
  await expect(page.locator('.lesson :focus')).toHaveCount(1);
});
