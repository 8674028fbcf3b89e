import { describe, expect, it } from 'vitest';
import { hasShared, sharedData } from '../support/shared.ts';
import { practiceLog, quiz, type Recipe } from './classes.ts';
import { measure, report } from './measure.ts';

const seeds = (count: number) => Array.from({ length: count }, (_, i) => 1000 + i);
const quizzes = (count: number, recipe: Recipe) =>
  measure(
    seeds(count).map((seed) => quiz(seed, recipe)),
    'test',
  );

function expectTargets(found: Awaited<ReturnType<typeof measure>>, decided = 0.7) {
  expect(found.mastered).toBeGreaterThanOrEqual(0.95);
  expect(found.notYet).toBeGreaterThanOrEqual(0.9);
  expect(found.decided).toBeGreaterThanOrEqual(decided);
  expect(found.byProbability).toBeGreaterThanOrEqual(found.byCounting);
}

it.each([{}, { linked: 0.5 }, { shares: [0.001, 0.5, 0.999] }])(
  'verdicts on quizzes are right, and mostly given: %j',
  async (recipe) => expectTargets(await quizzes(60, recipe)),
);

it.each([{ crossed: true }, { spread: 1.2 }, { miskeyed: 1 }, { absent: 0.15 }])(
  'less telling quizzes get fewer verdicts, not wrong ones: %j',
  async (recipe) => expectTargets(await quizzes(30, recipe), 0.6),
);

it('verdicts on practice are right, and mostly given', async () => {
  expectTargets(
    await measure(
      seeds(100).map((seed) => practiceLog(seed)),
      'practice',
    ),
  );
});

it('tossed coins are hardly ever called mastery', async () => {
  const recipe = { coins: { 0: 0.5, 1: 0.6, 2: 0.7 } };
  const logs = await measure(
    seeds(40).map((seed) => practiceLog(seed, recipe)),
    'practice',
  );
  for (const { decided } of [logs, await quizzes(40, recipe)]) expect(decided).toBeLessThan(0.05);
});

describe.skipIf(!hasShared)('real logs', () => {
  it.each([
    ['algebra/small.csv'],
    ['algebra/large.csv', 'algebra/large-qmatrix.csv'],
    ['spanish/responses.csv'],
    ['rotation/responses.csv', 'rotation/qmatrix.csv'],
    ['exports/kdd-cup.txt'],
    ['exports/datashop-steps.txt'],
    ['exports/datashop-transactions.txt'],
    ['exports/moodle.csv'],
  ])('in %s, everyone who is mastered has three of their last five right', async (...[file, q]) => {
    const data = await sharedData(file, q);
    const { mastery } = await report({ data, as: 'practice' });
    const lastRight = mastery
      .filter(({ verdict }) => verdict === 'mastered')
      .map(({ student, skill }) => {
        const [n, k] = [data.students.indexOf(student), data.q.skills.indexOf(skill)];
        const own = data.correct
          .subarray(data.start[n], data.start[n + 1])
          .filter((_, t) => data.q.skillsOf[data.item[data.start[n] + t]].includes(k));
        return own.slice(-5).reduce((sum, right) => sum + right);
      });
    expect(lastRight.length).toBeGreaterThan(0);
    expect(lastRight.filter((right) => right < 3)).toEqual([]);
  });
});
