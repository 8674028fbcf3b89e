/** Bytes to text, and a plain refusal of bytes that are no table. */
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../../../text/errors.ts';
import type { SourceFile } from '../options/options.ts';

/* oxlint-disable no-control-regex -- the marks of binary files */
/** By how a file begins. */
const NOT_TABLES = Object.entries({
  'a PDF': /^%PDF-/,
  'a picture': /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avif|mif))/s,
  'an old .xls workbook, or one with a password': /^\xd0\xcf\x11\xe0/,
  compressed: /^(?:.\x8b|7z\xbc\xaf|Rar!)[^ -~]/s,
  'a Python pickle. From pyBKT, model.params().to_csv("params.csv") saves parameters':
    /^\x80[^\x06-\xff]/,
  JSON: /^(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"/,
  'HTML or XML': /^(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)/i,
});

/** Where jschardet and the web spell an encoding's name differently. */
const SPELLINGS = new Map(
  Object.entries({
    ascii: 'utf-8',
    'utf-8-sig': 'utf-8',
    'utf-16-le': 'utf-16le',
    'utf-16-be': 'utf-16be',
    cp874: 'windows-874',
    cp932: 'shift_jis',
    cp949: 'euc-kr',
  }),
);

/** This holds a class's whole log. Looking at all of a large file would take half as long as reading it. */
const SAMPLE_BYTES = 1e6;

/** The web's encodings, without the Baltic one, for which Western names are too often taken. */
async function encodingOf(bytes: Uint8Array): Promise<string> {
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, {
    encodingEra: chardet.EncodingEra.MODERN_WEB,
    excludeEncodings: ['cp1257'],
    maxBytes: SAMPLE_BYTES,
  });
  const name = `${encoding}`.toLowerCase();
  return SPELLINGS.get(name) ?? name;
}

/** What a decoder puts in place of bytes that are no letter in its encoding. */
export const LOST_LETTER = '\uFFFD';

export interface Text {
  readonly text: string;
  readonly encoding: string;
  /** Says where letters were lost, in a part that the detector did not see. */
  readonly loss?: string;
}

const lineAt = (text: string, index: number): number =>
  text.slice(0, index).split(/\r\n?|\n/).length;

/** `given` is the user's choice of encoding. */
export async function readText(
  { name, bytes, encoding: known }: SourceFile,
  given?: string,
): Promise<Text> {
  const start = String.fromCharCode(...bytes.subarray(0, 1000));
  const [kind] = NOT_TABLES.find(([, pattern]) => pattern.test(start)) ?? [];
  const refusal = (what: string): InputError =>
    new InputError(`"${name}" is not a table: it is ${what}. Save the answers as CSV or as .xlsx.`);
  if (kind) throw refusal(kind);

  const encoding = normalizeEncoding(given ?? known ?? (await encodingOf(bytes))) ?? 'utf-8';
  const text = legacyHookDecode(bytes, encoding);
  const [hole, lost] = [text.indexOf('\0'), text.indexOf(LOST_LETTER)];
  if (hole >= 0) {
    const line = lineAt(text, hole);
    if (line === 1 || (lost >= 0 && lost < hole)) throw refusal('not text');
    throw new InputError(
      `"${name}" is damaged at line ${line}, where null characters stand in place of its text. Export or copy it again.`,
    );
  }
  // Only UTF-8 can hold the mark as a letter of its own.
  if (lost < 0 || (encoding === 'utf-8' && isSoundUtf8(bytes))) return { text, encoding };
  const loss = `"${name}" cannot be read as ${encoding} at line ${lineAt(text, lost)}. Save it as UTF-8 CSV.`;
  if (given || lost < SAMPLE_BYTES) throw new InputError(loss);
  return { text, encoding, loss };
}

function isSoundUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
