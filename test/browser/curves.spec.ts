import { createRandom } from '../../src/core/math/random.ts';
import { expect, open, settled, test } from '../support/page.ts';
import { analyse, button, downloaded, file, tab } from '../support/your-data.ts';

/** Twelve skills, of which the eighth hides another from its sixth try. */
function log(): string {
  const random = createRandom(4);
  const rows = ['student,class,item,skill,correct'];
  for (let n = 0; n < 80; n++) {
    for (let k = 1; k <= 12; k++) {
      let knows = false;
      for (let t = 1; t <= 8; t++) {
        knows = (knows && !(k === 8 && t === 6)) || random() < 0.3;
        const right = Number(random() < (knows ? 0.93 : 0.15));
        rows.push(`s${n},${n % 2 ? 'Secret' : 'Other'},q${k}.${t},<i>área ${k},${right}`);
      }
    }
  }
  return rows.join('\n');
}

test('the faulty skill comes first, and curves are searched, split and saved @slow', async ({
  page,
}) => {
  await open(page, 'your-data');
  await analyse(page, file('log.csv', log()));
  await tab(page, 'Skills');
  const panels = page.locator('.small-curves button');
  await expect(panels).toHaveCount(12);
  await expect(panels.first()).toContainText('<i>área 8a spike');
  await panels.first().click();
  await expect(page.locator('[data-figure="item-residuals"] tbody tr').first()).toContainText(
    'q8.6 harder',
  );

  await expect(button(page, 'Split…')).toBeEnabled();

  await page.getByLabel('Find skills').fill('AREA 1');
  await page
    .locator('[data-figure="skill-list"]')
    .getByRole('button', { name: 'Skill', exact: true })
    .click();
  await expect(panels.locator('strong')).toHaveText([1, 10, 11, 12].map((k) => `<i>área ${k}`));

  await page.getByLabel('Split by group').check();
  await expect(page.locator('.curve-key')).toContainText('Secret');
  await page.getByLabel('Hide student names', { exact: true }).check();
  await expect(page.locator('.curve-key')).toContainText('Group 2');
  await settled(page);
  await button(page, /^Save: Error rate/).click();
  const [csv, svg] = [
    await downloaded(page, 'Save as CSV'),
    await button(page, /^Save: Error rate/)
      .click()
      .then(() => downloaded(page, 'Save as SVG')),
  ].map(String);
  expect(csv).toContain('área 12,Group 2,8,40,40');
  expect(svg).toContain('&lt;i&gt;área 12');
  expect(csv + svg + (await page.content())).not.toContain('Secret');
  expect(page.url()).not.toContain('rea+');
});
