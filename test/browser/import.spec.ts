import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import writeWorkbook from 'write-excel-file/node';
import { CAUSES, exportPath, EXPORTS } from '../data/exports.ts';
import { KNOWN_FILES, KNOWN_INPUTS } from '../data/known-files.ts';
import { expect, settled, test } from '../support/page.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { button, choose, downloaded, file, input } from '../support/your-data.ts';

const csv = (name: string, text: string) => file(name, text.replaceAll(' / ', '\n'));
const control = (page: Page, label: string) =>
  page.locator('.import').getByLabel(label, { exact: true });

async function type(page: Page, label: string, text: string) {
  await control(page, label).last().fill(text);
  await page.keyboard.press('Enter');
}

const LABELS = {
  responses: 'Answers',
  correct: 'Right',
  students: 'Students',
  skills: 'Skills',
  items: 'Items',
  multiSkill: 'Multi-skill answers',
};

async function expectCounts(page: Page, counts: Record<string, number>) {
  const expected = Object.entries(counts).map(([key, value]) => [
    LABELS[key],
    value.toLocaleString('en'),
  ]);
  const shown = () =>
    page
      .locator('.import [data-stale="false"] .stats > div')
      .evaluateAll((all) => all.map((stat) => [...stat.children].map((part) => part.textContent)));
  await expect.poll(shown, { intervals: [20] }).toEqual(expect.arrayContaining(expected));
}

async function expectPreview(page: Page, { skipped = [], ...counts }) {
  await expectCounts(page, counts);
  const rows = page.getByLabel('Skipped rows').locator('td:not(:last-child)');
  expect(await rows.allTextContents()).toEqual(skipped.map((cell) => cell.toLocaleString('en')));
  await button(page, 'Go back').click();
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include('.import').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
}

test.use({ actionTimeout: 15_000 });
test.beforeEach(({ page }) => page.goto('#/your-data'));

test('every sample export gives its right result @slow', async ({ page }) => {
  for (const { file: name, options, right } of EXPORTS) {
    await choose(page, exportPath(name));
    await expect(page.locator('.view-results')).toContainText(name);
    if (options) {
      await page.locator('.typed-answer input').fill(options[1]);
      await button(page, 'Use this pass mark').click();
    }
    if (right === 'question')
      await expect(page.locator('.notice').first()).toContainText(CAUSES[name]);
    else await expectCounts(page, right);
  }
});

test('the preview gives the known counts of the small inputs and of a workbook', async ({
  page,
}) => {
  for (const { file: name, ...counts } of KNOWN_INPUTS) {
    await choose(page, input(name));
    await expectPreview(page, counts);
  }
  // Large enough that the library unzips it on a thread of its own.
  const rows = Array.from({ length: 5000 }, (_, i) => [`s${i % 50}`, 'area', i % 2]);
  await choose(
    page,
    file('log.xlsx', await writeWorkbook([['student', 'skill', 'correct'], ...rows]).toBuffer()),
  );
  await expectPreview(page, { responses: 5000, correct: 2500 });
});

