import { describe, expect, test } from 'vitest';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { predictionPieces } from '../../src/core/files/predictions-csv.ts';

// Encoded by iconv-lite, as Windows-1252, -1250, -1253 and -1256, KOI8-R, GBK, Big5 and CP949.
test.each([
  [
    'Chloé Lefèvre,François Noël',
    'périmètre',
    'Q2hsb+kgTGVm6HZyZSxw6XJpbeh0cmUsMQpGcmFu529pcyBOb+tsLHDpcmlt6HRyZSwxCg==',
  ],
  [
    'Łukasz Wójcik,Małgorzata Bąk',
    'ułamki',
    'o3VrYXN6IFfzamNpayx1s2Fta2ksMQpNYbNnb3J6YXRhIEK5ayx1s2Fta2ksMQo=',
  ],
  ['Γιώργος,Μαρία', 'κλάσματα', 'w+n+8ePv8izq69zz7OH04SwxCszh8d/hLOrr3PPs4fThLDEK'],
  ['محمد,فاطمة', 'الكسور', '483jzyzH4d/T5tEsMQrdx9jjySzH4d/T5tEsMQo='],
  ['Иван,Анна', 'дроби', '6dfBzizE0s/CySwxCuHOzsEsxNLPwsksMQo='],
  ['王伟,李娜', '分数', 'zfXOsCy31sr9LDEKwO7EyCy31sr9LDEK'],
  ['王偉,張敏', '分數', 'pP2wtiykwLzGLDEKsWmx0yykwLzGLDEK'],
  ['김민준,이서연', '분수', 'sei5zsHYLLrQvPYsMQrAzLytv6wsutC89iwxCg=='],
])('%s keep their letters', async (students, skill, encoded) => {
  const rows = Buffer.from(encoded, 'base64');
  const bytes = Buffer.concat([Buffer.from('student,skill,correct\n'), rows, rows, rows]);
  const { data } = settled(await readData({ file: { name: 'class.csv', bytes } }));
  expect([data.students.join(), data.q.skills]).toEqual([students, [skill]]);
});

describe('an accent after a megabyte of plain rows', () => {
  const plain = `student,skill,correct,hint\n${'Ann Lee,adding,1,\nBob Ray,adding,0,\n'.repeat(30_000)}`;
  const ending = (row, encoding) => ({
    name: 'class.csv',
    bytes: Buffer.from(plain + row, encoding),
  });
  const students = ['Ann Lee', 'Bob Ray', 'María Peña'];

  test('is read in UTF-8', async () => {
    const file = ending('María Peña,adding,1,', 'utf8');
    expect(settled(await readData({ file })).data.students).toEqual(students);
  });

  test('is asked about in another encoding, and the answer gives its letters', async () => {
    const file = ending('María Peña,adding,1,', 'latin1');
    const { question } = await readData({ file });
    expect(question.message).toContain('cannot be read as utf-8 at line 60002');
    const options = question.answers[0].change;
    expect(settled(await readData({ file, options })).data.students).toEqual(students);
  });

  test('does no harm in a column that is not used, but is not lost from a copy', async () => {
    const file = ending('Ann Lee,adding,1,½ of 4', 'latin1');
    const reading = settled(await readData({ file }));
    expect(reading.data.correct).toHaveLength(60_001);
    const prediction = { correct: new Float64Array(60_001) };
    await expect(predictionPieces({ file, reading, prediction })).rejects.toThrow('line 60002');
  });
});

test.each([
  [
    'Łukasz Wójcik,Paweł Zieliński,Żaneta Król',
    'o3VrYXN6IFfzamNpayxQYXdlsyBaaWVsafFza2ksr2FuZXRhIEty82w=',
  ],
  ['王伟,李娜,陈静', 'zfXOsCzA7sTILLPCvrI='],
])('%s keep their letters beside English skills', async (students, encoded) => {
  const names = Buffer.from(encoded, 'base64').toString('latin1').split(',');
  const rows = names.map((name) => `${name},adding,1\n${name},fractions,0\n`.repeat(4)).join('');
  const bytes = Buffer.from(`student,skill,correct\n${rows}`, 'latin1');
  const { data } = settled(await readData({ file: { name: 'class.csv', bytes } }));
  expect(data.students.join()).toBe(students);
});

test('a file without an accent is UTF-8, and needs no notice', async () => {
  const bytes = Buffer.from('student,skill,correct\nAnn,add,1\nBob,add,0\n');
  const { encoding, notices } = settled(await readData({ file: { name: 'class.csv', bytes } }));
  expect([encoding, notices]).toEqual(['utf-8', []]);
});

test('a question that a wrong encoding may have caused names the encoding', async () => {
  // In Big5, the ë and the | after it are one letter.
  const rows = ['Müller, Zoë', 's1'].map((name) => `${name}|area|0|2026-10-10 09:00|q1\n`);
  const bytes = Buffer.from(`STUDENT|SKILL|CORRECT|TIME|ITEM\n${rows.join('')}`, 'latin1');
  const file = { name: 'class.csv', bytes };
  expect((await readData({ file })).question.message).toContain('read as big5');
  const { data } = settled(await readData({ file, options: { encoding: 'windows-1252' } }));
  expect(data.students).toEqual(['Müller, Zoë', 's1']);
});
