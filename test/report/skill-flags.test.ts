import { expect, test } from 'vitest';
import { summariseClass } from '../../src/core/analysis/report/class-summary.ts';
import { groupsOf } from '../../src/core/analysis/report/learning-curves.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { read } from '../data/support.ts';
import { quiz } from './classes.ts';
import { FAULTY, flagRates, SOUND } from './flagged.ts';

test.for(Object.entries(SOUND))('%s: at most 3% of skills get any flag', ([, recipe]) => {
  const rates = Object.values(flagRates(recipe, 40, 100));
  expect(rates.reduce((sum, rate) => sum + rate)).toBeLessThanOrEqual(0.03);
});

test.for(Object.entries(FAULTY))('%s: most such skills get its flag', ([, [recipe, flag]]) => {
  expect(flagRates(recipe, 300, 20)[flag]).toBeGreaterThanOrEqual(0.7);
});

test('a class of nine has too little data for any other flag', () => {
  const raised = Object.entries(flagRates({ learn: 0 }, 9, 10)).filter(([, rate]) => rate > 0);
  expect(raised).toEqual([['too little data', 1]]);
});

test('curves, fit measures and residuals are those worked by hand', async () => {
  const { data } = await read(
    'student,class,item,skill,correct / a,x,q1,k,0 / a,x,q2,k,1 / a,x,q3,m,0 / b,y,q2,k,1',
  );
  const estimates = fitPoint({ model: 'majority', data }).estimates.map((value) => ({
    ...value,
    estimate: 0.75,
  }));
  const { skills, overall, groups, residuals } = summariseClass({
    model: 'majority',
    switches: {},
    estimates,
    data,
  });
  expect(overall.curve).toMatchObject([
    { students: 2, answers: 3, observed: 2 / 3, fitted: 0.25 },
    { students: 1, answers: 1, observed: 0 },
  ]);
  expect(groups).toEqual(['x', 'y']);
  expect(skills[0].byGroup.map((curve) => curve.map(({ observed }) => observed))).toEqual([
    [1, 0],
    [0],
  ]);
  const squares = 0.75 ** 2 + 2 * 0.25 ** 2;
  expect(skills[0].rmse).toBeCloseTo(Math.sqrt(squares / 3), 12);
  expect(skills[0].explained).toBeCloseTo(1 - squares / (2 / 3), 12);
  expect(skills[0].curveGap).toBeCloseTo(0.25, 12);
  expect(residuals.map(({ observed, fitted }) => observed - fitted)).toEqual([0.75, -0.25, 0.75]);
  expect(residuals[1].surprise).toBeCloseTo(-Math.sqrt(-4 * Math.log(0.75)), 12);
});

test('a test’s residuals and flags do not depend on the order of its answers', () => {
  const { data } = quiz(3, {});
  const fit = fitPoint({ model: 'pooled-dina', data });
  const [item, correct] = [data.item.slice(), data.correct.slice()];
  for (const own of [item, correct]) {
    // oxlint-disable-next-line unicorn/no-array-reverse -- each student's answers turn round in place
    data.students.forEach((_, n) => own.subarray(data.start[n], data.start[n + 1]).reverse());
  }
  const [first, second] = [data, { ...data, item, correct }].map((answers) =>
    summariseClass({ ...fit, data: answers, as: 'test' }),
  );
  expect([second.residuals, second.skills]).toEqual([first.residuals, first.skills]);
  expect(first.skills.flatMap(({ flags }) => flags)).toEqual([]);
});

test('past eight groups, the smallest share a line', () => {
  const groupOf = 'abcdefghijdefghij'.split('');
  const { names, indexOf } = groupsOf({ ...quiz(1, {}).data, groupOf });
  expect(names).toEqual([...'defghij'.split(''), '3 other groups']);
  expect(indexOf.slice(0, 5)).toEqual([7, 7, 7, 0, 1]);
});
