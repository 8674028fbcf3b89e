import { accessSync, constants, statSync, type BigIntStats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { checkFileSize } from '../core/data/read/limits.ts';
import type { SourceFile } from '../core/data/read/options.ts';
import { InputError } from '../core/errors.ts';

const find = (path: string): BigIntStats | undefined =>
  statSync(path, { bigint: true, throwIfNoEntry: false });

function findFile(path: string): BigIntStats | undefined {
  const found = find(path);
  if (found?.isDirectory()) throw new InputError(`"${path}" is a folder, not a file.`);
  return found;
}

export async function loadFile(path: string): Promise<SourceFile> {
  const found = findFile(path);
  if (!found) throw new InputError(`There is no file "${path}".`);
  checkFileSize(path, Number(found.size));
  return { name: path, bytes: await readFile(path) };
}

/** Refuses, before any work is done, an output that cannot be saved or that is an input under any name. */
export function checkOutput(
  path: string | undefined,
  inputs: readonly (string | undefined)[],
): void {
  if (path === undefined) return;
  if (path === '') throw new InputError('The file to save to needs a name.');
  const folder = dirname(`${path}_`); // so that "results/" is a folder
  if (!find(folder)?.isDirectory()) throw new InputError(`There is no folder "${folder}".`);
  const output = findFile(path);
  accessSync(output ? path : folder, constants.W_OK);
  const same = inputs.some((name) => {
    const input = name === undefined ? undefined : find(name);
    return input && input.dev === output?.dev && input.ino === output.ino;
  });
  if (same) {
    throw new InputError(`Saving to "${path}" would overwrite an input. Choose another name.`);
  }
}
