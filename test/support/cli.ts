import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Runs the built command in a scratch folder, which is removed after the calling file's tests. */
export function scratchCli() {
  const cwd = mkdtempSync(join(tmpdir(), 'bkt-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const run = (line: string, ...more: string[]) =>
    spawnSync(process.execPath, [CLI, ...line.split(' '), ...more], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 1e9,
    });
  const output = (line: string, ...more: string[]) => {
    const { status, stdout, stderr } = run(line, ...more);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return {
    cwd,
    run,
    output,
    json: (line: string, ...more: string[]) => JSON.parse(output(line, ...more, '--json')),
    save: (name: string, text: string) => writeFileSync(join(cwd, name), text),
  };
}

/** Runs a program that imports the built package by name, and returns what it prints. */
export function runModule(code: string): string {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '-e', code],
    {
      cwd: fileURLToPath(new URL('../../', import.meta.url)),
      encoding: 'utf8',
      timeout: 60_000,
    },
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}
