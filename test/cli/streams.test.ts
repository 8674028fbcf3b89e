import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CLI, scratchCli } from '../support/cli.ts';

const { cwd, output, save } = scratchCli();
const read = (name: string): string => readFileSync(join(cwd, name), 'utf8');
const shell = (line: string) =>
  spawnSync('bash', ['-c', `set -o pipefail; bkt() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, CLI },
  });
const SIMULATE = 'simulate --model kt --students 2000 --steps 5';
const FIT = 'bkt fit class.csv --model kt';

describe.skipIf(!existsSync('/dev/full'))('files and streams', () => {
  beforeAll(() => {
    save('class.csv', output(SIMULATE));
    output('fit class.csv --model kt --out params.csv');
  });

  test.each([
    [`ulimit -f 8; bkt ${SIMULATE} > cut.csv`, 'file too large'],
    ['bkt predict class.csv --params params.csv > /dev/full', 'no space left on device'],
    ['bkt models --json > /dev/full', 'no space left on device'],
    ['bkt fit --help > /dev/full', 'no space left on device'],
  ])('`%s` fails with one line', (line, reason) => {
    expect(shell(line)).toMatchObject({
      status: 1,
      stderr: `error: Could not write all of the output: ${reason}.\n`,
    });
  });

  test('a reader may close the pipe early', () => {
    expect(shell(`bkt ${SIMULATE} | head -c 7`)).toMatchObject({ status: 0, stderr: '' });
  });

  test('a save that fails leaves the old file, and nothing beside it', () => {
    save('mastery.csv', 'old');
    const before = readdirSync(cwd);
    const line = 'ulimit -f 8; bkt predict class.csv --params params.csv --mastery mastery.csv';
    expect(shell(line)).toMatchObject({
      status: 1,
      stderr: 'error: Could not save "mastery.csv": file too large.\n',
    });
    expect([read('mastery.csv'), readdirSync(cwd)]).toEqual(['old', before]);
  });

  test('a save keeps a symbolic link and the permissions', () => {
    const prepare = 'echo old > own.csv; chmod 640 own.csv; ln -s own.csv link.csv';
    const line = `${prepare}; ${FIT} --out link.csv >&2; stat -c %A own.csv link.csv`;
    expect(shell(line).stdout).toBe('-rw-r-----\nlrwxrwxrwx\n');
    expect(read('own.csv')).toBe(read('params.csv'));
  });

  test('a save to standard output comes before the table, and replaces nothing', () => {
    shell(`echo log > log.txt; ${FIT} --out /dev/stdout >> log.txt`);
    expect(read('log.txt')).toContain(`log\n${read('params.csv')}name `);
  });

  test('- is standard input, for one file, which is never overwritten', () => {
    const { stdout } = shell('cat class.csv | bkt predict - --params params.csv | cksum');
    expect(stdout).toBe(shell('bkt predict class.csv --params - < params.csv | cksum').stdout);
    expect(Number(stdout.split(' ')[1])).toBeGreaterThan(read('class.csv').length);
    expect(shell('bkt predict - --params - < params.csv').stderr).toContain('Only one');
    expect(shell('bkt fit - --model kt --out class.csv < class.csv').stderr).toContain('an input');
  });
});
