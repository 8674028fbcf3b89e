import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readOptionsOf, withReadOptions } from '../../src/cli/read-options.ts';
import { countAnswers } from '../../src/core/data/dataset.ts';
import { contentsOf } from '../../src/core/data/read/contents.ts';
import { argumentsFor } from '../../src/core/data/read/options/flags.ts';
import { readOptionsSchema } from '../../src/core/data/read/options/schema.ts';
import { corrected } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { fileAt } from '../support/files.ts';
import { exportPath } from './exports.ts';
import { answersOf, attempt, csv, input, read, skillsOf } from './support.ts';

const parsed = (words: string[]) =>
  readOptionsOf(withReadOptions(new Command()).parse(words, { from: 'user' }).opts());
const answers = async (text: string, options?) =>
  Object.values(answersOf((await read(text, options)).data)).join(' ');

test('every correction has a command-line option that gives it back', () => {
  const options = {
    layout: 'students',
    sheet: 'a b',
    encoding: 'koi8-r',
    skillModel: 'M',
    skillSeparator: ';',
    passMark: '62.5%',
    confirmPassMark: true,
    rightValues: ['a', 'b'],
    unanswered: ['-1'],
    blanks: 'wrong',
    repeats: 'same',
    dateOrder: 'dmy',
    fullMarks: { '*': 10, 'x=1': 2.5 },
    addQuestions: ['A'],
    skipColumns: ['B', 'C'],
    skipStudents: ['D'],
    skipSkills: ['E'],
    columns: { student: ['F', 'G'], outOf: ['H'], key: ['I'], questions: ['J'], order: [] },
    rows: { header: [], student: [2], fullMarks: [3], skill: [4], key: [5], skip: [6, 7] },
  };
  expect(Object.keys(options).toSorted()).toEqual(Object.keys(readOptionsSchema.shape).toSorted());
  expect(parsed(argumentsFor(options))).toEqual(options);
});

describe('pass marks', () => {
  const STATED = 'Name,Q1 (10 pts),Q2 (20 pts) / Ann,7,13 / Bo,6,14';

  test.each([
    ['70%', '10 01'],
    [0.7, '10 01'],
    [7, '11 01'],
  ])('%s, where the file states its full marks', async (passMark, expected) => {
    expect(await answers(STATED, { passMark })).toBe(expected);
  });

  test.each(['7,13 / Bo,6,14', '7/10,13/20 / Bo,6/10,14/20', '70%,65% / Bo,60%,70%'])(
    'marks written as %s give one result',
    async (cells) => {
      expect(
        await answers(`Name,Q1 (10 pts),Q2 (20 pts) / Ann,${cells}`, { passMark: '70%' }),
      ).toBe('10 01');
    },
  );

  test.each([
    [STATED, 15, 'nobody could reach it on "Q1"'],
    [STATED, '10%', 'makes every answer right'],
    [STATED, '90%', 'makes every answer wrong'],
    ['Name,Q1,Q2 / Ann,7,9 / Bo,6,8', 70, 'makes every answer wrong'],
  ])('%s with %s is questioned, and can be kept', async (text, passMark, doubt) => {
    const { question } = await attempt(text, { passMark });
    expect(question.message).toContain(doubt);
    expect(
      (await attempt(text, corrected({ passMark }, question.answers[0].change))).question,
    ).toBeUndefined();
  });

  test('a share needs full marks, which are given for one question or for all', async () => {
    const text = 'Name,Q1,Q2,Q3 (5 pts) / Ann,7,13,4 / Bo,6,14,3';
    for (const passMark of ['70%', 0.7]) {
      expect((await attempt(text, { passMark })).question).toMatchObject({ columns: ['Q1', 'Q2'] });
    }
    expect(await answers(text, { passMark: '70%', fullMarks: { '*': 10, Q2: 20 } })).toBe(
      '101 010',
    );
    await expect(read(text, { fullMarks: { Q9: 1 } })).rejects.toThrow('no question "Q9"');
  });

  test('the advice for questions of different sizes leads to the right reading', async () => {
    const text = new TextDecoder()
      .decode(fileAt(exportPath('gradebook-marks-row.csv')).bytes)
      .replace(/Max,.*\r?\n/, '');
    await expect(read(text)).rejects.toThrow('as in --pass-mark 70%');
    await expect(read(text, { passMark: 70 })).rejects.toThrow('as in --pass-mark 70%');
    await expect(read(text, { passMark: '70%' })).rejects.toThrow("--full-marks 'Quiz 1=N'");
    const given = [10, 10, 20, 20, 50, 50, 100, 10].flatMap((marks, j) => [
      '--full-marks',
      `Quiz ${j + 1}=${marks}`,
    ]);
    const { data } = await read(text, parsed(['--pass-mark', '70%', ...given]));
    expect(countAnswers(data)).toMatchObject({ responses: 208, correct: 163 });
  });
});

