/** From a file's bytes to rows of cells, whether it is delimited text or a workbook. */
import { InputError } from '../../../text/errors.ts';
import { delimitedRows } from './delimited.ts';
import { checkFileSize } from './limits.ts';
import type { ReadOptions, SourceFile } from '../options/options.ts';
import type { Rows } from './rows.ts';
import { readText, type Text } from './text.ts';

export interface Sheet extends Partial<Omit<Text, 'text'>> {
  readonly rows: Rows;
  /** For a workbook: the sheet that was read, and all that it has. */
  readonly sheet?: string;
  readonly sheets: readonly string[];
}

export const isZip = (bytes: Uint8Array): boolean =>
  [0x50, 0x4b, 3, 4].every((byte, i) => bytes[i] === byte);

/** For a caller that uses only some columns, and so can do without letters lost in the others. */
export async function openSheetAsIs(file: SourceFile, options: ReadOptions = {}): Promise<Sheet> {
  checkFileSize(file.name, file.bytes.length);
  if (isZip(file.bytes)) return (await import('./workbook.ts')).openWorkbook(file, options.sheet);
  const { text, ...decoding } = await readText(file, options.encoding);
  return { rows: delimitedRows(text, `"${file.name}"`), ...decoding, sheets: [] };
}

export async function openSheet(file: SourceFile, options?: ReadOptions): Promise<Sheet> {
  const sheet = await openSheetAsIs(file, options);
  if (sheet.loss) throw new InputError(sheet.loss);
  return sheet;
}
