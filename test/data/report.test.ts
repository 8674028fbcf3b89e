import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProject, writeProject } from '../../src/core/files/project.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { summariseClass } from '../../src/core/analysis/report/class-summary.ts';
import { scoresOf } from '../../src/core/analysis/report/scores.ts';
import { traceStudent } from '../../src/core/analysis/report/student-trace.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { csv, input, read } from './support.ts';

test("a learning curve counts each student's opportunities on that skill alone", async () => {
  const { data } = await read('student,skill,correct / a,area,0 / a,other,1 / a,area,1 / b,area,1');
  const [area] = summariseClass({ ...(await readParameters(input('params'))), data }).skills;
  expect(area).toMatchObject({ students: 2, answers: 3 });
  expect(area.curve.map(({ students, observed }) => [students, observed])).toEqual([
    [2, 0.5],
    [1, 0],
  ]);
  expect(area.curve.map(({ fitted }) => (1 - fitted).toFixed(6))).toEqual(['0.464000', '0.326179']);
});

test('expected practice equals the mean wait of simulated students', async () => {
  const saved = await readParameters(input('params'));
  const q = { ...numberedQ([[1]]), skills: ['area'] };
  const { data, knowledge } = simulate({
    ...saved,
    q,
    students: 4000,
    steps: 50,
    seed: 1,
    recordKnowledge: true,
  });
  const wait = knowledge.filter((known) => !known).length / 4000;
  // The wait has a standard deviation of 4.2, so its mean has one of 0.07.
  expect(
    Math.abs(summariseClass({ ...saved, data }).skills[0].practiceToMastery - wait),
  ).toBeLessThan(0.2);
});

test('where learn cannot be estimated, that is the verdict and no practice is promised', async () => {
  const { data } = settled(await readData({ file: input('one-answer-each') }));
  const [skill] = summariseClass({ ...fitPoint({ model: 'kt', data }), data }).skills;
  expect([skill.weakest.undetermined, skill.practiceToMastery]).toEqual([true, undefined]);
});

const { data } = simulate({
  model: 'kt',
  q: numberedQ([[1], [2], [1, 2]]),
  students: 12,
  steps: 8,
  seed: 1,
});

test.each(catalogue)(
  "$id: every skill is summarised, and a trace ends on the grid's value",
  ({ id, tracks }) => {
    const request = { ...fitPoint({ model: id, data }), data };
    const { skills, prediction } = summariseClass(request);
    const traced = prediction.skills.map((_, skill) =>
      traceStudent({ ...request, student: 0, skill }),
    );
    expect(skills.map(({ name }) => name)).toHaveLength(tracks === 'skill sets' ? 3 : 2);
    expect(JSON.stringify(skills)).not.toContain('null');
    expect(traced.map(({ final }) => final)).toEqual([
      ...prediction.finalMastery.subarray(0, traced.length),
    ]);
    expect(traced.map(({ answers }) => answers.length)).toEqual([
      ...scoresOf(data, prediction.skills).answers.subarray(0, traced.length),
    ]);
  },
);

const VERSION_1 = readFileSync(new URL('../fixtures/project-v1.bkt.json', import.meta.url), 'utf8');

test('a version 1 project opens, and is written back to the same content', async () => {
  const project = await readProject(csv(VERSION_1));
  expect(project).toMatchObject({
    file: { name: 'partial-credit.csv', bytes: input('partial-credit').bytes },
    options: { passMark: 0.9 },
    settings: { threshold: '0.8' },
    results: { fit: { model: 'kt' } },
  });
  const full = {
    ...project,
    qMatrix: input('long-streak'),
    parameters: input('assistments-layout'),
  };
  expect(
    await readProject({ name: 'again', bytes: Buffer.from(await writeProject(full)) }),
  ).toEqual({ ...full, version: 2 });
});

test.each([
  [VERSION_1.replace('"version": 1', '"version": 9'), 'version 9'],
  [VERSION_1.slice(0, 500), 'damaged'],
  [VERSION_1.replace('H4sI', 'AAAA'), 'damaged'],
  ['{"students": []}', 'not a project file'],
])('a later or damaged project is refused (%#)', async (text, message) => {
  await expect(readProject(csv(text))).rejects.toThrow(message);
});

test.each([{ model: 'unknown' }, { estimates: [] }, { logLikelihood: null }])(
  'a project whose fit has %j opens with its data and without its results',
  async (change) => {
    const saved = JSON.parse(VERSION_1);
    Object.assign(saved.results.fit, change);
    const project = await readProject(csv(JSON.stringify(saved)));
    expect([project.file.name, project.results]).toEqual(['partial-credit.csv', undefined]);
  },
);
