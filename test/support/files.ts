import { readFileSync } from 'node:fs';
import type { SourceFile } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';

export const fileAt = (path: string | URL): SourceFile => ({
  name: String(path),
  bytes: new Uint8Array(readFileSync(path)),
});

export async function readDataset(path: string | URL, q?: string | URL) {
  return settled(await readData({ file: fileAt(path), qMatrix: q ? fileAt(q) : undefined })).data;
}
