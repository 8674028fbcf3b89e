import { readFileSync } from 'node:fs';
import { writeDataset } from '../../src/core/files/dataset-csv.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { classOf } from '../evaluation/classes.ts';
import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';

test('the comparison puts the true model first, and one click compares every model @slow', async ({
  page,
}) => {
  await open(page, 'models?tab=compare&students=40&steps=20&folds=2');
  const rows = page.getByRole('region', { name: 'Scores', exact: true }).locator('tbody tr');
  await expect(rows).toHaveCount(6);
  await expect(rows.first()).toContainText('KT+DINA');
  await page.getByRole('button', { name: `Compare all ${catalogue.length}` }).click();
  await expect(page.getByText(`Compared ${catalogue.length} models`)).toBeVisible({
    timeout: 80_000,
  });
  await expect(rows).toHaveCount(catalogue.length);
  await expect(page.getByRole('figure', { name: 'ROC curves (best 6)' })).toBeVisible();
  // The baseline is drawn beside the best six, and is the only dotted line.
  const lines = page
    .getByRole('figure', { name: 'Accuracy by step' })
    .locator('.scatterlayer .js-line');
  await expect(lines).toHaveCount(7);
  await expect(lines.and(page.locator('[style*="dasharray"]'))).toHaveCount(1);
});

test('a long comparison shows its cost and waits to be started', async ({ page }) => {
  await open(page, 'models?tab=compare&students=5000&steps=200');
  await expect(page.getByText('This comparison may take about')).toBeVisible();
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled before it finished.')).toBeVisible();
});

test('a verdict gives its gap and its answers, and says when one student decides it @slow', async ({
  page,
}) => {
  await open(page, 'your-data');
  await page
    .getByLabel('Answers or project file')
    .setInputFiles('test/fixtures/inputs/one-long-student.csv');
  await page.getByRole('button', { name: 'Analyse these answers' }).click();
  await settled(page);
  await open(page, 'models?tab=compare&models=kt,majority');
  const [verdict] = await sentences(page);
  expect(verdict).toMatch(
    /680 held-out answers by 15 students: Majority class is .* \(by \d+\.\d\)/,
  );
  expect(verdict).toContain('One student accounts for 59% of the scored answers');
});

test('a model that cannot handle uploaded data says why, and the rest are compared @slow', async ({
  page,
}) => {
  await open(page, 'your-data');
  const answers = Array.from({ length: 60 }, (_, i) => `s${i % 6},area,${Number(i % 7 < i / 10)}`);
  await page.getByLabel('Answers or project file').setInputFiles({
    name: 'class.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(['student,skill,correct', ...answers].join('\n')),
  });
  await page.getByRole('button', { name: 'Analyse these answers' }).click();
  await settled(page);
  const options = encodeURIComponent(JSON.stringify({ kt: { 'prior-by': 'group' } }));
  await open(page, `models?tab=compare&models=kt,pfa,majority&options=${options}`);
  await expect(page.getByText('Compared 2 models on 60 answers by 6 students.')).toBeVisible();
  await expect(
    page.getByText(/KT \(prior by group\) cannot handle these data.*group/),
  ).toBeVisible();
});

