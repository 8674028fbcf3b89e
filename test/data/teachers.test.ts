/** Sheets whose plain reading would be wrong, or would lose answers. */
import { describe, expect, test } from 'vitest';
import { readAsVersion1 } from '../../src/core/files/version-1/read.ts';
import { answersOf, attempt, csv, read, skillsOf } from './support.ts';

/** The reading after the question's first or second answer. */
async function answered(text, words, choice = 0) {
  const { question } = await attempt(text);
  expect(question.message).toContain(words);
  return (await read(text, question.answers[choice].change)).data;
}

test.each([
  '1,2a,2b,3,4a,4b',
  '1a,1b,2,3a,3b,4',
  '1(a),1(b),2,3(a),3(b),4',
  '1,2 i,2 ii,3,4 i,4 ii',
  '1a,b,c,2,3a,d',
  '1,2-a,2-b,3,4-a,4-b',
])('the parts in %s are all questions', async (headings) => {
  const { data } = await read(
    `Name,${headings} / Ava,1,0,1,1,0,1 / Ben,0,1,0,1,1,0 / Cara,1,1,1,0,0,1`,
  );
  expect(data.q.items.toSorted()).toEqual(headings.split(',').toSorted());
  expect(answersOf(data)).toEqual({ Ava: '101101', Ben: '010110', Cara: '111001' });
});

test.each([
  ['error', '0,0,1,0'],
  ['is_wrong', 'no,no,yes,no'],
  ['Fehler', '0,0,2,0'],
  ['Result (1=wrong)', '0,0,1,0'],
  ['not correct', 'FALSE,FALSE,TRUE,FALSE'],
])('an outcome headed %s is not taken for right unasked', async (heading, cells) => {
  const rows = cells
    .split(',')
    .map((cell, i) => `${i < 2 ? 'Ava' : 'Ben'},Q${1 + (i % 2)},${cell}`);
  const data = await answered([`student,item,${heading}`, ...rows].join(' / '), 'wrong answers?');
  expect(answersOf(data)).toEqual({ Ava: '11', Ben: '01' });
});

test.each([
  ['right/wrong', 1, 0],
  ['Pass/Fail', 'Pass', 'Fail'],
  ['Success/Failure', 1, 0],
  ['Correct (no errors)', 1, 0],
  ['error', 'right', 'wrong'],
])('an outcome headed %s that holds %s needs no question', async (heading, yes, no) => {
  const { data } = await read(
    `student,item,${heading} / A,Q1,${yes} / A,Q2,${no} / B,Q1,${yes} / B,Q2,${yes}`,
  );
  expect(answersOf(data)).toEqual({ A: '10', B: '11' });
});

test.each([
  'Q1 error,Q2 error,Q3 error',
  'wrong_1,wrong_2,wrong_3',
  'Area errors,Ratio errors,Time errors',
])('questions headed %s are not taken for right unasked', async (headings) => {
  const text = `Name,${headings} / Ava,0,0,1 / Ben,1,,0 / Cara,1,1,0`;
  const data = await answered(text, 'wrong answers?');
  expect(answersOf(data)).toEqual({ Ava: '110', Ben: '01', Cara: '001' });
});

test.each([
  ['Q1 error,Q1,Q2 error,Q2,Q3 error,Q3', '0,1,0,1,1,0', '1,0,1,0,0,1'],
  ['Q1 right/wrong,Q2 right/wrong,Q3 right/wrong', '1,1,0', '0,0,1'],
  ['Rounding error,Standard error,Type I error', '1,1,0', '0,0,1'],
  ['Q1 [0=wrong],Q2 [0=wrong],Q3 [0=wrong]', '1,1,0', '0,0,1'],
])('questions headed %s need no question', async (headings, first, second) => {
  const { data } = await read(`Name,${headings} / Ava,${first} / Ben,${second} / Cara,${first}`);
  expect(answersOf(data)).toEqual({ Ava: '110', Ben: '001', Cara: '110' });
});

