import { expect, test } from 'vitest';
import { toCsv } from '../../src/core/data/csv.ts';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { writeDataset, writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import { writeMastery } from '../../src/core/files/mastery-csv.ts';
import { writeParameters } from '../../src/core/files/parameters-csv.ts';
import { writePredictions } from '../../src/core/files/predictions-csv.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { csv, input, read } from './support.ts';

const simulated = () =>
  simulate({ model: 'kt', q: PAPER_Q, students: 20, steps: 12, seed: 1 }).data;

test('text cannot run as a formula, and numbers stay numbers', () => {
  expect(
    toCsv([['=A1', '+x', '-x', '@x', '\t=1', "'=A1", -1.5, '-2', 'a;=b', NaN, undefined]]),
  ).toBe(`'=A1,'+x,'-x,'@x,"'\t=1",''=A1,-1.5,-2,"a;=b",,\n`);
});

test('a simulated class reads back the same, groups too', async () => {
  const data = simulated();
  expect((await read(writeDataset(data))).data).toEqual(data);
});

test("with its Q-matrix, a Dataset keeps that matrix's order", async () => {
  const plain = simulated();
  const data = {
    ...plain,
    q: { ...plain.q, items: plain.q.items.toReversed(), skills: ['z', '=y', "'-x", 'w'] },
  };
  expect((await read(writeDataset(data), {}, writeQMatrix(data.q))).data).toEqual(data);
});

async function predicted(text: string) {
  const reading = await read(text);
  const correct = Float64Array.from(reading.data.correct, (_, i) => i + 1);
  return writePredictions({ file: csv(text), reading, prediction: { correct } });
}

test('skipped rows stay without predictions, and rows of one answer share theirs', async () => {
  expect(
    await predicted(
      'order_id;user_id;problem_id;skill;correct;correct_predictions / 2;a;x;=k;1;9 / 3;a;z;;1;9 / 1;a;y;m;0;9 / 2;a;x;m;1;9',
    ),
  ).toBe(
    "order_id,user_id,problem_id,skill,correct,correct_predictions,state_predictions\n2,a,x,'=k,1,2,\n3,a,z,,1,,\n1,a,y,m,0,1,\n2,a,x,m,1,2,\n",
  );
});

test('one row per student comes out as one row per question', async () => {
  expect(await predicted('A,B / 1,- / 0,1')).toBe(
    'student,item,correct,correct_predictions,state_predictions\n1,A,1,1,\n1,B,-,,\n2,A,0,2,\n2,B,1,3,\n',
  );
});

test('mastery is written after the last answer, for the skills that were practised', async () => {
  const { data } = await read('student,skill,correct / a,area,1 / b,other,0');
  const prediction = predict({ ...(await readParameters(input('params'))), data });
  const [header, first, ...rest] = writeMastery({ data, prediction }).trim().split('\n');
  const known = (0.4 * 0.95) / 0.464;
  expect([header, rest.length]).toEqual(['student,skill,answers,mastery_after_last_answer', 1]);
  expect(Number(first.replace('a,area,1,', ''))).toBeCloseTo(known + (1 - known) * 0.2, 12);
});

test("plain KT is written exactly as pyBKT's layout has it", async () => {
  const file = input('params');
  const lines = (text: string) =>
    text
      .trim()
      .split(/\r?\n/)
      .map((line) => line.replace(/\.0$/, ''));
  expect(lines(writeParameters(await readParameters(file)))).toEqual(
    lines(new TextDecoder().decode(file.bytes)),
  );
});

const choices = catalogue.flatMap(({ id, switches }) => [
  { model: id, switches: {} },
  ...(id === 'kt' ? switches : switches.slice(0, 1)).flatMap(({ name, choices: values }) =>
    values.slice(1).map(({ value }) => ({ model: id, switches: { [name]: value } })),
  ),
]);

test.each(choices)('$model $switches comes back from its parameter file', async (choice) => {
  const { data } = settled(await readData({ file: input('odd-names') }));
  const fit = fitPoint({ ...choice, data: { ...data, groupOf: ['x', '=y'] }, intervals: false });
  const text = writeParameters(fit);
  expect(text).not.toMatch(/(^|,)"?=/m);
  expect(await readParameters(csv(text))).toMatchObject({
    model: fit.model,
    switches: fit.switches,
    parameters: toParameters(fit.estimates),
  });
});

test('an item called "default" keeps its own guess and slip in a parameter file', async () => {
  const { data } = await read('student,item,skill,correct / a,Default,k,1 / a,other,k,0');
  const fit = fitPoint({ model: 'kt', switches: { 'guess-by': 'item' }, data });
  expect((await readParameters(csv(writeParameters(fit)))).parameters).toEqual(
    toParameters(fit.estimates),
  );
});

const PYBKT =
  'skill,param,class,value / k,prior,default,0.4 / k,learns,default,0.2 / k,guesses,default,0.1';
test.each([
  [
    `${PYBKT} / k,slips,default,1.2`,
    'Line 5 of the parameter file: slip of "k" must be a number from 0 to 1, not 1.2',
  ],
  [`${PYBKT} / k,slips,default,`, 'Line 5 of the parameter file holds ""'],
  [PYBKT, 'no slips for "k"'],
  [`${PYBKT} / k,slips,default,0.1 / k,slips,default,0.2`, 'given again'],
  [`${PYBKT} / k,slips,default,0.1 / k,speed,default,0.2`, 'no parameter "speed"'],
  ['name,of,estimate,model,version / rate,all,0.5,majority,3', 'version 3'],
  ['name,of,estimate,model / b,q1,0.5,irt-2pl', 'has no a'],
  ['student,skill,correct / a,k,1', 'holds no parameters'],
])('a faulty parameter file is refused: %s', async (text, message) => {
  await expect(readParameters(csv(text))).rejects.toThrow(message);
});
