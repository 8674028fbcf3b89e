import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { checkFileSize, LIMITS } from '../../src/core/data/read/sheet/limits.ts';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';

import { answersOf, attempt, read, skillsOf } from './support.ts';

const reasons = ({ skipped }) => skipped.map(({ reason, lines }) => `${reason}: ${lines.join()}`);

describe('layouts', () => {
  test.each([
    [
      'kdd-cup',
      'Row\tAnon Student Id\tProblem Name\tStep Name\tCorrect First Attempt\tKC(Default) / 2\ta\tp\t"x\t1\tk / 1\ta\tp\ty" z\t0\tk',
      { a: '01' },
    ],
    [
      'datashop-steps',
      'Anon Student Id,Step Name,First Attempt,KC (M) / a,x,hint,k / a,y,correct,k',
      { a: '01' },
    ],
    [
      'datashop-transactions',
      'Anon Student Id,Attempt At Step,Outcome,KC (M) / a,1,HINT,k / a,2,CORRECT,k / a,,,k',
      { a: '0' },
    ],
    ['pybkt', 'order_id,user_id,skill_name,correct / 1,a,k,0 / 1,a,m,0 / 2,a,k,-1', { a: '00' }],
    ['hmm-scalable', '2\t7\t1\tk~m / 1\t7\t2\tk / 1\t7\t3\t.', { 7: '01' }],
    ['three-line', 'Title / 1 / 4 / 1 / 2 / 4,5 / 0,1', { 1: '1', 2: '01' }],
    [
      'moodle',
      'Nachname,Vorname,E-Mail-Adresse,Begonnen am,Bewertung/3,F 1 /2.00,F 2 /1.00 / B,A,a@x,3. März 2021 10:00,3,2,1 / B,A,a@x,12. Februar 2021 09:00,0,0,- / Gesamt,,,,1.5,1,1',
      { 'a@x': '011' },
    ],
    ['students', '0 1 1 /  1  0 0', { 1: '011', 2: '100' }],
    ['students', '"A" "B" / "a" 0 1 / "b" 1 NA', { a: '01', b: '1' }],
    ['students', ',0,1,2 / 0,1,1,0 / 1,0,0,1 / 2,1,1,1', { 0: '110', 1: '001', 2: '111' }],
    ['students', 'A,B, / 1,0,7 / 0,0,9', { 7: '10', 9: '00' }],
    ['students', 'name,1,2,3 / Ann,1,0,1 / Bo,0,0,1', { Ann: '101', Bo: '001' }],
    [
      'students',
      'First name,Last name,Gender,Q1,Q2,Total / A,B,1,1,0,1 / A,C,0,1,1,2 / Average,,,1,0.5,1.5',
      { 'A B': '10', 'A C': '11' },
    ],
    [
      'students',
      'Student,ID,Section,Quiz (11),Test (12),Current Score / Points Possible,,,5,10, / Ann,4,s,5,0,33 / Bo,5,s,EX,10,100',
      { Ann: '10', Bo: '1' },
    ],
    ['students', 'Pupil,Q1 (2 pts),Q2 (3 pts) / Ann,2,0 / Bo,2,3', { Ann: '10', Bo: '11' }],
    [
      'answers',
      'Exported:,today / # note / Learner,Topic,Result / a,k,right / a,k,Wrong',
      { a: '10' },
    ],
    ['answers', 'user\tskill\tscore / a\tk\t100 / a\tk\t0', { a: '10' }],
    ['answers', 'user,question,points,max points / a,x,2,2 / a,y,0,5 / a,y,5,5', { a: '101' }],
  ])('%s: %s', async (layout, text, answers) => {
    const reading = await read(text);
    expect([reading.layout, answersOf(reading.data)]).toEqual([layout, answers]);
  });

  test('columns that share a name pool their skills, and another skill model can be chosen', async () => {
    const text =
      'Anon Student Id,Step Name,First Attempt,KC (A),KC (Default),KC (Default) / a,x,correct,z,k,m';
    expect(skillsOf((await read(text)).data)).toEqual({ x: 'k~~m' });
    expect(skillsOf((await read(text, { skillModel: 'a' })).data)).toEqual({ x: 'z' });
    await expect(read(text, { skillModel: 'B' })).rejects.toThrow('"A", "Default"');
  });

  test("ASSISTments' collapsed and unnamed skills are read from their numbers", async () => {
    const { data } = await read(
      'order_id,user_id,problem_id,correct,skill_id,skill_name / 1,a,x,1,1_2,Area / 2,a,y,1,1,Area / 3,a,z,0,2,Ratio / 4,a,w,0,9,',
    );
    expect(skillsOf(data)).toEqual({ x: 'Area~~Ratio', y: 'Area', z: 'Ratio', w: '9' });
  });

  test('an item name with two sets of skills becomes two items, with a notice', async () => {
    const { data, notices } = await read(
      'student,item,skill,correct / a,x,k,1 / a,x,m~~k,0 / a,x,k~~m,0',
    );
    expect(skillsOf(data)).toEqual({ 'x [k]': 'k', 'x [k~~m]': 'k~~m' });
    expect(notices.join()).toContain('more than one set of skills ("x")');
  });

  test('unknown headings are asked about, and the answer is used', async () => {
    const text = 'wer,was,gut / a,k,jo / a,k,nö / a,k,jo';
    expect((await attempt(text)).question).toMatchObject({ option: 'columns', role: 'correct' });
    const columns = { student: ['wer'], skill: ['WAS'], correct: ['gut'] };
    expect((await attempt(text, { columns })).question).toMatchObject({
      option: 'rightValues',
      values: ['jo', 'nö'],
    });
    expect(answersOf((await read(text, { columns, rightValues: ['Jo'] })).data)).toEqual({
      a: '101',
    });
  });

  test('a likely skill separator is pointed out, and used only when it is set', async () => {
    const text = 'student,skill,correct / a,k,1 / a,m,1 / a,k|m,0';
    expect((await read(text)).notices.join()).toContain('skill separator');
    expect((await read(text, { skillSeparator: '|' })).data.q.skills).toEqual(['k', 'm']);
  });

  test('a workbook gives its largest sheet, with its dates and booleans', async () => {
    const day = (d: number) => ({ value: new Date(Date.UTC(2026, 0, d)), format: 'dd/mm/yyyy' });
    const data = [
      ['student', 'skill', 'correct', 'date'],
      [],
      ['007', 'k', true, day(9)],
      ['007', 'k', 0, day(2)],
      ['007', null, 1, day(3)],
    ];
    const buffer = await writeWorkbook([
      { sheet: 'Notes', data: [['Hello']] },
      { sheet: 'Log', data },
    ]).toBuffer();
    const file = { name: 'log.xlsx', bytes: buffer };
    const reading = settled(await readData({ file }));
    expect([reading.sheet, answersOf(reading.data), reasons(reading)]).toEqual([
      'Log',
      { '007': '01' },
      ['no skill: 5'],
    ]);
    await expect(readData({ file, options: { sheet: 'x' } })).rejects.toThrow('"Notes", "Log"');
  });
});