const CLASS = 'Name,Q1,Q2,Q3 / Ann,1,0,1 / Bo,0,0,1 / Cy,1,1,0';
const withColumn = (heading: string) =>
  `Name,Q1,Q2,Q3,${heading} / Ann,1,0,1,0 / Bo,0,0,1,1 / Cy,1,1,0,1`;

test.each([
  [withColumn('Zork'), '"Zork"', ['1010 0011 1101', '101 001 110']],
  [`${CLASS} / Bo,0,0,1`, 'lines 3 and 5', ['101 001 110 001', '101 001001 110', '101 001 110']],
  [
    'Name,Q1,Q2 / s1,1,0 / s2,0,0 / s3,0,1 / s4,1,0 / guest,1,1',
    'line 6, "guest"',
    ['10 00 01 10 11', '10 00 01 10', '10 00 01 10'],
  ],
  ['Name,Q1,Q2 / Ann,1, / Bo,,1 / Cy,-,1', 'line 2', ['10 01 01', '1 1 1']],
  ['Name,Q1,Q2 / Ann,1,ill / Bo,0,1 / Cy,ill,0', '"ill"', ['1 01 0']],
  ['student,skill,correct / a,k,1 / a,k,-1 / a,k,0', '"-1" on line 3', ['10']],
  [`${CLASS} / Name,Q4,Q5,Q6 / Ann,1,1,1 / Bo,0,1,1`, 'Line 5', ['101 001 110']],
  ['Name,Q1,Q2,Name,Q1,Q2 / Ann,1,0,Ed,1,1 / Bo,0,1,Fy,0,0', 'Column 4', ['10 01']],
  [
    'name,class,item,correct / a,X,q,1 / b,X,q,1 / c,X,q,0 / d,Y,q,1 / a,Y,q,0',
    '"a"',
    ['1 1 0 1 0', '10 1 0 1'],
  ],
])(
  '%s raises a question about %s, whose advice works as typed',
  async (text, subject, readings) => {
    const { question } = await attempt(text);
    expect(question.message).toContain(subject);
    const message = await read(text).catch((error) => error.message);
    const advice = [...message.matchAll(/: (--.*?)\.(?= [A-Z]|$)/g)].map(([, words]) =>
      words.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", '')),
    );
    expect(advice).toHaveLength(question.answers.length);
    for (const [k, expected] of readings.entries())
      expect(await answers(text, parsed(advice[k]))).toBe(expected);
  },
);

test.each([
  ['Name,Topic,T1,T2 / Ann,k,1,0 / Ann,m,0,0 / Bo,k,1,1 / Bo,m,1,0', {}, '1000 1110'],
  ['Name,Week,Q1,Q2 / Ann,2,1,1 / Ann,1,0,0 / Bo,1,0,1 / Bo,2,1,1', {}, '0011 0111'],
  ['Name,Q1,Q2 / Total,10,20 / Ann,8,9 / Bo,5,14', { passMark: '70%' }, '10 01'],
  ['Name,Mean,Median,Time / Ann,1,0,1 / Bo,0,0,1 / Cy,1,1,0', {}, '101 001 110'],
  ['Name,Q1,Q2,Q3 / Ann Li,1,0,1 / Bo Ng,0,1,1 / Cy Wu,1,1,0 / Di,0,0,1', {}, '101 011 110 001'],
  [
    'Name,Q1,Q2,Q3 / Ann,80,T,70 / Bo,60,75,5 / Cy,90,0,55 / Di,70,70,65',
    { passMark: 70 },
    '11 010 100 110',
  ],
])('%s needs no question', async (text, options, expected) => {
  expect(await answers(text, options)).toBe(expected);
});

test('a row of the best scores is not taken for the full marks', async () => {
  const text = 'Name,Q1,Q2 / Ann Li,8,9 / Bo Ng,5,14 / Cy Wu,9,19 / Max,9,19 / Lowest,5,9';
  expect((await attempt(text, { passMark: '70%' })).question.option).toBe('fullMarks');
});

