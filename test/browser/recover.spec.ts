import { expect, open, sentences, setNumber, settled, test } from '../support/page.ts';

const SMALL = 'recover?model=hot-dina&students=20&steps=12';

test('the Section 4.2 preset shows the best fit at once, then live chains, and can be cancelled @slow', async ({
  page,
}) => {
  await open(page, 'recover?converge=0&draws=1000000');
  await page.getByRole('button', { name: 'HOT-DINA, Section 4.2' }).click();
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByText('Showing the best fit')).toBeVisible();
  await expect(page.getByRole('figure', { name: /discrimination and difficulty/ })).toBeVisible();

  await page.getByText('Chains', { exact: true }).click();
  const convergence = page.getByRole('region', { name: 'Convergence' });
  await expect(convergence).toContainText('Sampling');
  const first = await convergence.textContent();
  await expect(convergence).not.toHaveText(first!);
  await expect(page.getByRole('row', { name: /^a skill1 1\.50/ })).toBeVisible();

  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(convergence).toContainText('Stopped');
  await page.getByText('Mastery', { exact: true }).click();
  await expect(page.getByText('this is the best fit')).toBeVisible();
  await expect(
    page.getByRole('row', { name: /called rightly by the fit 99\.\d+% 99\.38%/ }),
  ).toBeVisible();
  await expect(page.getByRole('row', { name: /always saying “mastered” 9\d\.\d+%/ })).toBeVisible();
});

test('chains run until they converge, and an edited prior bounds the posterior @slow', async ({
  page,
}) => {
  await open(page, `${SMALL}&tab=chains`);
  await page.getByRole('button', { name: 'Run MCMC' }).click();
  await expect(page.locator('.job')).toContainText('Converged with 4 chains');

  await page.getByText('Fitting', { exact: true }).click();
  const priors = page.getByRole('combobox', { name: 'Prior belief about' });
  for (const [button, shown] of [
    ['Use the paper’s priors', 'Guess: uniform(0, 0.4)'],
    ['Use the default priors', 'Guess: uniform(0, 1)'],
    ['Use the paper’s priors', 'Discrimination: uniform(0, 2.5)'],
  ]) {
    await page.getByRole('button', { name: button }).click();
    await expect(priors).toContainText(shown);
  }
  await setNumber(page, 'Lowest value', 3);
  await expect(page.getByRole('alert')).toContainText('must be below its high end, 2.5');
  await setNumber(page, 'Highest value', 4);
  await expect(page.getByRole('row', { name: /^a skill1 1\.50 3\.\d\d/ })).toBeVisible();
  await settled(page);
  await page.getByRole('combobox', { name: 'Parameter' }).selectOption('Discrimination');
  await expect.poll(async () => (await sentences(page))[1]).toContain('uniform(3, 4)');
});

test('a locked method cannot be changed from the Chains tab', async ({ page }) => {
  await open(page, `${SMALL}&tab=chains&teacher.lock=method`);
  await expect(page.getByRole('button', { name: 'Run MCMC' })).toBeDisabled();
});

test('the diagram follows the model', async ({ page }) => {
  await open(page, `${SMALL}&tab=diagram`);
  const diagram = page.getByRole('figure').getByRole('img');
  await expect(diagram).toContainText('θ');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('kt-nida');
  await expect(diagram).toContainText('prior');
  await expect(diagram).not.toContainText('η');
});

test('every model in the catalogue gives pictures and sentences @slow', async ({ page }) => {
  await open(page, 'recover?students=15&steps=8');
  const models = page.getByRole('combobox', { name: 'Model' });
  for (const label of await models.locator('option').allTextContents()) {
    await models.selectOption({ label });
    await expect(page.locator('.job'), label).toContainText('Fitted 120 simulated answers');
    await expect(page.locator('[data-stale="true"]'), label).toHaveCount(0);
    const said = await sentences(page);
    expect(said.length, label).toBeGreaterThanOrEqual(2);
    expect(said.join(' '), label).not.toMatch(/NaN|undefined|Infinity/);
  }
});

test('a high guess is found, and one past 1 − slip is explained', async ({ page }) => {
  await open(page, 'recover');
  await setNumber(page, 'Guess', 0.7);
  const notice = page.getByRole('status').filter({ hasText: 'guess below 1 − slip' });
  await settled(page);
  await expect(notice).toBeHidden();
  await setNumber(page, 'Guess', 0.99);
  await expect(notice).toBeVisible();
  await page.evaluate("location.hash += '&model=hot-dina&students=5000&steps=200'");
  await expect(notice, 'it fades with the result that it explains').toHaveCSS('opacity', '0.35');
});

test('the link keeps the skill, the student and the parameter that were picked @slow', async ({
  page,
}) => {
  const picks = [
    ['Mastery', 'Which skill', 'skill2'],
    ['Mastery', 'Which student', 's7'],
    ['Chains', 'Parameter', 'slip'],
    ['Chains', 'Values of which skill', 'skill3'],
  ];
  const picker = async (tab: string, name: string) => {
    await page.getByRole('radio', { name: tab }).check();
    return page.getByRole('combobox', { name, exact: true });
  };
  await open(page, `${SMALL}&method=mcmc&converge=0&draws=100`);
  for (const [tab, name, value] of picks) await (await picker(tab, name)).selectOption(value);
  await page.reload();
  for (const [tab, name, value] of picks) await expect(await picker(tab, name)).toHaveValue(value);
});

test('a wrong Q-matrix bends an estimate, and the search finds the cell @slow', async ({
  page,
}) => {
  await open(page, 'recover?model=dina&tab=wrong-q');
  const [bent, search] = ['bent-estimates', 'search'].map((id) =>
    page.locator(`[data-figure="${id}"]`),
  );
  await expect(bent).toContainText('The clearest is the slip of step7');
  await page.getByLabel('Search for mistakes', { exact: true }).check();
  await expect(search).toContainText(/"step7" also needs "skill4".*is the true one/s);
  await page
    .getByRole('table', { name: 'What the fit is told' })
    .getByLabel('step7 needs skill4')
    .click();
  await expect(search).toContainText('no change, and none is needed');
  await page.reload();
  await expect(bent).toContainText('The fit has the true Q-matrix');
});

test('practice that stops at mastery gives fewer answers, and rows that end early @slow', async ({
  page,
}) => {
  await open(page, 'recover?model=kt-dina&students=40&steps=60&tab=mastery');
  await expect(page.locator('.job output').first()).toContainText('2,400 simulated answers');
  await page.getByLabel('Practice on a skill ends', { exact: true }).selectOption('threshold:0.95');
  await expect(page.getByText('A row ends where its student stopped')).toBeVisible();
  await expect(page.locator('.job output').first()).not.toContainText('2,400');
});