describe('skipped rows and scores', () => {
  test('every skipped row is listed under its reason, by its line in the file', async () => {
    const good = 'a,k,1 / '.repeat(10);
    const reading = await read(
      `student,skill,correct / a,"two / lines",1 /  / ,k,1 / a,,1 / a,k,NA / student,skill,correct / a,k,m,1 / a,k,ill / ${good}`,
    );
    expect(reasons(reading).toSorted()).toEqual([
      'more cells than the header has: 9',
      'no answer: 7',
      'no skill: 6',
      'no student: 5',
      'repeated header: 8',
      'unreadable outcome "ill": 10',
    ]);
  });

  test.each([
    ['1', '2'],
    ['0', '0.5'],
    ['0', '1', '2'],
    ['0', '80%'],
    ['0', '1', '-1'],
    ['correct', 'partial'],
  ])('scores such as %s and %s need a pass mark', async (...scores) => {
    const result = await attempt(
      `student,skill,score / ${scores.map((s) => `a,k,${s}`).join(' / ')}`,
    );
    expect(result.question).toMatchObject({ option: 'passMark', column: 'score' });
  });

  test('where full marks are stated, the pass mark is a share of them', async () => {
    const text = 'Email address,Q. 1 /4.00,Q. 2 /1.00 / a,2,0.4';
    expect((await attempt(text)).question).toMatchObject({ column: 'Q. 1', highest: 1 });
    expect(answersOf((await read(text, { passMark: 0.5 })).data)).toEqual({ a: '10' });
  });

  test('a question without stated marks is not rounded because others have them', async () => {
    const result = await attempt('Pupil,Q1 (2 pts),Q2 / Ann,2,3 / Bo,0,5');
    expect(result.question).toMatchObject({ option: 'passMark', column: 'Q2' });
  });

  test('a question that only late students answer is kept', async () => {
    const rows = Array.from({ length: 1200 }, (_, n) => `s${n},1,0,${n < 1100 ? '' : 1}`);
    expect((await read(`student,A,B,C / ${rows.join(' / ')}`)).data.correct).toHaveLength(2500);
  });

  test('gradebook columns that are left out are named', async () => {
    const { data, notices } = await read('name,Pyramid,Q2,Total / Ann,1,0,1 / Bo,1,1,2');
    expect([data.q.items, notices[0]]).toEqual([
      ['Pyramid', 'Q2'],
      expect.stringContaining('"Total"'),
    ]);
  });

  test.each(['utf8', 'latin1'])(
    'one accent far into a %s file is read rightly',
    async (encoding) => {
      const text = `student,skill,correct\n${'Ann,the area of the triangle,1\n'.repeat(10_000)}Zoë,k,1`;
      const file = { name: 'late.csv', bytes: Buffer.from(text, encoding) };
      expect(settled(await readData({ file })).data.students).toEqual(['Ann', 'Zoë']);
    },
  );

  test('bytes that are not in the encoding are refused, so that names cannot merge', async () => {
    const file = { name: 'x.csv', bytes: Buffer.from('student,correct\né,1\nè,0', 'latin1') };
    await expect(readData({ file, options: { encoding: 'utf-8' } })).rejects.toThrow('as utf-8');
  });

  test('a quotation mark that would swallow rows is refused by its line', async () => {
    await expect(read('student,skill,correct / a,k,1 / a,"k,1 / a,k,0')).rejects.toThrow('Line 3');
  });

  test('input past a limit is refused with that limit', async () => {
    expect(() => checkFileSize('big.csv', 500e6)).toThrow(`limit is ${LIMITS.megabytes} MB`);
    const file = textFile('long.csv', '1\n'.repeat(LIMITS.rows + 2));
    await expect(readData({ file })).rejects.toThrow('limit is 5,000,000');
  });
});