describe('a header of questions over their parts', () => {
  const PUPILS = 'Ava,1,0,1,1,0,1 / Ben,0,1,0,1,1,0 / Cara,1,1,1,0,0,1';

  test.each([
    ['Name,Q1,,,Q2,,Q3 / ,a,b,c,a,b,', 'Q1 a,Q1 b,Q1 c,Q2 a,Q2 b,Q3'],
    ['Name,1,1,1,2,2,3 / ,a,b,c,a,b,', '1 a,1 b,1 c,2 a,2 b,3'],
    ['Name,Q1,,,Q2,Q3,Q4 / ,(a),(b),(c),,,', 'Q1 (a),Q1 (b),Q1 (c),Q2,Q3,Q4'],
    ['Question,1,1,1,2,2,2 / Part,a,b,c,a,b,c', '1 a,1 b,1 c,2 a,2 b,2 c'],
    ['Question,1,,2,,3, / Sub-question,a,b,a,b,a,b', '1 a,1 b,2 a,2 b,3 a,3 b'],
    ['Paper,1,1,1,2,2,2 / Name,1,2,3,1,2,3', '1 1,1 2,1 3,2 1,2 2,2 3'],
    [',1,,2,3,, / Name,i,ii,,i,ii,iii', '1 i,1 ii,2,3 i,3 ii,3 iii'],
  ])('%s names items, and neither skills nor marks', async (header, items) => {
    const { data, preview } = await read(`${header} / ${PUPILS}`);
    expect([data.q.items.join(), data.q.skills]).toEqual([items, ['all items']]);
    expect(answersOf(data)).toEqual({ Ava: '101101', Ben: '010110', Cara: '111001' });
    expect(preview.slice(0, 3).map(({ role }) => role)).toEqual(['header', 'header', 'answers']);
  });

  test.each([
    ['Name,Q1,,,Q2,, / ,a,,b,a,b, / ,i,ii,,,i,ii', 'Q1 a i', ['all items']],
    [',Area,,,Ratio,, / Name,Q1,,Q2,Q1,Q2, / ,a,b,,,a,b', 'Area Q1 a', ['Area', 'Ratio']],
    ['Name,Area,,,Ratio,, / ,Q1,,Q2,Q3,Q4, / ,a,b,,,a,b', 'Q1 a', ['Area', 'Ratio']],
    ['Name,Area,,,Ratio,, / ,1,2,3,1,2,3', 'Area 1', ['Area', 'Ratio']],
    ['Standard,3.OA.1,,,3.OA.2,, / Name,A,B,C,A,B,C', '3.OA.1 A', ['3.OA.1', '3.OA.2']],
    [',Q1 Area,,,Q2 Ratio,, / Name,a,b,c,a,b,c', 'Q1 Area a', ['Q1 Area', 'Q2 Ratio']],
  ])('%s keeps every answer and its skills', async (header, first, skills) => {
    const { data } = await read(`${header} / ${PUPILS}`);
    expect([data.q.items.includes(first), data.q.skills]).toEqual([true, skills]);
    expect(answersOf(data)).toEqual({ Ava: '101101', Ben: '010110', Cara: '111001' });
  });

  test.each([
    ['Marks,1,1,1,1,1,1 / Name,Q1,,Q2,,Q3, / ,a,b,a,b,a,b', 'Q1 a'],
    [',1,1,1,1,1,1 / Name,Q1,Q2,Q3,Q4,Q5,Q6', 'Q1'],
    [',Test 1,,,,, / Name,1,2,3,4,5,6', '1'],
    [',Homework,,,Quizzes,, / Name,HW1,HW2,HW3,Quiz 1,Quiz 2,Quiz 3', 'HW1'],
    ['Topic,Area,,,Ratio,, / Name,Item 1,Item 2,Item 3,Item 4,Item 5,Item 6', 'Item 1'],
  ])('does not begin with the marks, the title or the topics of %s', async (header, first) => {
    const { data } = await read(`${header} / ${PUPILS}`);
    expect([data.q.items[0], data.q.items.length]).toEqual([first, 6]);
  });

  test.each([
    ['Name,Q1,Q2,Q3,Q4,Q5,Q6 / ,A,B,C,A,B,C', undefined],
    ['Name,1,1,1,2,2,2 / Topic,A,B,C,A,B,C', undefined],
    ['Name,1,1,1,2,2,2 / ,A,B,C,A,B,C', { rows: { skill: [2] } }],
  ])('is not %s, whose letters are skills', async (header, options) => {
    expect((await read(`${header} / ${PUPILS}`, options)).data.q.skills).toEqual(['A', 'B', 'C']);
  });
});