test('every control of a gradebook’s sheet corrects it @slow', async ({ page }) => {
  await choose(
    page,
    csv(
      'class.csv',
      'Year 7 / Name,Set,Q1,Q2,Q3,Zork / Ann,x,7,13,ill,5 / Bo,y,6,14,4,9 / Cy,x,,20,1,9 / Di,y,9,2,5,8',
    ),
  );
  await expect(button(page, 'Not a question')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Not a question').click();
  await expect(button(page, 'Analyse these answers')).toBeDisabled();
  await page.locator('.typed-answer input').fill('seventy');
  await button(page, 'Use this pass mark').click();
  await expect(page.getByRole('alert')).toContainText('such as 70%');
  await page.locator('.typed-answer input').fill('70%');
  await button(page, 'Use this pass mark').click();
  await control(page, 'Q2').fill('20');
  await control(page, 'Or all that lack them').fill('10');
  await button(page, 'Use these full marks').click();
  await expectCounts(page, { responses: 10, correct: 4, students: 4 });

  await type(page, 'Full marks of Q3', '5');
  await expectCounts(page, { correct: 6 });
  await type(page, 'Words for no answer', 'ill, 20');
  await expectCounts(page, { responses: 9, correct: 5 });
  await control(page, 'An empty cell or a dash is').selectOption('A wrong answer');
  await expectCounts(page, { responses: 10, correct: 5 });
  await control(page, 'Use of Zork').selectOption('A question');
  await expectCounts(page, { items: 4, correct: 8 });
  await control(page, 'Use of Q3').selectOption('Not used');
  await expectCounts(page, { items: 3, correct: 6 });
  await control(page, 'Use of line 6').selectOption('Left out');
  await expectCounts(page, { students: 3 });
  await control(page, 'Leave out a student').selectOption('Bo (3 answers)');
  await expectCounts(page, { students: 2 });
  await button(page, 'Put back Bo').click();
  await control(page, 'Use of line 6').selectOption('Student');
  await expectCounts(page, { students: 4 });
  await control(page, 'Use of Set').selectOption('Student');
  await button(page, 'One student’s attempts').click();
  await expectCounts(page, { students: 2 });
  await control(page, 'Rows of one name are').selectOption('Different students');
  await expectCounts(page, { students: 4 });
  await type(page, 'Pass mark', '1%');
  await type(page, 'Pass mark', '500%');
  await button(page, 'Keep this pass mark').click();
  await expectCounts(page, { correct: 0 });
  await expectAccessible(page);
  await button(page, 'Undo all corrections').click();
  await expect(button(page, 'Not a question')).toBeVisible();
});

test('rows can be made the header, the full marks, the skills or the key @slow', async ({
  page,
}) => {
  await choose(page, csv('class.csv', 'Name,Q1,Q2 / Al,2,1 / Bo,2,2 / Cy,1,1 / Di,1,2 / Ed,2,0'));
  await control(page, 'Use of line 2').selectOption('Answer key');
  await expectCounts(page, { students: 4, correct: 3 });
  await control(page, 'Use of line 2').selectOption('Skills');
  await control(page, 'Use of line 3').selectOption('Full marks');
  await type(page, 'Pass mark', '100%');
  await expectCounts(page, { students: 3, skills: 2, correct: 2 });
  await control(page, 'Leave out a skill').selectOption({ label: '1' });
  await expectCounts(page, { responses: 3, skills: 1 });
  await button(page, 'Undo all corrections').click();
  await control(page, 'Use of line 2').selectOption('Header');
  await expect(control(page, 'Use of line 1')).toHaveValue('title');
  await button(page, 'Undo all corrections').click();
  await control(page, 'Layout').selectOption('One row per question');
  await type(page, 'Pass mark', '2');
  await expectCounts(page, { students: 2, items: 5, correct: 5 });
});

test('every control of a log corrects it @slow', async ({ page }) => {
  await choose(
    page,
    csv(
      'steps.txt',
      'Anon Student Id,Step Name,First Attempt,KC (A),KC (B) / a,x,correct,k,m;n / a,y,hint,k,o',
    ),
  );
  // A model of one skill is not the one to open on.
  await expectCounts(page, { skills: 2 });
  await control(page, 'Skill model').selectOption('A');
  await expectCounts(page, { skills: 1 });
  await control(page, 'Skill model').selectOption('B');
  await expectCounts(page, { skills: 2 });
  await control(page, 'Between skills').selectOption(';');
  await expectCounts(page, { skills: 3 });
  await type(page, 'Words for right', 'hint, correct');
  await expectCounts(page, { correct: 2 });

  await choose(page, exportPath('hidden-sheet.xlsx'));
  await control(page, 'Sheet').selectOption('Last year');
  await expectCounts(page, { responses: 36 });
  await choose(page, exportPath('encoding-cp1251.csv'));
  await control(page, 'Encoding').selectOption('koi8-r');
  await expect(page.locator('.sheet')).toContainText('ДПНАХ');
  await choose(page, exportPath('datashop-two-samples.txt'));
  await expectCounts(page, { responses: 80 });
  await control(page, 'Rows that repeat an answer are').selectOption('Further answers');
  await expectCounts(page, { responses: 160 });

  await page
    .getByLabel('Paste answers')
    .fill('student\titem\tgut\tdate\na\tx\tjo\t01/02/2026\na\ty\tnö\t02/01/2026');
  await control(page, 'jo').check();
  await button(page, 'Count the ticked ones as right').click();
  await button(page, 'Day first').click();
  await expect(page.getByText('moved 2 answers')).toBeVisible();
  await control(page, 'Dates').selectOption('Month first');
  await expect(page.getByText('as the file already was')).toBeVisible();
  await control(page, 'Use of date').selectOption('Not used');
  await expect(page.getByText("in the file's order")).toBeVisible();
});

test('a Q-matrix keeps the corrections, takes its own blame, and survives Escape', async ({
  page,
}) => {
  await choose(page, csv('log.csv', 'student,item,score / a,x,0.5 / a,y,1 / b,x,0 / b,y,0.2'));
  await type(page, 'Pass mark', '0.5');
  await expectCounts(page, { correct: 2 });
  await choose(page, csv('topics.csv', 'item,topic / x,k / y,m'));
  await expectCounts(page, { correct: 2, skills: 2 });
  await page
    .getByLabel('Q-matrix file')
    .setInputFiles(csv('bad.csv', 'item,k,m / x,1,0 / y,1,2 / z,0,1'));
  await expect(page.getByRole('alert')).toContainText('The Q-matrix "bad.csv" cannot be used');
  await button(page, 'Go on without it').click();
  await expectCounts(page, { correct: 2, skills: 1 });

  await button(page, 'Tag items in a grid').click();
  for (const cell of ['0,0', '1,0', '1,1']) await page.locator(`[data-cell="${cell}"]`).click();
  await page.keyboard.press('Escape');
  await expectCounts(page, { multiSkill: 2 });
  await button(page, 'Tag items in a grid').click();
  await page.locator('[data-cell="0,1"]').click();
  await button(page, 'Discard the changes').click();
  await expectCounts(page, { multiSkill: 2 });
  await button(page, 'Remove the Q-matrix').click();
  await expectCounts(page, { multiSkill: 0 });
});

test('what is not answers is named for what it is, and a stray drop goes nowhere', async ({
  page,
}) => {
  await choose(page, file('marks.pdf', '%PDF-1.7\n\0'));
  await expect(page.getByRole('alert')).toContainText('it is a PDF');
  await choose(page, input('shuffled-times'));
  await button(page, 'Analyse these answers').click();
  await choose(page, input('params'));
  await expect(page.locator('.job output').first()).toContainText('from params.csv');

  const isRefused = await page
    .locator('header')
    .first()
    .evaluate((header) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['a'], 'a.csv'));
      return ['dragover', 'drop'].map(
        (kind) =>
          !header.dispatchEvent(
            new DragEvent(kind, { dataTransfer, bubbles: true, cancelable: true }),
          ),
      );
    });
  expect(isRefused).toEqual([true, true]);
});