describe('ordering', () => {
  const timed = (heading: string, times: string[]) =>
    `student\tskill\tcorrect\t${heading} / ${times.map((time, i) => `a\tk\t${i ? 0 : 1}\t${time}`).join(' / ')}`;

  test.each([
    ['10', '9'],
    ['1,221,878', '999'],
    ['13/01/2026', '02/01/2026'],
    ['1/13/26 9:00', '1/2/26 9:00'],
    ['02.01.2026 10:00', '02.01.2026 9:59:59'],
    ['1/2/2026 1:00 PM', '1/2/2026 12:30 PM'],
    ['1/2/2026 1:00 AM', '1/2/2026 12:30 AM'],
    ['2026-01-02T09:00:00-02:00', '2026-01-02T10:00:00Z'],
    ['Friday, 2 April 2021, 1:03 PM', 'Monday, 1 March 2021, 3:35 AM'],
    ['Apr 2, 2021', 'Mar 10, 2021'],
    ['02-Apr-21', '10-Mar-21'],
    ['Fri Apr 02 10:00:00 UTC 2021', 'Wed Mar 10 11:00:00 UTC 2021'],
    ['10:05', '9:55'],
    ['week 10', 'week 9'],
  ])('%s comes after %s', async (...times) => {
    expect(answersOf((await read(timed('timestamp', times))).data).a).toBe('01');
  });

  test('the order of day and month is asked for only when it changes the result', async () => {
    const text = timed('date', ['01/02/2026', '02/01/2026']);
    await expect(read(text)).rejects.toThrow(/"date".*line 2.*--date-order/);
    expect(answersOf((await read(text, { dateOrder: 'dmy' })).data).a).toBe('01');
    expect(answersOf((await read(text, { dateOrder: 'mdy' })).data).a).toBe('10');
    expect(answersOf((await read(timed('date', ['03/02/2026', '01/02/2026']))).data).a).toBe('01');
  });

  test('a date and a time in two columns are used together', async () => {
    const text = timed('time\tdate', [
      '08:00\t2026-01-02',
      '09:00\t2026-01-01',
      '07:00\t2026-01-02',
    ]);
    expect(answersOf((await read(text)).data).a).toBe('001');
  });

  test('an answer without a time stays behind the one before it', async () => {
    const { data, notices } = await read(timed('order', ['5', '', '3']));
    expect([answersOf(data).a, notices.join()]).toEqual([
      '010',
      expect.stringContaining('1 answer without'),
    ]);
  });

  test('seconds spent and unreadable times never order the answers unasked', async () => {
    await expect(read(timed('time', ['12.5', '3.1']))).rejects.toThrow('how long');
    await expect(read(timed('date', ['2026-01-02', 'later']))).rejects.toThrow('"later" on line 3');
    expect(
      answersOf((await read(timed('time', ['12.5', '3.1']), { columns: { order: [] } })).data).a,
    ).toBe('10');
  });

  test("a counter within each skill leaves the file's interleaving alone", async () => {
    const { data } = await read('student,skill,opportunity,correct / a,k,1,0 / a,k,2,1 / a,m,1,0');
    expect(answersOf(data).a).toBe('010');
  });
});

test('curly quotes and the euro sign survive in a file saved as Windows-1252', async () => {
  const bytes = Buffer.from('student,skill,correct\nO\x92Neil,Prices in \x80,1\n', 'latin1');
  const { data } = settled(await readData({ file: { name: 'class.csv', bytes } }));
  expect([data.students, data.q.skills]).toEqual([['O’Neil'], ['Prices in €']]);
});

test.each(['plain name', '"two\nlines, ""quoted"" too"'])(
  'a file of several megabytes loses no row and no line number: %j',
  async (cell) => {
    const rows = Array.from({ length: 120_000 }, (_, i) => `s${i % 97},${cell},${i % 2}\n`);
    const { data, skipped } = await read(`student,skill,correct\n${rows.join('')}s1,area,\n`);
    expect([data.correct.length, data.students.length, data.q.skills.length]).toEqual([
      120_000, 97, 1,
    ]);
    expect(skipped[0].lines).toEqual([2 + 120_000 * cell.split('\n').length]);
  },
);
