import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { input } from '../data/support.ts';
import { fileAt } from '../support/files.ts';
import { parametersOf } from '../support/datasets.ts';
import { hasShared, sharedPath } from '../support/shared.ts';

const model = 'kt';
const baseline = parametersOf({
  prior: { area: 0.4 },
  learn: { area: 0.2 },
  guess: { area: 0.14 },
  slip: { area: 0.05 },
});

const dataIn = async (name: string) => settled(await readData({ file: input(name) })).data;

test('answers put in time order are predicted as worked by hand', async () => {
  const data = await dataIn('shuffled-times');
  const first = data.start[data.students.indexOf('s1')];
  const { correct } = predict({ model, data, parameters: baseline });
  expect([...correct.subarray(first, first + 3)]).toEqual(
    [0.464, 0.326179, 0.313052].map((p) => expect.closeTo(p, 6)),
  );
});

test('students who are always wrong are not said to know the skill', async () => {
  const data = await dataIn('all-wrong');
  const parameters = toParameters(fitPoint({ model, data }).estimates);
  expect(Math.max(...predict({ model, data, parameters }).finalMastery)).toBeLessThan(0.3);
});

test('one answer from each student leaves learn undetermined', async () => {
  const learn = fitPoint({ model, data: await dataIn('one-answer-each') }).estimates.find(
    ({ name }) => name === 'learn',
  )!;
  expect(learn.undetermined).toBe(true);
  expect(learn.high - learn.low).toBeGreaterThan(0.8);
});

test('one student gives wide intervals, and the same fit from any seed', async () => {
  const data = await dataIn('one-student');
  const [first, again, other] = [1, 1, 77].map((seed) => fitPoint({ model, data, seed }).estimates);
  expect(again).toEqual(first);
  first.forEach(({ estimate, low, high }, i) => {
    expect(Math.abs(other[i].estimate - estimate)).toBeLessThan(0.01);
    expect(high - low).toBeGreaterThan(0.25);
  });
});

test('mastery comes back down after a long streak', async () => {
  const { logLikelihood, known } = predict({
    model,
    data: await dataIn('long-streak'),
    parameters: baseline,
  });
  expect(logLikelihood).toBeCloseTo(-9003.4945, 3);
  expect(known!.at(-1)).toBeCloseTo(0.212346, 6);
});

describe.skipIf(!hasShared)('on the Spanish data', () => {
  const path = (name: string) => sharedPath(`data/spanish/${name}.csv`);
  const readSpanish = async () => settled(await readData({ file: fileAt(path('responses')) }));

  test('with pyBKT’s parameters, predictions equal pyBKT’s', async () => {
    const { data, answerOf } = await readSpanish();
    const { correct, known } = predict({
      ...(await readParameters(fileAt(path('pybkt-params')))),
      data,
    });
    const rows = readFileSync(path('pybkt-predictions'), 'utf8').trim().split('\n').slice(1);
    const errors = rows.flatMap((line, row) => {
      const [forecast, state] = line.split(',').slice(3).map(Number);
      return [correct[answerOf[row]] - forecast, known![answerOf[row]] - state];
    });
    expect(errors).toHaveLength(6000);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-9);
  });

  test('maximum likelihood is at least as good as pyBKT’s', async () => {
    const { data } = await readSpanish();
    const fit = fitPoint({ model, data, mle: true, intervals: false });
    expect(fit.logLikelihood).toBeGreaterThanOrEqual(-41_645.8);
    expect(
      predict({ model, data, parameters: toParameters(fit.estimates) }).logLikelihood,
    ).toBeCloseTo(fit.logLikelihood, 5);
  });
});
