import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readProject, writeProject } from '../../src/core/files/project.ts';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { writePredictions } from '../../src/core/files/predictions-csv.ts';
import { exportPath } from './exports.ts';
import { csv } from './support.ts';

/** What release 0.2.0 read from each sample that it read at all, rightly or not. */
const RELEASED = JSON.parse(
  readFileSync(new URL('../fixtures/version-1-answers.json', import.meta.url), 'utf8'),
);

function digestOf({ students, groupOf, q, start, item, correct }) {
  const all = [
    students,
    groupOf,
    q.items,
    q.skills,
    q.skillsOf,
    [...start],
    [...item],
    [...correct],
  ];
  return createHash('sha256').update(JSON.stringify(all)).digest('hex').slice(0, 16);
}

const packed = (name: string, bytes) => ({ name, gzipBase64: gzipSync(bytes).toString('base64') });
const open = (json: string) => readProject(textFile('class.bkt.json', json));

test.each(RELEASED)(
  'a version 1 project of $file with $options keeps its answers, and again once it is saved',
  async ({ file, options, sha256 }) => {
    const source = packed(file, readFileSync(exportPath(file)));
    const project = await open(
      JSON.stringify({
        format: 'bkt-playground project',
        version: 1,
        file: source,
        options,
        settings: {},
      }),
    );
    const again = await open(await writeProject(project));
    expect([digestOf(project.saved.data), again.version, digestOf(again.saved.data)]).toEqual([
      sha256,
      2,
      sha256,
    ]);
  },
);

test('a project holds its own answers, and its predictions are written as before', async () => {
  const file = csv('Question,Ann,Bo / Q1,1,0 / Q2,-,1');
  const reading = settled(await readData({ file }));
  const json = JSON.parse(await writeProject({ file, settings: {} }));
  const prediction = { correct: Float64Array.of(0.1, 0.2, 0.3) };
  const { saved } = await open(JSON.stringify(json));
  expect(saved).toEqual(reading);
  expect(await writePredictions({ file, reading: saved, prediction })).toContain(
    'Ann,Q2,-,,\nBo,Q1,0,0.2,',
  );
  // As if a later reader made something else of the file.
  const other = await open(JSON.stringify({ ...json, file: packed('x', 'student,correct\nz,1') }));
  expect(settled(await readData(other)).data).toEqual(reading.data);
});

test('a project whose answers do not add up is refused', async () => {
  const json = JSON.parse(
    await writeProject({ file: csv('student,correct / a,1 / b,0'), settings: {} }),
  );
  const reading = JSON.parse(gunzipSync(Buffer.from(json.reading.gzipBase64, 'base64')).toString());
  reading.data.students.pop();
  await expect(
    open(JSON.stringify({ ...json, reading: packed('r', JSON.stringify(reading)) })),
  ).rejects.toThrow('damaged');
});
