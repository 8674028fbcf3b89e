import { expect, test } from 'vitest';
import { readData, settled } from '../../src/core/data/read/read-data.ts';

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

// The detector scores other Latin code pages as high as Windows-1252 for these.
test.each([
  ['María Peña', 'TWFy7WEgUGXxYQ=='],
  ['Søren Møller', 'U/hyZW4gTfhsbGVy'],
])('%s keeps its letters when it comes after a megabyte of plain rows', async (name, encoded) => {
  const row = Buffer.concat([Buffer.from(encoded, 'base64'), Buffer.from(',adding,1\n')]);
  const plain = `student,skill,correct\n${'Ann Lee,adding,1\nBob Ray,adding,0\n'.repeat(30_000)}`;
  const bytes = Buffer.concat([Buffer.from(plain), ...Array.from({ length: 8 }, () => row)]);
  const { data } = settled(await readData({ file: { name: 'class.csv', bytes } }));
  expect(data.students).toEqual(['Ann Lee', 'Bob Ray', name]);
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
