import { unzipSync } from 'fflate';
import readWorkbook, { type Sheet as Worksheet } from 'read-excel-file/universal';
import { InputError } from '../../errors.ts';
import { count, quoted, quotedList } from '../wording.ts';
import { checkFileSize } from './limits.ts';
import type { SourceFile } from './options.ts';
import { hasText, type Rows } from './rows.ts';
import type { Sheet } from './sheet.ts';

/** From the archive's own index, without unpacking anything. */
function unpackedSize(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}

async function sheetsOf({ name, bytes }: SourceFile): Promise<Worksheet<string>[]> {
  try {
    checkFileSize(name, unpackedSize(bytes), ' once unpacked');
    return await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber: String });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `${quoted(name)} is not an .xlsx workbook. Unzip it, or save it as CSV.`;
    throw new InputError(message, { cause });
  }
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON() ?? '';
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** Reads the sheet that is asked for, or else the one with the most cells. */
export async function openWorkbook(file: SourceFile, wanted?: string): Promise<Sheet> {
  const workbook = await sheetsOf(file);
  const sheets = workbook.map(({ sheet }) => sheet);
  const sizes = workbook.map(({ data }) => data.length * (data[0]?.length ?? 0));
  const chosen = wanted === undefined ? sizes.indexOf(Math.max(...sizes)) : sheets.indexOf(wanted);
  if (chosen < 0) {
    const has = `${count(sheets.length, 'sheet')}: ${quotedList(sheets, 10)}`;
    throw new InputError(`There is no sheet ${quoted(wanted ?? '')}. The workbook has ${has}.`);
  }
  const { data, sheet } = workbook[chosen];
  const rows: Rows = (visit) => {
    data.some((row, i) => {
      const cells = row.map(cellText);
      return cells.some(hasText) && visit(cells, i + 1, i / data.length) === 'stop';
    });
  };
  return { rows, sheet, sheets };
}
