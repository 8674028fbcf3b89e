import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { QMatrix } from '../../src/core/data/qmatrix.ts';
import { writeDataset, writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import { scratchCli } from '../support/cli.ts';
import { plantedLog, plantedTest } from './planted.ts';

const { cwd, json, run, save } = scratchCli();

test('improve saves a test’s true Q-matrix, and skills ranks it first on the same rows', () => {
  const { data, truth } = plantedTest(1, 400, { items: 15, skills: 3, flips: 3 });
  save('test.csv', writeDataset(data));
  // A row that no answer uses, and a column that no item needs, both stay.
  const gridOf = (q: QMatrix): string =>
    `${writeQMatrix({ ...q, skills: [...q.skills, 'spare'] })}unused,0,1,0,0\n`;
  save('given.csv', gridOf(data.q).replace(/step15,.*/, 'step15,0,0,0,0'));
  const { changes, gain } = json(
    'improve test.csv --model dina --qmatrix given.csv --out better.csv',
  );
  expect(readFileSync(join(cwd, 'better.csv'), 'utf8')).toBe(gridOf(truth));
  expect(changes).toContainEqual(expect.objectContaining({ kind: 'retag', item: 'step15' }));
  expect(gain.students).toBe(400);

  const { results } = json('skills test.csv --qmatrix given.csv --qmatrix better.csv --model dina');
  expect(results.map(({ responses }) => responses)).toEqual([6000, 6000, 6000, 6000, 6000]);
  expect(results.toSorted((x, y) => x.bic - y.bic)[0]).toMatchObject({
    skillModel: 'better.csv',
    skills: 3,
  });
  expect(run('improve test.csv --qmatrix given.csv --out given.csv').stderr).toContain(
    'overwrite an input',
  );
});

test('skills says which Q-matrix it joined by number, and which by position', () => {
  const { data } = plantedTest(1, 30, { items: 15, skills: 3, flips: 3 });
  save('small.csv', writeDataset(data));
  save('named.csv', writeQMatrix(data.q));
  save('other.csv', writeQMatrix(data.q).replaceAll('step', 'question'));
  save('third.csv', writeQMatrix(data.q).replaceAll('step', 'question90'));
  const files = '--qmatrix named.csv --qmatrix other.csv --qmatrix third.csv';
  const { stderr } = run(`skills small.csv ${files} --model afm --threads 1`);
  expect(stderr).toMatch(/other\.csv: .* joined by number/);
  expect(stderr).toMatch(/third\.csv: .* joined by position/);
});

test('--by splits a skill by a column of a log that names no items, whatever the threads', () => {
  const { data, truth } = plantedLog(1, { learning: 'kt', skills: 3, itemsPerSkill: 1 });
  const rows = data.students.flatMap((student, n) =>
    Array.from(data.item.subarray(data.start[n], data.start[n + 1]), (j, t) =>
      [
        student,
        data.q.skills[data.q.skillsOf[j][0]],
        truth.skillsOf[j][0] === 2 ? 'words' : 'symbols',
        data.correct[data.start[n] + t],
      ].join(),
    ),
  );
  save('log.csv', ['user_id,skill_name,format,correct', ...rows].join('\n'));
  const [one, two] = [1, 2].map((threads) =>
    json(`improve log.csv --model kt --by format --out q.csv --threads ${threads}`),
  );
  expect(one).toEqual(two);
  expect(one.changes).toMatchObject([{ kind: 'split', skill: 'skill1' }]);
  expect(json('inspect log.csv --qmatrix q.csv --item-column format')).toMatchObject({
    responses: 3000,
    skills: 3,
  });
});
