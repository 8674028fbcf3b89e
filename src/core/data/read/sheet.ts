/** Turns a file's bytes into rows of text, whether it is delimited text or a workbook. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../../errors.ts';
import { delimitedRows } from './delimited.ts';
import { checkFileSize } from './limits.ts';
import type { ReadOptions, SourceFile } from './options.ts';
import type { Rows } from './rows.ts';

export interface Sheet {
  readonly rows: Rows;
  /** For text. */
  readonly encoding?: string;
  /** For a workbook: the sheet that was read, and all that it has. */
  readonly sheet?: string;
  readonly sheets: readonly string[];
}

const NOT_TABLES = [
  // oxlint-disable-next-line no-control-regex -- a zero byte is the mark of a binary file
  { pattern: /\0/, kind: 'holds zero bytes, as .xls and compressed files do' },
  { pattern: /^\s*(?:\[\s*)?\{\s*"/, kind: 'is JSON' },
  { pattern: /^\s*<(?:\?xml|!doctype|html|table)/i, kind: 'is HTML or XML' },
];

export async function openSheet(file: SourceFile, options: ReadOptions = {}): Promise<Sheet> {
  const { name, bytes } = file;
  checkFileSize(name, bytes.length);
  const isZip = [0x50, 0x4b, 3, 4].every((byte, i) => bytes[i] === byte);
  if (isZip) return (await import('./workbook.ts')).openWorkbook(file, options.sheet);
  const encoding = options.encoding ?? file.encoding ?? (await encodingOf(bytes));
  const text = legacyHookDecode(bytes, encoding);
  const start = text.slice(0, 10_000);
  const kind = NOT_TABLES.find(({ pattern }) => pattern.test(start))?.kind;
  if (kind)
    throw new InputError(`"${name}" is not a table: it ${kind}. Save it as CSV or as .xlsx.`);
  // Lost letters could merge two names. Only UTF-8 that was found sound holds this mark of its own.
  if ((options.encoding || encoding !== 'UTF-8') && text.includes('\uFFFD')) {
    throw new InputError(
      `"${name}" cannot be read as ${encoding ?? 'text'}. Save it as UTF-8 CSV.`,
    );
  }
  return { rows: delimitedRows(text, `"${name}"`), encoding, sheets: [] };
}

/** The encodings that are told apart, by jschardet's name and the web's. */
const ENCODINGS = new Map([
  ['ascii', 'UTF-8'],
  ['utf-8', 'UTF-8'],
  ['utf-16', 'UTF-16'],
  ['utf-16-le', 'UTF-16LE'],
  ['utf-16-be', 'UTF-16BE'],
  ['cp1252', 'windows-1252'],
]);

/** Every byte is looked at, since a file's only accent may be in its last line. */
async function encodingOf(bytes: Uint8Array): Promise<string | undefined> {
  const { chardet } = await import('jschardet');
  const among = { includeEncodings: [...ENCODINGS.keys()], compatNames: false };
  return ENCODINGS.get(
    chardet.detect(bytes, { ...among, maxBytes: bytes.length + 1 }).encoding ?? '',
  );
}