describe('numbers that begin again', () => {
  const log = (headings, [first, second]) =>
    `${headings},correct / ${first},1,1,1 / ${first},1,2,1 / ${first},2,1,1 / ${first},2,2,0 / ` +
    `${second},1,1,0 / ${second},1,2,0 / ${second},2,1,0 / ${second},2,2,1`;

  test.each(['Class,Student No', 'school,student_id', 'Period,Student No', 'Form,Pupil'])(
    'in each of %s',
    async (headings) => {
      const text = log(`${headings},question`, ['A', 'B']);
      expect((await answered(text, 'two students?')).students).toHaveLength(4);
      expect((await answered(text, 'two students?', 1)).students).toHaveLength(2);
    },
  );

  test.each(['quiz', 'task'])('in each %s', async (heading) => {
    const text = log(`${heading},student,question`, ['Angles', 'Area']);
    expect((await answered(text, 'two questions?')).q.items).toHaveLength(4);
    expect((await answered(text, 'two questions?', 1)).q.items).toHaveLength(2);
  });

  test('in a quiz that comes late in a long log', async () => {
    const rows = ['A', 'B'].flatMap((quiz) =>
      Array.from(
        { length: 1200 },
        (_, i) => `${quiz},s${i >> 1},${1 + (i % 2)},${Number(i % 3 > 0)}`,
      ),
    );
    const text = ['quiz,student,question,correct', ...rows].join(' / ');
    expect((await answered(text, 'two questions?')).q.items).toHaveLength(4);
  });

  test.each([
    ['Class', 'two students?', [4, 2]],
    ['Quiz', 'two questions?', [2, 4]],
  ])('in each %s, written once', async (heading, words, counts) => {
    const text = log(`${heading},student,question`, ['A', 'B']).replace(/[AB](?!,1,1),/g, ',');
    const { students, q } = await answered(text, words);
    expect([students.length, q.items.length]).toEqual(counts);
  });

  test('in classes whose names begin with "Pre"', async () => {
    const text = log('Class,Student No,question', ['Pre-Algebra', 'Algebra']);
    expect((await answered(text, 'two students?')).students).toHaveLength(4);
  });

  test('are the same ids in each year', async () => {
    const { data } = await read(log('year,student_id,question', [2025, 2026]));
    expect(data.students).toEqual(['1', '2']);
  });

  test('in merged cells within merged cells', async () => {
    const text =
      'Class,Student,Question,Correct / 7A,1,Q1,1 / ,,Q2,0 / ,2,Q1,0 / ,,Q2,0 / 7B,1,Q1,1 / ,,Q2,1 / ,2,Q1,0 / ,,Q2,1';
    expect(answersOf(await answered(text, 'two students?'))).toEqual({
      '1 7A': '10',
      '2 7A': '00',
      '1 7B': '11',
      '2 7B': '01',
    });
  });

  test('in each class of each school', async () => {
    const rows = ['North', 'South'].flatMap((school) =>
      log('', [`${school},A`, `${school},B`])
        .split(' / ')
        .slice(1),
    );
    const text = ['School,Class,Student No,question,correct', ...rows].join(' / ');
    expect((await answered(text, 'two students?')).students).toHaveLength(8);
  });

  test('in each class of a dated gradebook', async () => {
    const rows = ['2026-10-01', '2026-10-08'].flatMap((day) =>
      ['7A,1,1,0,1', '7A,2,0,1,1', '7B,1,1,1,0', '7B,2,0,0,0'].map((row) => `${day},${row}`),
    );
    const text = ['Date,Class,Student No,Q1,Q2,Q3', ...rows].join(' / ');
    expect(answersOf(await answered(text, 'two students?'))).toEqual({
      '1 7A': '101101',
      '2 7A': '011011',
      '1 7B': '110110',
      '2 7B': '000000',
    });
  });

  test.each(['Area', ''])('in each quiz, with the pupils in columns', async (again) => {
    const { data } = await read(
      `Quiz,Question,Ava,Ben,Cara / Area,1,1,0,1 / ${again},2,0,1,1 / Ratio,1,1,1,0 / ${again && 'Ratio'},2,0,0,1`,
    );
    expect(data.q.items).toEqual(['Area 1', 'Area 2', 'Ratio 1', 'Ratio 2']);
    expect(answersOf(data)).toEqual({ Ava: '1010', Ben: '0110', Cara: '1101' });
  });

  test.each(['condition', 'test', 'form'])('are the same ones in each %s', async (heading) => {
    for (const sittings of [
      ['pre', 'post'],
      ['Unit 3 pre', 'Unit 3 post'],
    ]) {
      const { data } = await read(log(`${heading},student,question`, sittings));
      expect([data.students.length, data.q.items.length]).toEqual([2, 2]);
    }
  });

  test('are the same students where each section has its own questions', async () => {
    const rows = [1, 2].flatMap((n) => [
      `A,${n},Q1,1`,
      `A,${n},Q2,0`,
      `B,${n},Q3,1`,
      `B,${n},Q4,0`,
    ]);
    const { data } = await read(['section,student,item,correct', ...rows].join(' / '));
    expect(data.students).toEqual(['1', '2']);
  });

  test('in each quiz take their skills from a Q-matrix that names the quizzes', async () => {
    const text = log('quiz,student,question', ['A', 'B']);
    const q = 'quiz,question,skill / A,1,add / A,2,add / B,1,take / B,2,add';
    const { question } = await attempt(text, undefined, q);
    const { data } = await read(text, question.answers[0].change, q);
    expect(skillsOf(data)).toEqual({
      'A / 1': 'add',
      'A / 2': 'add',
      'B / 1': 'take',
      'B / 2': 'add',
    });
  });

  test('in a gradebook name a student together with the class', async () => {
    const { data } = await read(
      'Class,No.,Q1,Q2,Q3 / 7A,1,1,0,1 / 7A,2,0,1,1 / 7A,3,0,0,1 / 7B,1,1,1,0 / 7B,2,0,0,0',
    );
    expect(data.students).toEqual(['7A 1', '7A 2', '7A 3', '7B 1', '7B 2']);
  });
});

