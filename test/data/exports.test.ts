import { expect, test } from 'vitest';
import { toCsv } from '../../src/core/data/csv.ts';
import { countAnswers } from '../../src/core/data/dataset.ts';
import { corrected, parsePassMark, textFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { allRows } from '../../src/core/data/read/sheet/rows.ts';
import { openSheet } from '../../src/core/data/read/sheet/sheet.ts';
import { fileAt } from '../support/files.ts';
import { CAUSES, exportPath, EXPORTS } from './exports.ts';
import { ANSWERS, FRESH_FILES } from './fresh-files.ts';
import { trial } from './random/trial.ts';
import { answersOf } from './support.ts';

const readExport = async (name: string, options = {}) =>
  settled(await readData({ file: fileAt(exportPath(name)), options }));

test.each(EXPORTS.filter(({ right }) => right !== 'question'))(
  '$file gives its known counts, with no question',
  async ({ file, options, right, skillNames }) => {
    const { data } = await readExport(file, { passMark: options && parsePassMark(options[1]) });
    expect(countAnswers(data)).toMatchObject(right);
    expect(data.q.skills).toEqual(skillNames ?? data.q.skills);
  },
);

test.each(Object.entries(CAUSES))('%s stops, and names the cause', async (file, cause) => {
  await expect(readExport(file, { passMark: '70%' })).rejects.toThrow(cause);
});

test.each(['canvas-analysis', 'canvas-newquiz', 'blackboard-wide', 'google-forms-truefalse'])(
  'the items of %s take their questions’ names',
  async (name) => {
    expect((await readExport(`${name}.csv`)).itemNames[0]).toMatch(/Name the shape$/);
  },
);

test.each([
  ['blackboard-long.csv', 'test'],
  ['brightspace-attempts.csv', 'test'],
  ['google-forms-truefalse.csv', 'test'],
  ['kahoot.xlsx', 'test'],
  ['gradescope-course.csv', 'practice'],
  ['riiid.csv', 'practice'],
])('%s is %s', async (name, kind) => {
  expect((await readExport(name)).kind).toBe(kind);
});

test.each([
  [4, 'test'],
  [10, 'practice'],
])('an untimed log of %i distinct problems to a skill is %s', async (problems, kind) => {
  const rows = Array.from({ length: 8 * 2 * problems }, (_, i) => {
    const problem = i % (2 * problems);
    return `s${Math.floor(i / (2 * problems))},p${problem},${problem % 2 ? 'area' : 'ratio'},${+(i % 3 > 0)}`;
  });
  const file = textFile('log.csv', ['student,item,skill,correct', ...rows].join('\n'));
  expect(settled(await readData({ file })).kind).toBe(kind);
});

test('a time column is found by its cells, under any heading', async () => {
  const { bytes } = fileAt(exportPath('junyi-2015.csv'));
  const renamed = textFile('x', new TextDecoder().decode(bytes).replace('time_done', 'kiedy'));
  const reading = settled(await readData({ file: renamed }));
  expect(reading.mapping.order).toEqual(['kiedy']);
  expect(answersOf(reading.data)).toEqual(answersOf((await readExport('junyi-2015.csv')).data));
});

test.each(FRESH_FILES)('$name', async ({ text, options = {}, skills = 1, answer }) => {
  const file = textFile('class.csv', text);
  const first = await readData({ file, options });
  const chosen = first.question?.answers?.find(({ label }) => label === answer);
  expect(chosen?.label).toBe(answer);
  const { data } = settled(
    await readData({ file, options: corrected(options, chosen?.change ?? {}) }),
  );
  expect(data.students.map((name) => answersOf(data)[name])).toEqual(ANSWERS);
  expect([data.q.items.length, data.q.skills.length]).toEqual([6, skills]);
});

test('random classes are read rightly, at once or after a question', async () => {
  for (let seed = 1; seed <= 90; seed++) {
    expect((await trial(seed)).outcome, `seed ${seed}`).toMatch(/right|answered/);
  }
});

/** The same sample with every heading in an unknown language. */
async function ciphered(name: string) {
  const { rows } = await openSheet(fileAt(exportPath(name)));
  const [header, ...body] = allRows(rows).map(({ cells }) => cells);
  const shifted = (text: string) =>
    text.replace(/[a-y]/gi, (letter) => String.fromCharCode(letter.charCodeAt(0) + 1));
  return textFile(name, toCsv([header.map(shifted), ...body]));
}

test.each(EXPORTS.filter(({ right }) => right !== 'question'))(
  '$file, with unknown headings, is read rightly or raises a question that is not about its scores',
  async ({ file, options, right }) => {
    const passMark = options && parsePassMark(options[1]);
    const { question, data } = await readData({
      file: await ciphered(file),
      options: { passMark },
    });
    expect(question?.option).not.toBe('passMark');
    expect(data ? countAnswers(data) : right).toMatchObject(right);
  },
);
