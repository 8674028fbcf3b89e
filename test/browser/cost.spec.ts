import { expect, open, test } from '../support/page.ts';

const LONG = [
  'recover?model=hot-dina&method=mcmc&students=20&steps=10&converge=0&draws=1000000&chains=16',
  'recover?model=hot-dina&students=5000&steps=200',
  'hot-dina?tab=table8&method=mcmc&studentsPerCell=5000',
  'hot-dina?tab=evaluation&method=mcmc&students=1000&steps=200&splits=10',
];

for (const address of LONG) {
  test(`${address} shows its cost, and runs only when started @slow`, async ({ page }) => {
    await open(page, address);
    await expect(page.getByText(/may take about \d+ (second|minute|hour)/)).toBeVisible();
    await page.getByRole('button', { name: 'Start' }).click();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect(page.getByText('Cancelled before it finished.')).toBeVisible();
  });
}