test('a wrong model loses to the truth and misreads the learning rate', async ({ page }) => {
  await open(page, 'models?tab=wrong&rivals=kt&folds=2');
  const [loss, beliefs] = await sentences(page);
  expect(loss).toMatch(/Knowledge tracing (is|are) clearly worse \(by \d/);
  expect(beliefs).toContain('Knowledge tracing is furthest out');
});

test('the MCMC tick and the true model’s options reach both plots of a wrong model @slow', async ({
  page,
}) => {
  const switches = encodeURIComponent(JSON.stringify({ clock: 'step' }));
  await open(
    page,
    `models?tab=wrong&switches=${switches}&rivals=kt-dina&folds=2&students=20&steps=10`,
  );
  const beliefs = page.locator('[data-figure="model-beliefs"]');
  const points = () =>
    beliefs.locator('.point').evaluateAll((all) => all.map((one) => one.getAttribute('transform')));
  await expect(beliefs.locator('.legendtext')).toHaveText([
    'Truth',
    'KT+DINA (clock step)',
    'KT+DINA',
  ]);
  const before = await points();
  await page.getByText('Variants and fitting').click();
  await page.getByLabel('Use MCMC where a model has it', { exact: true }).check();
  await expect(beliefs.locator('.legendtext')).toHaveText([
    'Truth',
    'KT+DINA (clock step, MCMC)',
    'KT+DINA (MCMC)',
  ]);
  expect(await points()).not.toEqual(before);
  expect((await sentences(page))[0]).toContain('KT+DINA (clock step, MCMC)');
});

test('variants and imported predictions each get a row @slow', async ({ page }) => {
  await open(page, 'models?tab=compare&models=kt&students=20&steps=10');
  const names = page.getByRole('region', { name: 'Scores', exact: true }).locator('td:first-child');
  await page.getByText('Variants and fitting').click();
  await page.getByRole('button', { name: 'Add a variant' }).click();
  await expect(names.filter({ hasText: 'KT (forgetting on)' })).toBeVisible();

  await page.getByText('A model trained elsewhere').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save the folds' }).click();
  const lines = readFileSync(await (await saving).path(), 'utf8')
    .trim()
    .split('\n');
  await page.getByLabel('Predictions file').setInputFiles({
    name: 'mine.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(lines.map((line, i) => `${line},${i ? 0.5 : 'prediction'}`).join('\n')),
  });
  await expect(names).toHaveCount(3);
  await page.getByLabel('Against').selectOption({ label: 'mine.csv' });
  expect(page.url()).not.toContain('mine');

  await page.getByRole('radio', { name: 'By item' }).check();
  await expect(page.getByRole('alert')).toContainText('that the folds were saved with');
  await expect(names).toHaveCount(2);
});

test('an ingredient gains where the class has it, and nothing where it does not @slow', async ({
  page,
}) => {
  await open(page, 'models?tab=ingredients&folds=2&added=items');
  const caption = page.locator('[data-figure="gains"] figcaption');
  await expect(caption).toContainText(/forgetting gains \d.*items gains \d/);
  await page.getByRole('button', { name: 'Plain KT is true' }).click();
  await expect(caption).toContainText(/items (makes no sure difference|loses)/);
});

test('Your data offers BKT+ where students differ, and one click adopts it @slow', async ({
  page,
}) => {
  await open(page, 'your-data');
  const data = classOf({ students: 80, steps: 24, skills: 3, ability: 1.2, itemGap: 0.4 }, 1);
  await page.getByLabel('Answers or project file').setInputFiles({
    name: 'class.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(writeDataset(data)),
  });
  await page.getByRole('button', { name: 'Analyse these answers' }).click();
  const offer = page.getByText(/forecasts these answers clearly better.*On 80 students/);
  await expect(offer).toContainText('95% interval');
  await page.getByRole('button', { name: 'Use BKT+' }).click();
  await expect(page).toHaveURL(/model=bkt-plus/);
  await expect(offer).toBeHidden();
});

test('CKT shares one failure as the exact filter does, and a second differently', async ({
  page,
}) => {
  await open(page, 'models?tab=blame');
  const beliefs = async (name: RegExp) =>
    (await page.getByRole('row', { name }).getByRole('cell').allTextContents()).slice(1, 4);
  // 0.4 × (1 − 0.9 × 0.83 × 0.69) / (1 − 0.83 × 0.69 × 0.48) for the third skill.
  expect(await beliefs(/^Exact/)).toEqual(['87.1%', '61.9%', '26.7%']);
  expect(await beliefs(/^Conjunctive/)).toEqual(await beliefs(/^Exact/));
  await setNumber(page, 'Failures in a row', 2);
  await expect(page.getByRole('heading', { name: /2 failures/ })).toBeVisible();
  expect(await beliefs(/^Conjunctive/)).not.toEqual(await beliefs(/^Exact/));
});