test('pupils may be in columns beside questions and their parts', async () => {
  const { data } = await read(
    'Question,Part,Ava,Ben,Cara / 1,a,1,0,1 / 1,b,0,1,1 / 2,a,1,1,0 / 2,b,0,0,1',
  );
  expect(answersOf(data)).toEqual({ Ava: '1010', Ben: '0110', Cara: '1101' });
});

test('a gradebook’s class that is written once covers the pupils below it', async () => {
  const { data } = await read(
    'Class,Name,Q1,Q2,Q3 / 7A,Ava,1,0,1 / ,Ben,0,1,1 / ,Cara,1,1,0 / 7B,Dev,0,0,1 / ,Eli,1,0,0',
  );
  expect(data.groupOf).toEqual(['7A', '7A', '7A', '7B', '7B']);
});

test('a group that only a few pupils are in does not cover the others', async () => {
  const { data } = await read(
    'Name,Group,Q1,Q2,Q3 / Ava,Extension,1,0,1 / Ben,,0,1,1 / Cara,,1,1,0 / Dev,Support,0,0,1 / Eli,,1,0,0',
  );
  expect(data.groupOf).toEqual(['Extension', 'no group', 'no group', 'Support', 'no group']);
});

test('a class that is typed in two ways is one', async () => {
  const rows = ['Ava', 'Ben', 'Cara', 'Dev', 'Eli'].flatMap((name, n) => [
    `2026-10-01 09:0${n},${name},7A,1,0,${n % 2}`,
    `2026-10-08 09:0${n},${name},${n ? '7A' : '7 a'},${n % 2},1,1`,
  ]);
  const { data } = await read(['Timestamp,Name,Class,Q1,Q2,Q3', ...rows].join(' / '));
  expect(data.students).toHaveLength(5);
});