test('rows, columns, students and skills are left out on request, and counted', async () => {
  const text = 'Name,Q1,Q2,Q3 / Topic,k,m,k~~m / Ann,1,0,1 / Bo,0,0,1 / Cy,1,1,0';
  const reading = await read(text, {
    rows: { skip: [3] },
    skipStudents: ['Bo'],
    skipSkills: ['m'],
  });
  expect([answersOf(reading.data), skillsOf(reading.data)]).toEqual([
    { Cy: '10' },
    { Q1: 'k', Q3: 'k' },
  ]);
  expect(reading.skipped.map(({ reason, rows }) => `${reason}: ${rows}`)).toEqual(
    expect.arrayContaining([
      'left out by you: 1',
      'student left out by you (cells): 3',
      'skill left out by you (cells): 1',
    ]),
  );
  expect(await answers(CLASS, { skipColumns: ['q2'] })).toBe('11 01 10');
  expect(
    skillsOf((await read(CLASS, { skipSkills: ['m'] }, 'item,skill / Q1,k / Q2,m / Q3,k~~m')).data),
  ).toEqual({ Q1: 'k', Q3: 'k' });
  await expect(read(text, { skipStudents: ['Di'] })).rejects.toThrow('no student "Di"');
  await expect(read(text, { skipSkills: ['z'] })).rejects.toThrow('no skill "z"');
});

test('a time column that is passed over, and rows that repeat an answer, are pointed out', async () => {
  const text =
    'student,item,correct,when / a,x,1,2026-01-05 10:00 / a,y,0,2026-01-04 10:00 / a,x,1,2026-01-05 10:00';
  expect((await read(text, { columns: { order: [] } })).notices.join()).toContain(
    '"when" holds times',
  );
  expect((await read(text)).notices.join()).toContain('line 4 repeats line 2');
  expect([await answers(text), await answers(text, { repeats: 'same' })]).toEqual(['011', '01']);
});

test('a student with far more answers than the rest is warned of', async () => {
  expect(settled(await readData({ file: input('one-long-student') })).warnings.join()).toMatch(
    /One student, .* has \d+%/,
  );
  expect(settled(await readData({ file: input('one-quiz') })).warnings).toEqual([]);
});

test('pyBKT’s scaffolding rows are dropped, and what differs about −1 is said', async () => {
  const { data, skipped, notices } = await read(
    'user_id,skill_name,correct,original / a,k,1,1 / a,k,0,0 / a,k,-1,1',
  );
  expect([answersOf(data), skipped.map(({ reason }) => reason)]).toEqual([
    { a: '1' },
    ['scaffolding', 'no answer'],
  ]);
  expect(notices.join()).toContain('pyBKT lets a student learn');
});

describe('Q-matrices', () => {
  const LOG = 'student,item,skill,correct / s,q1,a,1 / s,q2,b,0 / s,q3,a,1';

  test.each(['item,a,b / q1,1,0 / q2,1,1', 'skill,q1,q2 / a,1,1 / b,0,1'])(
    '%s, which lacks an item, keeps its skills beside a skill column',
    async (q) => {
      expect(skillsOf((await read(LOG, {}, q)).data)).toEqual({ q1: 'a', q2: 'a~~b' });
    },
  );

  test('a bad one is blamed itself, and the answers are still shown', async () => {
    const { question, preview } = await attempt(LOG, {}, 'item,a,b / q1,1,0 / q2,1,2 / q3,0,1');
    expect([question.option, preview.length]).toEqual(['qMatrix', 4]);
  });

  test.each([
    ['qMatrix', 'Question,Topic / Q1,k / Q2,k / Q3,m'],
    ['qMatrix', 'skill,Q1,Q2,Q3 / k,1,1,0 / m,0,0,1'],
    ['answers', 'Name,Q1,Q2,Q3 / Di,1,1,0 / Ed,0,0,1'],
    ['answers', 'student,item,skill,correct / a,Q1,k,1 / a,Q2,k,0 / a,Q3,m,1'],
    ['parameters', 'skill,param,class,value / k,prior,default,0.4'],
  ])('a file that is dropped after a class holds %s: %s', async (contents, text) => {
    expect(await contentsOf({ file: csv(text), beside: { file: csv(CLASS) } })).toBe(contents);
  });
});

test('a workbook shows its numbers as Excel does, and one that is cut off says so', async () => {
  const rows = [1.1, 1.2].map((value) => [
    { value: 7, format: '000' },
    { value, format: '0.00' },
    { value: value - 0.5, format: '0%' },
  ]);
  const bytes = await writeWorkbook([['student', 'skill', 'correct'], ...rows]).toBuffer();
  const { data } = settled(
    await readData({ file: { name: 'x', bytes }, options: { passMark: '70%' } }),
  );
  expect([answersOf(data), data.q.skills]).toEqual([{ '007': '01' }, ['1.10', '1.20']]);
  await expect(readData({ file: { name: 'x', bytes: bytes.subarray(0, 900) } })).rejects.toThrow(
    'damaged or cut off',
  );
});
