/** A workbook's sheet, with its cells as Excel shows them. */
import readWorkbook, { type Sheet as Worksheet } from 'read-excel-file/universal';
import { sum } from 'simple-statistics';
import { InputError } from '../../../text/errors.ts';
import { count, quoted, quotedList } from '../../../text/wording.ts';
import { checkLimit } from './limits.ts';
import type { SourceFile } from '../options/options.ts';
import { rowsOf } from './rows.ts';
import type { Sheet } from './sheet.ts';
import {
  areaOf,
  mergesOf,
  partsOf,
  tabsOf,
  visitFormats,
  type NumberFormat,
  type Parts,
} from './workbook-xml.ts';

/** `parseNumber` is given each number as the file stores it. */
export async function worksheetsOf<Stored>(
  file: SourceFile,
  parseNumber: (stored: string) => Stored,
): Promise<{ parts: Parts; worksheets: Worksheet<Stored>[] }> {
  const { name, bytes } = file;
  let parts: Parts | undefined;
  try {
    parts = partsOf(file);
    checkLimit('cells', sum([...parts.values()].map(areaOf)));
    const worksheets = await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber });
    // A chart on a tab of its own has no cells.
    return { parts, worksheets: worksheets.map((own) => (own.data ? own : { ...own, data: [] })) };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const fault =
      parts?.size === 0
        ? 'is not an .xlsx workbook. If it is a zip archive, unzip it, and otherwise save it as .xlsx or CSV'
        : 'is damaged or cut off. Download or save it again';
    throw new InputError(`"${name}" ${fault}.`, { cause });
  }
}

/** Excel shows 15 digits, so that what it stores as 1.1000000000000001 is 1.1. */
const shown = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** Digits that the format hides are kept, since a score must not be rounded. */
function formatted(value: number, { whole, decimals, percent }: NumberFormat): string {
  const text = shown(percent ? value * 100 : value);
  const [, before, after = ''] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  const padded = before && `${before.padStart(whole, '0')}.${after.padEnd(decimals, '0')}`;
  return (padded ?? text).replace(/\.$/, '') + (percent ? '%' : '');
}

export function cellText(cell: unknown): string {
  if (typeof cell === 'number') return shown(cell);
  if (cell instanceof Date) return cell.toJSON() ?? '';
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** Reads the sheet that is asked for, or else the visible one with the most cells. */
export async function openWorkbook(file: SourceFile, wanted?: string): Promise<Sheet> {
  const { parts, worksheets } = await worksheetsOf(file, (stored) =>
    /^\d{16,}$/.test(stored) ? stored : Number(stored),
  );
  const tabs = tabsOf(parts);
  const sheets = worksheets.map(({ sheet }) => sheet);
  const sizes = worksheets.map(({ data }, i) =>
    tabs[i]?.hidden ? -1 : data.length * (data[0]?.length ?? 0),
  );
  const chosen = wanted === undefined ? sizes.indexOf(Math.max(...sizes)) : sheets.indexOf(wanted);
  if (chosen < 0) {
    const has = `${count(sheets.length, 'sheet')}: ${quotedList(sheets, 10)}`;
    throw new InputError(`There is no sheet ${quoted(wanted ?? '')}. The workbook has ${has}.`);
  }
  const { data, sheet } = worksheets[chosen];
  const xml = tabs[chosen]?.xml ?? '';
  const cells = data.map((row) => row.map(cellText));
  visitFormats(parts, xml, (row, column, format) => {
    const value = data[row]?.[column];
    if (typeof value === 'number') cells[row][column] = formatted(value, format);
  });
  for (const { column, top, bottom } of mergesOf(xml)) {
    for (const row of cells.slice(top + 1, bottom + 1)) {
      if (row.some(Boolean)) row[column] ||= cells[top][column] ?? '';
    }
  }
  return { rows: rowsOf(cells), sheet, sheets };
}