test('numbered questions beside a topic and a quiz are not taken for pupils', async () => {
  const { layout } = await attempt(
    'Topic,Quiz,Q1,Q2,Q3,Q4 / Area,1,1,0,1,1 / Area,2,0,1,1,0 / Ratio,1,1,1,0,0 / Ratio,2,0,0,1,1',
  );
  expect(layout).toBe('students');
});

test('pupils may be in columns beside both topics and marks', async () => {
  const { data } = await read(
    'Question,Topic,Marks,Ava,Ben,Cara,Dev / 1,Area,1,1,0,1,1 / 2,Area,1,0,1,1,0 / 3,Angles,1,1,1,0,0',
  );
  expect(answersOf(data)).toEqual({ Ava: '101', Ben: '011', Cara: '110', Dev: '100' });
});

describe('a Q-matrix', () => {
  const CLASS = 'Name,Q1,Q2,Q3,Q4 / Ava,1,1,0,0 / Ben,1,0,0,1 / Cara,1,1,0,1';
  const BY_TOPIC = 'Question,Topic / 1,Area / 3,Area / 2,Angles / 4,Angles';
  const TOTALLED = 'Item,Area,Angles,Total / Q1,1,0,1 / Q2,0,1,1 / Q3,1,0,1 / Q4,0,1,1';
  const MERGED = 'Topic,Question / Area,Q1 / ,Q3 / Angles,Q2 / ,Q4';

  test.each([
    BY_TOPIC,
    TOTALLED,
    MERGED,
    'Item,Marks,Area,Angles / Q1,1,1,0 / Q2,1,0,1 / Q3,2,1,0 / Q4,1,0,1',
    'Question,Strand,Marks / Q1,Area,2 / Q2,Angles,1 / Q3,Area,4 / Q4,Angles,1',
    ',Q1,Q2,Q3,Q4 / Area,1,0,1,0 / Angles,0,1,0,1 / Total,1,1,1,1',
    'Question,Topic / Q1,Area / Q3, / Q2,Angles / Q4,',
    'Skill,Questions / Area,"Q1, Q3" / Angles,Q2 / Angles,Q4',
    'Skill,Questions / Area,"Q1, Q3" / Angles,Q2; Q4',
  ])('%s tags the items as it means to', async (q) => {
    const { data } = await read(CLASS, undefined, q);
    expect(skillsOf(data)).toEqual({ Q1: 'Area', Q2: 'Angles', Q3: 'Area', Q4: 'Angles' });
  });

  test('whose numbers skip one is not joined by position', async () => {
    const q = 'Question,Topic / 1,Area / 3,Angles / 4,Ratio / 5,Time';
    expect((await attempt(CLASS, undefined, q)).question.message).toContain(
      'none has that of "Q2"',
    );
  });

  test('whose rows count from 0 is joined by position', async () => {
    const q = 'Question,Topic / 0,Area / 1,Angles / 2,Ratio / 3,Time';
    const { data } = await read(CLASS, undefined, q);
    expect(skillsOf(data)).toEqual({ Q1: 'Area', Q2: 'Angles', Q3: 'Ratio', Q4: 'Time' });
  });

  test('keeps skills that are called Points and Sum', async () => {
    const q = 'Item,Lines,Points,Sum / Q1,1,0,1 / Q2,0,1,1 / Q3,1,1,1 / Q4,0,1,1';
    expect((await read(CLASS, undefined, q)).data.q.skills).toEqual(['Lines', 'Points', 'Sum']);
  });

  test('keeps a skill called Points in a list without a header', async () => {
    const q = 'Q1,Points / Q2,Lines / Q3,Points / Q4,Lines';
    expect((await read(CLASS, undefined, q)).data.q.skills).toEqual(['Points', 'Lines']);
  });

  // As 938ae71 reads them.
  test.each([
    [BY_TOPIC, 'Area Area Angles Angles'],
    [TOTALLED, 'Area~~Total Angles~~Total Area~~Total Angles~~Total'],
    [MERGED, 'Area Angles'],
  ])('%s keeps its reading in a project of version 1', async (q, skills) => {
    const { data } = await readAsVersion1({ file: csv(CLASS), qMatrix: csv(q) });
    expect(Object.values(skillsOf(data)).join(' ')).toBe(skills);
  });
});
