import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { scratchCli } from '../support/cli.ts';

const { cwd, output, json, save } = scratchCli();

beforeAll(() =>
  save('class.csv', output('simulate --model kt --forgetting on --students 60 --steps 30')),
);

test('each variant has its own row, and its own switches come before the shared ones', () => {
  const { results } = json(
    'compare class.csv --models bkt,kt,kt:forgetting=off --forgetting on --threads 1',
  );
  expect(results).toMatchObject([
    { model: 'kt', switches: { forgetting: 'on' } },
    { model: 'kt:forgetting=off', switches: { forgetting: 'off' } },
  ]);
  expect(results[0].logLikelihood).not.toBe(results[1].logLikelihood);
});

test('saved folds come back with predictions, and are scored beside a model', () => {
  output('compare class.csv --export-folds folds.csv --seed 3 --threads 1');
  const [header, ...rows] = readFileSync(join(cwd, 'folds.csv'), 'utf8').trim().split('\n');
  expect(header).toBe('answer_id,student,group,item,skill,correct,fold');
  save('even.csv', [`${header},prediction`, ...rows.map((row) => `${row},0.5`)].join('\n'));
  const { best, results } = json(
    'compare class.csv --models kt --predictions even.csv --seed 3 --threads 1',
  );
  expect(best).toBe('kt');
  expect(results[1]).toMatchObject({
    model: 'even.csv',
    auc: 0.5,
    logLikelihood: expect.closeTo(1800 * Math.log(0.5), 6),
  });
});
