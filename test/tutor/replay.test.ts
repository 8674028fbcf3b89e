import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule } from '../../src/core/analysis/tutor/exact.ts';
import { fitFolds, replayRule } from '../../src/core/analysis/tutor/replay.ts';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { simulate } from '../../src/core/models/simulate.ts';

test('a replay counts each student’s answers on each skill, as by hand', () => {
  // Ann on a: 1 1 | 0 1, and on b: 0 1. Bob on b: 1 0 1 1 | 1.
  const data = {
    students: ['Ann', 'Bob'],
    q: identityQ(['a', 'b']),
    start: Int32Array.of(0, 6, 11),
    item: Int32Array.of(0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1),
    correct: Uint8Array.of(1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1),
  };
  const { skills, ...total } = replayRule({ data, rule: 'streak:2' });
  const after = [
    { answers: 2, right: 1 },
    { answers: 1, right: 1 },
  ];
  expect(total).toEqual({
    sequences: 3,
    stopped: 2,
    answers: 11,
    saved: 3,
    savedRight: 2,
    keptRight: 6,
    after,
  });
  expect(skills.map(({ skill, saved }) => [skill, saved])).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
});

const request = { model: 'kt', q: identityQ(['a']), students: 2000, steps: 12, seed: 3 };

test('on KT’s students, the practice that is kept is the exact amount', () => {
  const { answers, saved } = replayRule({ data: simulate(request).data, rule: 'threshold:0.9' });
  const { problems } = assessRule({ truth: BASELINE, rule: 'threshold:0.9', most: 12 });
  expect(Math.abs((answers - saved) / 2000 - problems)).toBeLessThan(0.2);
});

test('a rule saves nothing on a log that it made', () => {
  const { data } = simulate({ ...request, stop: 'threshold:0.95' });
  expect(replayRule({ data, rule: 'threshold:0.95', tutor: BASELINE }).saved).toBe(0);
});

test.each([1, 20])('in a class of %i, no student’s answers shape their own tutor', (students) => {
  const { data } = simulate({ ...request, students });
  const flipped = { ...data, correct: data.correct.map((y, i) => (i < 12 ? 1 - y : y)) };
  const [before, after] = [data, flipped].map((log) => fitFolds(log));
  expect(after[0]).toEqual(before[0]);
  expect(after[1]).not.toEqual(before[1]);
});
