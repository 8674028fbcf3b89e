import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { delimitedRows } from '../../src/core/data/read/sheet/delimited.ts';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { shortened } from '../../src/core/text/wording.ts';
import { createRandom, randomIndex } from '../../src/core/math/random.ts';
import { answersOf, attempt, read, skillsOf } from './support.ts';

test('rows and lines are the same wherever a chunk ends, even inside quotes or a long row', () => {
  const random = createRandom(1);
  const cells = ['a', 'bb', '"x,y"', '"two\nlines"', '"say ""hi"""', '"spaced" ', '""""'];
  const row = (width) => Array.from({ length: width }, () => cells[randomIndex(random, 7)]).join();
  const rows = Array.from({ length: 20_000 }, (_, i) => row(i % 5000 === 4000 ? 20_000 : 3));
  const text = `${rows.join('\n')}\n`;
  const [found, lines] = [[], []];
  delimitedRows(
    text,
    'it',
  )((own, line) => {
    found.push(own);
    lines.push(line);
  });
  expect(JSON.stringify(found)).toBe(
    JSON.stringify(Papa.parse(text, { delimiter: ',', skipEmptyLines: true }).data),
  );
  expect(lines.at(-1)).toBe(rows.slice(0, -1).join('\n').split('\n').length + 1);
});

test('a quotation mark after a comma and a space opens a cell', async () => {
  const { data } = await read('student, skill, correct / "a", "k, m", 1 / b, "k", 0');
  expect([answersOf(data), data.q.skills]).toEqual([{ a: '1', b: '0' }, ['k', 'k, m']]);
});

test('full-width digits, words and brackets are read as the plain ones', async () => {
  const { data } = await read(
    'Anon Student Id,Step Name,First Attempt,KC （M） / a,x,ｃｏｒｒｅｃｔ,k / a,x,０,k',
  );
  expect([answersOf(data), skillsOf(data)]).toEqual([{ a: '10' }, { x: 'k' }]);
});

test.each(['AREA', 'area.', 'ａｒｅａ', 'are a'])(
  '%s beside "area" is pointed out',
  async (twin) => {
    const { data, notices } = await read(`student,skill,correct / a,area,1 / a,${twin},0`);
    expect([data.q.skills.length, notices.join()]).toEqual([2, expect.stringContaining('nearly')]);
  },
);

test('a column that is there twice counts once, unless its outcomes disagree', async () => {
  const header = 'student,student,skill,correct,correct';
  expect(answersOf((await read(`${header} / a,a,k,1,1 / b,b,k,0,0`)).data)).toEqual({
    a: '1',
    b: '0',
  });
  await expect(read(`${header} / a,a,k,1,1 / b,b,k,0,1`)).rejects.toThrow('they disagree');
  expect(answersOf((await read('name,Q,Q / Ann,1,1 / Bo,0,0')).data)).toEqual({
    Ann: '11',
    Bo: '00',
  });
});

test('right values that never occur are asked about, and do not make every answer wrong', async () => {
  const result = await attempt('student,skill,correct / a,k,1 / a,k,0', { rightValues: ['yes'] });
  expect(result.question).toMatchObject({ option: 'rightValues', values: ['1', '0'] });
});

test('a row of totals under a Q-matrix is passed over', async () => {
  const q = 'item,k,m / x,1,0 / y,1,1 / Total,2,1';
  const { data } = await read('student,item,correct / a,x,1 / a,y,0', {}, q);
  expect(skillsOf(data)).toEqual({ x: 'k', y: 'k~~m' });
});

test.each([
  ['[{"student": "a"}]', 'is JSON'],
  ['<html><table>', 'is HTML'],
  ['a,b\0c', 'is not text'],
  ['%PDF-1.7', 'is a PDF'],
  ['a,b / 1,\0\0', 'damaged at line 2'],
  ['skill,param,class,value / k,prior,default,0.4', 'holds a model’s parameters'],
])('%j is refused as what it is', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('a replacement character is kept in sound UTF-8, and refused where letters were lost', async () => {
  const bytes = Buffer.from('\uFEFFstudent,correct\nZo\uFFFD,1\n');
  const { data } = settled(await readData({ file: { name: 'x', bytes } }));
  expect(data.students).toEqual(['Zo\uFFFD']);
  const mixed = Buffer.concat([bytes, Buffer.from('Zoë,0\n', 'latin1')]);
  await expect(readData({ file: { name: 'x', bytes: mixed } })).rejects.toThrow('cannot be read');
  await expect(read('a,b', { encoding: 'klingon' })).rejects.toThrow('no encoding "klingon"');
});

test('a workbook is refused by its unpacked size, and a table by its columns', async () => {
  const bytes = Buffer.from(zipSync({ 'xl/workbook.xml': strToU8('<a/>') }, { level: 0 }));
  bytes.writeUInt32LE(500e6, bytes.indexOf('PK\x01\x02') + 24); // the size in the archive's index
  await expect(readData({ file: { name: 'x', bytes } })).rejects.toThrow('500 MB once unpacked');
  const file = textFile('wide.csv', `${'1,'.repeat(20_000)}1\n`.repeat(2));
  await expect(readData({ file })).rejects.toThrow('20,001 columns');
});

test('a workbook with one value in its far corner is refused before it is laid out', async () => {
  const sheet = strToU8('<sheetData><row><c r="XFD1048576"><v>1</v></c></row></sheetData>');
  const bytes = zipSync({ 'xl/worksheets/sheet1.xml': sheet });
  await expect(readData({ file: { name: 'x', bytes } })).rejects.toThrow('17,179,869,184 cells');
});

test('a name is never shortened through the middle of an emoji', () => {
  expect(shortened('ab😀cd', 4)).toBe('ab…');
});

test.each([
  ['王伟', '1,1,1', '1,0,1 0,1,1 1,1,0 0,0,1 1,0,0'],
  ['Sukarno', '1,1,1', '1,0,1 0,1,1 1,1,0 0,0,1 1,0,0'],
  ['Sukarno', '10,5,8', '9,5,7 4,2,6 7,3,3 6,4,5 2,1,4'],
])('%s, first and with the full %s, is never left out unasked', async (name, full, others) => {
  const pupils = ['Bob Ray', 'Ann Lee', 'Carl Fox', 'Dana Poe', 'Eve Kim'];
  const rest = others.split(' ').map((scores, n) => `${pupils[n]},${scores}\n`);
  const sheet = (label: string) => `Name,Q1,Q2,Q3\n${label},${full}\n${rest.join('')}`;
  const options = { passMark: full === '1,1,1' ? undefined : 4 };
  const { question } = await attempt(sheet(name), options);
  expect(question.message).toContain(`Is line 2, "${name}", a student?`);
  const { data } = await read(sheet(name), { ...options, ...question.answers[0].change });
  expect(data.students).toContain(name);
  for (const label of full === '1,1,1' ? ['Max points'] : ['Max points', 'Total marks'])
    expect((await read(sheet(label), options)).data.students).toHaveLength(5);
});
