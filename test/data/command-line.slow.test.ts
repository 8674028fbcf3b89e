import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { commandFor } from '../../src/app/views/your-data/command.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { CLI, scratchCli } from '../support/cli.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { KNOWN_FILES, KNOWN_INPUTS } from './known-files.ts';
import { csv } from './support.ts';

const cli = scratchCli();
const input = (name: string) =>
  fileURLToPath(new URL(`../fixtures/inputs/${name}.csv`, import.meta.url));
const real = (path: string) => sharedPath(`data/${path}`);

function expectInspected(paths: string[], { skipped = [], ...counts }) {
  const result = cli.json('inspect', ...paths);
  expect(result).toMatchObject(counts);
  expect(result.skipped.flatMap(({ reason, rows }) => [reason, rows])).toEqual(skipped);
}

test.each(KNOWN_INPUTS)('inspect gives the known counts of $file', ({ file, ...counts }) => {
  expectInspected([input(file)], counts);
});

test.skipIf(!hasShared).each(KNOWN_FILES)(
  'inspect gives the known counts of $file',
  ({ file, q, ...counts }) => {
    expectInspected([real(file), ...(q ? ['--qmatrix', real(q)] : [])], counts);
  },
);

test.skipIf(process.platform === 'win32')(
  "the page's command repeats its fit, whatever the names",
  async () => {
    const rows = Array.from(
      { length: 24 },
      (_, i) => `s${i % 3},a;b,${(i % 5) / 4},0${1 + (i % 9)}/0${1 + (i % 4)}/2026,x`,
    );
    const text = `who's $HOME,skill,-mark,date,class\n${rows.join('\n')}`;
    const request = {
      file: { ...csv(text), name: '-my "class".csv' },
      options: {
        passMark: 0.5,
        dateOrder: 'mdy',
        skillSeparator: ';',
        columns: { student: ["who's $HOME"], correct: ['-mark'], group: [] },
      },
    };
    const settings = {
      model: 'kt',
      switches: { forgetting: 'on' },
      method: 'em',
      mle: true,
      seed: 3,
      fixed: { slip: 0.1 },
      bounds: { guess: [0.1, 0.3] },
    };
    cli.save(request.file.name, text);
    const command = commandFor(request, settings).replace('bkt-playground', '"$0" "$1"');
    const { stdout, stderr } = spawnSync('sh', ['-c', `${command} --json`, process.execPath, CLI], {
      cwd: cli.cwd,
      encoding: 'utf8',
    });
    const { data } = settled(await readData(request));
    expect(stderr).toBe('');
    expect(JSON.parse(stdout).parameters).toEqual(fitPoint({ ...settings, data }).estimates);
  },
);
