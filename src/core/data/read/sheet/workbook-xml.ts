/** What read-excel-file does not report of a workbook: hidden sheets, merges and number formats. */
import { strFromU8, unzipSync } from 'fflate';
import { checkFileSize } from './limits.ts';
import type { SourceFile } from '../options/options.ts';

/** The XML parts of a workbook that matter here, by their paths. */
export type Parts = ReadonlyMap<string, string>;

export function partsOf({ name, bytes }: SourceFile): Parts {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter(part) {
      checkFileSize(name, (size += part.originalSize), ' once unpacked');
      return /worksheets\/[^/]+\.xml$|^xl\/(?:workbook|styles|_rels\/workbook)\.xml/.test(
        part.name,
      );
    },
  });
  return new Map(Object.entries(parts).map(([path, xml]) => [path, strFromU8(xml)]));
}

const tagsIn = (xml: string | undefined, tag: string): string[] =>
  xml?.match(new RegExp(`<(?:\\w+:)?${tag}\\s(?:[^>"]|"[^"]*")*>`, 'g')) ?? [];

const attribute = (tag: string | undefined, name: string): string =>
  new RegExp(`[\\s:]${name}="([^"]*)"`).exec(tag ?? '')?.[1] ?? '';

/** From 0, for letters such as "AB". */
const columnAt = (letters: string): number =>
  Array.from(letters).reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0) - 1;

const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"([^>]*)(?<!\/)>/g;

/** The cells up to the last filled row and column, all of which the library would allocate. */
export function areaOf(sheetXml: string): number {
  let [rows, lastColumn] = [0, ''];
  for (const [, column, row] of sheetXml.matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    if (column.padStart(3) > lastColumn.padStart(3)) lastColumn = column;
  }
  return rows * (columnAt(lastColumn) + 1);
}

/** In the order of the workbook's tabs. */
export function tabsOf(parts: Parts): { hidden: boolean; xml: string }[] {
  const links = tagsIn(parts.get('xl/_rels/workbook.xml.rels'), 'Relationship');
  return tagsIn(parts.get('xl/workbook.xml'), 'sheet').map((tag) => {
    const link = links.find((candidate) => attribute(candidate, 'Id') === attribute(tag, 'id'));
    const path = `xl/${attribute(link, 'Target').replace(/^\/?xl\//, '')}`;
    return { hidden: /hidden/i.test(attribute(tag, 'state')), xml: parts.get(path) ?? '' };
  });
}

/** The first column of each merged range, and its first and last rows, all from 0. */
export function mergesOf(xml: string): { column: number; top: number; bottom: number }[] {
  return tagsIn(xml, 'mergeCell').flatMap((tag) => {
    const range = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attribute(tag, 'ref'));
    return range ? [{ column: columnAt(range[1]), top: +range[2] - 1, bottom: +range[3] - 1 }] : [];
  });
}

/** ECMA-376 Part 1, 18.8.30. */
const BUILT_IN_FORMATS: Readonly<Record<string, string>> = { 2: '0.00', 9: '0%', 10: '0.00%' };
const PLAIN_FORMAT = /^(0+)(?:\.(0+))?[\\ ]*(%?)$/;

export interface NumberFormat {
  /** The least digits before and after the point. */
  readonly whole: number;
  readonly decimals: number;
  readonly percent: boolean;
}

/** Visits each cell that has a format such as 0.00, 000 or 0%. */
export function visitFormats(
  parts: Parts,
  xml: string,
  visit: (row: number, column: number, format: NumberFormat) => void,
): void {
  const styles = parts.get('xl/styles.xml') ?? '';
  const own = tagsIn(styles, 'numFmt');
  const formats = tagsIn(/cellXfs[\s>].*cellXfs>/s.exec(styles)?.[0], 'xf').map((tag) => {
    const id = attribute(tag, 'numFmtId');
    const format = own.find((candidate) => attribute(candidate, 'numFmtId') === id);
    const parsed = PLAIN_FORMAT.exec(BUILT_IN_FORMATS[id] ?? attribute(format, 'formatCode'));
    const [, whole = '', decimals = '', percent] = parsed ?? [];
    return parsed && { whole: whole.length, decimals: decimals.length, percent: percent === '%' };
  });
  if (!formats.some(Boolean)) return;
  for (const [, column, row, rest] of xml.matchAll(FILLED_CELL)) {
    const format = formats[Number(/ s="(\d+)"/.exec(rest)?.[1] ?? 0)];
    if (format) visit(Number(row) - 1, columnAt(column), format);
  }
}
