import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { checkFileSize } from '../core/data/read/sheet/limits.ts';
import type { SourceFile } from '../core/data/read/options/options.ts';
import { InputError } from '../core/text/errors.ts';
import { failure, writeOut } from './streams.ts';

const STANDARD_INPUT = '-';

function find(path: string): fs.BigIntStats | undefined {
  try {
    return path === STANDARD_INPUT
      ? fs.fstatSync(0, { bigint: true })
      : fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    throw failure(`open "${path}"`, error);
  }
}

function findFile(path: string): fs.BigIntStats | undefined {
  const found = find(path);
  if (found?.isDirectory()) throw new InputError(`"${path}" is a folder, not a file.`);
  return found;
}

const isSame = (one?: fs.BigIntStats, other?: fs.BigIntStats): boolean =>
  one !== undefined && one.dev === other?.dev && one.ino === other.ino;

/** A pipe has no size until it ends, so the limit is checked as it is read. */
async function drain(name: string, stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFileSize(name, (size += chunk.length), ' or more');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The path `-` is standard input. */
export async function loadFile(path: string): Promise<SourceFile> {
  const found = findFile(path);
  if (!found) throw new InputError(`There is no file "${path}".`);
  const piped = path === STANDARD_INPUT;
  const name = piped ? 'standard input' : path;
  if (piped && process.stdin.readableEnded) {
    throw new InputError('Only one of the files can be "-", which is standard input.');
  }
  checkFileSize(name, Number(found.size));
  try {
    if (!piped && found.isFile()) return { name, bytes: fs.readFileSync(path) };
    return { name, bytes: await drain(name, piped ? process.stdin : fs.createReadStream(path)) };
  } catch (error) {
    throw failure(`read "${name}"`, error);
  }
}

/** Where a chain of symbolic links ends, whether or not a file is there yet. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(fs.realpathSync.native(dirname(path)), fs.readlinkSync(path)));
}

/** 1 or 2 where the file is standard output or standard error, under any name. */
function descriptorOf(file: fs.BigIntStats | undefined): number | undefined {
  return [1, 2].find((descriptor) => isSame(file, fs.fstatSync(descriptor, { bigint: true })));
}

/** Refuses, before any work is done, an output that cannot be saved or that is an input under any name. */
export function checkOutput(
  path: string | undefined,
  inputs: readonly (string | undefined)[],
): void {
  if (path === undefined) return;
  if (path === '' || path === STANDARD_INPUT) {
    throw new InputError('The file to save to needs a name.');
  }
  const folder = dirname(`${path}_`); // so that "results/" is a folder
  if (!find(resolve(folder))?.isDirectory()) {
    throw new InputError(`There is no folder "${folder}".`);
  }
  const output = findFile(path);
  if (output?.isFile() && inputs.some((name) => name !== undefined && isSame(output, find(name)))) {
    throw new InputError(`Saving to "${path}" would overwrite an input. Choose another name.`);
  }
  if (descriptorOf(output)) return;
  try {
    if (output) fs.accessSync(path, fs.constants.W_OK);
    if (!output || output.isFile()) fs.accessSync(dirname(targetOf(path)), fs.constants.W_OK);
  } catch (error) {
    throw failure(`write to "${path}" or its folder`, error);
  }
}

/** Writes beside the file and renames, so that it holds either all the old content or all the new. */
function replace(path: string, content: string | Uint8Array, old?: fs.BigIntStats): void {
  const draft = join(fs.realpathSync.native(dirname(path)), `.${crypto.randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, content, { flag: 'wx', mode: old && 0o600, flush: true });
    if (old) {
      // Only root can give a file away, and only a member can give it to a group.
      const isRoot = process.getuid?.() === 0;
      if (isRoot || process.getgroups?.().includes(Number(old.gid))) {
        fs.chownSync(draft, isRoot ? Number(old.uid) : -1, Number(old.gid));
      }
      fs.chmodSync(draft, Number(old.mode) & 0o777);
    }
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Saves all of `content` or throws. A pipe or a device is written to, and never replaced. */
export function saveFile(path: string, content: string | Uint8Array): void {
  const old = find(path);
  const descriptor = descriptorOf(old);
  if (descriptor === 1) return writeOut(content);
  try {
    if (descriptor || (old && !old.isFile())) fs.writeFileSync(descriptor ?? path, content);
    else replace(targetOf(path), content, old);
  } catch (error) {
    throw failure(`save "${path}"`, error);
  }
}