test('while names are hidden, the preview and its questions show none', async ({ page }) => {
  await page.getByLabel('Hide student names', { exact: true }).check();
  await choose(
    page,
    csv(
      'class.csv',
      'Secret’s class / Name,Parent,Q1,Q2 / Secret A,Secret P,1,0 / Secret B,Secret Q,0,1 / Secret A,Secret P,1,0',
    ),
  );
  await expect(button(page, 'Different students')).toBeVisible();
  expect(await page.content()).not.toContain('Secret');
  await button(page, 'Different students').click();
  await control(page, 'Leave out a student').selectOption({ index: 1 });
  await expectCounts(page, { students: 2 });
  expect(await page.content()).not.toContain('Secret');
});

test('an earlier release’s project keeps its answers until they are corrected', async ({
  page,
}) => {
  const name = 'gradebook-summary-rows.csv';
  const source = { name, gzipBase64: gzipSync(readFileSync(exportPath(name))).toString('base64') };
  const project = {
    format: 'bkt-playground project',
    version: 1,
    file: source,
    options: { passMark: 70 },
    settings: {},
  };
  await choose(page, file('old.bkt.json', JSON.stringify(project)));
  await expect(page.locator('.job output').first()).toContainText('240 answers');
  await settled(page);
  const saved = await downloaded(page, /Save project/);
  await page.reload();
  await choose(page, file('new.bkt.json', saved));
  await expect(page.locator('.job output').first()).toContainText('240 answers');
  await button(page, 'How it was read').click();
  await expectCounts(page, { students: 30 });
  await type(page, 'Pass mark', '71');
  await expectCounts(page, { students: 26 });
});

test('the preview gives the known counts of real files @slow', async ({ page }) => {
  test.skip(!hasShared);
  const real = (path: string) => sharedPath(`data/${path}`);
  for (const { file: path, q, ...counts } of KNOWN_FILES) {
    await choose(page, (q ? [q, path] : [path]).map(real));
    await expectPreview(page, counts);
  }
  await choose(page, real('exports/kdd-cup-no-outcomes.txt'));
  await expect(page.getByRole('alert')).toContainText('"Correct First Attempt" is empty');
});

test('either row of a two-row header can be given another use', async ({ page }) => {
  const text = 'Name,Q1,Q1,Q2,Q2 / ,a,b,a,b / Ava,1,0,1,1 / Ben,0,1,0,1 / Cara,1,1,1,0';
  await choose(page, csv('parts.csv', text));
  await expectCounts(page, { students: 3, items: 4, skills: 1 });
  await expect(control(page, 'Use of line 1')).toHaveValue('header');
  await control(page, 'Use of line 2').selectOption('Skills');
  await expectCounts(page, { students: 3, items: 4, skills: 2 });
  await control(page, 'Use of line 2').selectOption('Header');
  await expectCounts(page, { students: 3, items: 4, skills: 1 });
  await control(page, 'Use of line 1').selectOption('Skills');
  await expectCounts(page, { students: 3, items: 4, skills: 2 });
  await expect(control(page, 'Use of line 2')).toHaveValue('header');
});
