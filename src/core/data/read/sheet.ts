/** From a file's bytes to rows of cells, whether it is delimited text or a workbook. */
import { delimitedRows } from './delimited.ts';
import { checkFileSize } from './limits.ts';
import type { ReadOptions, SourceFile } from './options.ts';
import type { Rows } from './rows.ts';
import { readText } from './text.ts';

export interface Sheet {
  readonly rows: Rows;
  /** For text. */
  readonly encoding?: string;
  /** For a workbook: the sheet that was read, and all that it has. */
  readonly sheet?: string;
  readonly sheets: readonly string[];
}

export const isZip = (bytes: Uint8Array): boolean =>
  [0x50, 0x4b, 3, 4].every((byte, i) => bytes[i] === byte);

export async function openSheet(file: SourceFile, options: ReadOptions = {}): Promise<Sheet> {
  checkFileSize(file.name, file.bytes.length);
  if (isZip(file.bytes)) return (await import('./workbook.ts')).openWorkbook(file, options.sheet);
  const { text, encoding } = await readText(file, options.encoding);
  return { rows: delimitedRows(text, `"${file.name}"`), encoding, sheets: [] };
}
