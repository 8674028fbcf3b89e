import { expect, test } from 'vitest';
import { parseQMatrix } from '../../src/core/data/read/q-matrix/file.ts';
import { read, skillsOf } from './support.ts';

const parse = (text: string) => skillsOf({ q: parseQMatrix(text.replaceAll(' / ', '\n')) });

test.each([
  'item,a,b / q1,1,0 / q2,1,1',
  'My Q-matrix;; / ;a;b / q1;1,0;0,0 / q2;1,0;1,0',
  '\ta\tb / q1\tx\t / q2\tX\tx',
  '"a" "b" / "q1" 1 0 / "q2" 1 1',
  'b,a,note,item / 0,1,easy,q1 / 1,1,hard,q2',
  'item,skills / q1,a / q2,a~~b',
  'skill,question,note / a,q1,easy / a,q2,hard / b,q2,hard',
  'item,skill,skill 2 / q1,a, / q2,b,a',
  'q1,a / q2,a,b',
  'item,skills / q1,a / q2,a; b',
])('one Q-matrix is read from %j', (text) => {
  expect(parse(text)).toEqual({ q1: 'a', q2: 'a~~b' });
});

test('missing names are numbered', () => {
  expect(parse('1 0 / 1 1')).toEqual({ step1: 'skill1', step2: 'skill1~~skill2' });
  expect(parse('x,y,z / 1,0,0 / 0,1,1')).toEqual({ step1: 'x', step2: 'y~~z' });
  expect(parse('q1\t1\t0 / q2\t0\t0')).toEqual({ q1: 'skill1', q2: '' });
  expect(parse('1\t / \t1')).toEqual({ step1: 'skill1', step2: 'skill2' });
  expect(parse('item,skill_id / 0,1 / 1,1 / 2,0')).toEqual({ 0: '1', 1: '1', 2: '0' });
});

test('a faulty Q-matrix is refused by its line', () => {
  expect(() => parse('item,a,b / q1,1,0 / q2,1,2 / q3,0,1')).toThrow(
    'Line 3 of the Q-matrix holds "2"',
  );
  expect(() => parse('item,a,b / q1,1,0 / q1,1,1')).toThrow('second, different row');
  expect(() => parse('item,a,a / q1,1,0')).toThrow('two columns called "a"');
});

const LOG = 'student,item,correct / s,q10,1 / s,q2,0 / s,q1,1';

test('names are joined whatever their order, and the rest is accounted for', async () => {
  const { data, skipped, notices } = await read(
    LOG,
    {},
    'item,a,b,c / Q 2,0,1,0 / q1,0,0,0 / q7,0,0,1',
  );
  expect(skillsOf(data)).toEqual({ 'Q 2': 'b' });
  expect(skipped.map(({ reason, lines }) => [reason, lines])).toEqual([
    ['item not in the Q-matrix', [2]],
    ['no skill in the Q-matrix', [4]],
  ]);
  expect(notices.join()).toContain('2 skills of the Q-matrix: "a", "c"');
});

test('position is used only when no name matches and the counts agree, and that is said', async () => {
  const { data, notices } = await read(LOG, {}, 'a,b / 1,0 / 0,1 / 1,1');
  expect(skillsOf(data)).toEqual({ q1: 'a', q2: 'b', q10: 'a~~b' });
  expect(notices.join()).toContain('joined by position');
  await expect(read(LOG, {}, 'a,b / 1,0 / 0,1')).rejects.toThrow(
    'No name matches, and the counts differ',
  );
});

test('a Q-matrix with its items in columns is turned round', async () => {
  const { data } = await read(LOG, {}, 'skill,q1,q2,q10 / a,1,0,1 / b,0,1,1');
  expect(skillsOf(data)).toEqual({ q1: 'a', q2: 'b', q10: 'a~~b' });
});

test('a Q-matrix may expand the skill column, even where item numbers also match', async () => {
  const { data } = await read(
    'user_id,item_id,correct,skill_id / s,1,1,0 / s,0,0,1',
    {},
    'skill_id,a,b / 0,1,0 / 1,1,1',
  );
  expect([...data.item].map((j) => skillsOf(data)[data.q.items[j]])).toEqual(['a', 'a~~b']);
});
