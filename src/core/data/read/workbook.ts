import { strFromU8, unzipSync } from 'fflate';
import readWorkbook, { type Sheet as Worksheet } from 'read-excel-file/universal';
import { sum } from 'simple-statistics';
import { InputError } from '../../errors.ts';
import { count, quoted, quotedList } from '../wording.ts';
import { checkFileSize, checkLimit } from './limits.ts';
import type { SourceFile } from './options.ts';
import { hasText, type Rows } from './rows.ts';
import type { Sheet } from './sheet.ts';

const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*(?<!\/)>/g;

/** The cells up to the last filled row and column, all of which the library would allocate. */
function areaOf(sheetXml: string): number {
  let [rows, lastColumn] = [0, ''];
  for (const [, column, row] of sheetXml.matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    if (column.padStart(3) > lastColumn.padStart(3)) lastColumn = column;
  }
  return (
    rows *
    Array.from(lastColumn).reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0)
  );
}

function checkWorkbook({ name, bytes }: SourceFile): void {
  let size = 0;
  const sheets = unzipSync(bytes, {
    filter(part) {
      checkFileSize(name, (size += part.originalSize), ' once unpacked');
      return /worksheets\/[^/]+\.xml$/.test(part.name);
    },
  });
  const areas = Object.values(sheets).map((xml) => areaOf(strFromU8(xml)));
  checkLimit('cells', sum(areas));
}

async function sheetsOf(file: SourceFile): Promise<Worksheet<string>[]> {
  const { name, bytes } = file;
  try {
    checkWorkbook(file);
    return await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber: String });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `"${name}" is not an .xlsx workbook. Unzip it, or save it as CSV.`;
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
