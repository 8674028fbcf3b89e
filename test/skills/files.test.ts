import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyChange } from '../../src/core/analysis/skills/changes.ts';
import { compareSkillModels } from '../../src/core/analysis/skills/compare.ts';
import { rivalsOf, underTable } from '../../src/core/analysis/skills/rivals.ts';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { skillSetName } from '../../src/core/data/qmatrix.ts';
import {
  textFile,
  type ReadOptions,
  type SourceFile,
} from '../../src/core/data/read/options/options.ts';
import { readOtherColumns } from '../../src/core/data/read/other-columns.ts';
import { readData, readQMatrix, settled } from '../../src/core/data/read/read-data.ts';
import { byColumn } from '../../src/core/data/read/same-rows.ts';
import { writeQLists, writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import { writeKcModel } from '../../src/core/files/kc-model.ts';
import { readAsVersion1 } from '../../src/core/files/version-1/read.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { plantedLog } from './planted.ts';

const file = textFile(
  'steps.csv',
  `Anon Student Id,Problem Name,Step Name,First Attempt,Hints,Format,KC (One),KC (Half),KC (Full),KC (Single-KC)
a,p,x,correct,0,words,all,k,k,all
a,p,y,incorrect,1,words,all,,m,all
a,q,x,correct,0,symbols,all,m,"n; o~~k",all
a,q,z,correct,0,symbols,,,,all
b,p,x,incorrect,2,symbols,all,k,m,all
b,p,y,correct,0,words,all,,m,all
b,q,x,incorrect,1,words,all,m,"n; o~~k",all`,
);
const read = async (options?: ReadOptions, qMatrix?: SourceFile, from = file) =>
  settled(await readData({ file: from, options, qMatrix }));
const shared = (path: string): SourceFile => ({
  name: path,
  bytes: readFileSync(sharedPath(`data/${path}`)),
});
const tags = ({ q, item }: Dataset): string[] => Array.from(item, (j) => skillSetName(q, j));

describe('a file with several skill models', () => {
  test('gives the same answers under each', async () => {
    for (const skillModel of ['One', 'Half', 'Full', 'Single-KC'])
      expect([...(await read({ skillModel })).data.correct]).toEqual([1, 0, 1, 0, 1, 0]);
    const { data, notices } = await read({ skillModel: 'Half' });
    expect(tags(data).slice(0, 3)).toEqual(['k', '(no skill)', 'm']);
    expect(notices.join()).toContain('"Half" gives no skill to 2 rows');
  });

  test('opens on a full one with several skills, and a version 1 project on the first', async () => {
    expect((await read()).skillModel).toBe('Full');
    expect((await readAsVersion1({ file })).skillModel).toBe('One');
    expect(
      (await readAsVersion1({ file, options: { skillModel: 'Half' } })).data.item,
    ).toHaveLength(4);
  });

  test('has them all scored on those answers, beside a Q-matrix and the extremes', async () => {
    const reading = await read();
    const { skillModels, varying } = await readOtherColumns({ file, reading });
    const own = underTable(
      reading,
      'own',
      await readQMatrix(textFile('q.csv', 'item,skill\np / x,t\nq / x,u')),
    );
    const request = {
      model: 'afm',
      skillModels: rivalsOf(reading, undefined, [...skillModels, own]),
    };
    const rows = await compareSkillModels(request, inlineRunner);
    expect(rows.map((row) => [row.skillModel, row.responses, row.untagged].join())).toEqual([
      'Full,6,0',
      'One,6,0',
      'Half,6,2',
      'Single-KC,6,0',
      'own,6,2',
      'One skill,6,0',
      'One skill per item,6,0',
    ]);
    expect(varying).toEqual(['Format']);
    expect((await read(byColumn({ file, reading }, 'Format'))).data.q.items).toContain(
      'q / x / words',
    );
  });
});

test('the scores are those that comparing models gives', async () => {
  const { data } = plantedLog(1, { learning: 'kt', students: 12, skills: 3 });
  const [row] = await compareSkillModels(
    { model: 'kt', skillModels: [{ name: '', data }] },
    inlineRunner,
  );
  for (const [split, rmse] of [
    ['students', row.rmse],
    ['items', row.rmseByItem],
  ] as const) {
    const { rows } = await compareModels(
      { data, models: [{ model: 'kt' }], split, folds: 3, criteria: true },
      inlineRunner,
    );
    expect(rmse).toBeCloseTo(rows[0].scores?.metrics.rmse ?? NaN, 10);
    expect(row.bic).toBeCloseTo(rows[0].scores?.criteria?.bic ?? NaN, 6);
  }
});

async function expectRoundTrip(from: SourceFile): Promise<void> {
  const { data } = await read({}, undefined, from);
  const q = applyChange(data.q, {
    kind: 'merge',
    skills: data.q.skills.slice(0, 2),
    into: '=both, "mended"',
  });
  for (const write of [writeQMatrix, writeQLists]) {
    const again = await read({}, textFile('q.csv', write(q)), from);
    expect([again.data.correct, tags(again.data)]).toEqual([data.correct, tags({ ...data, q })]);
  }
}

test('a mended Q-matrix reads back on the same answers, though an item had two sets of skills', () =>
  expectRoundTrip(file));

test('a KC file has a row for each step, takes DataShop’s Step IDs, and reads back', async () => {
  const request = { file, reading: await read(), name: 'New' };
  const text = await writeKcModel(request);
  expect(text.split('\n')).toEqual([
    'Step ID\tProblem Hierarchy\tProblem Name\tStep Name\tKC (New)\tKC (New)',
    '\t\tp\tx\tk\tm',
    '\t\tp\ty\tm\t',
    '\t\tq\tx\tk\tn; o',
    '',
  ]);
  const table = await readQMatrix(textFile('kc.txt', text));
  expect(table).toMatchObject({ items: ['p / x', 'p / y', 'q / x'], skills: ['k', 'm', 'n; o'] });
  const steps = textFile(
    'kc.txt',
    'Step ID\tProblem Hierarchy\tProblem Name\tStep Name\n7f\tUnit 1\tp\ty\n8a\tUnit 1\tr\ty',
  );
  expect(await writeKcModel({ ...request, steps })).toContain(
    '\n7f\tUnit 1\tp\ty\tm\n8a\tUnit 1\tr\ty\t\n',
  );
  await expect(writeKcModel({ ...request, steps: file })).rejects.toThrow('no "Step ID"');
});

describe.skipIf(!hasShared)('on real exports', () => {
  test.each(['kdd-cup.txt', 'datashop-transactions.txt'])(
    'a mended Q-matrix of %s reads back',
    (name) => expectRoundTrip(shared(`exports/${name}`)),
  );

  // From bench/peers/glm-afm.R.
  test('AFM by maximum likelihood agrees with R’s glm', async () => {
    const { data } = await read({}, undefined, shared('exports/datashop-steps.txt'));
    const fit = fitPoint({
      data,
      model: 'afm',
      switches: { practice: 'linear' },
      mle: true,
      intervals: false,
    });
    expect(fit.logLikelihood).toBeCloseTo(-467.33169, 4);
    expect(fit.freeParameters).toBe(33);
  });
});
