/** Bytes to text, and a plain refusal of bytes that are no table. */
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { InputError } from '../../text/errors.ts';
import type { SourceFile } from './options.ts';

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
    macroman: 'macintosh',
    maccyrillic: 'x-mac-cyrillic',
  }),
);

const CONTEXT_BYTES = 1024;

/**
 * A list of names scores about the same in several encodings, so Windows-1252, the commonest, wins
 * with this share of the best score. An accent and the next letter often pass for a Big5 character.
 * GB18030 is put first on the structure of its bytes, with no higher score.
 */
const closeTo = (name: string): number => (name === 'big5' ? 0.15 : name === 'gb18030' ? 1 : 0.85);

/** Such bytes say nothing of the encoding. UTF-16 has zeros, and ISO-2022 has escapes. */
const isPlain = (byte: number): boolean => byte > 0 && byte < 0x80 && byte !== 0x1b;

function firstAccent(bytes: Uint8Array): number {
  let at = 0;
  while (at < bytes.length && isPlain(bytes[at])) at++;
  return at;
}

/** The detector reads a window of the file, which is put at the first accent, however late that is. */
async function likeliestEncoding(bytes: Uint8Array): Promise<string> {
  const { chardet } = await import('jschardet');
  const accent = firstAccent(bytes);
  const from = accent < bytes.length ? Math.max(0, accent - CONTEXT_BYTES) : accent;
  const ranked = chardet
    .detectAll(bytes.subarray(from), { ignoreThreshold: true, preferSuperset: true })
    .flatMap(({ encoding, confidence }) => {
      const name = normalizeEncoding(SPELLINGS.get(`${encoding}`.toLowerCase()) ?? `${encoding}`);
      return name ? [{ name, confidence }] : [];
    });
  const [best = { name: 'utf-8', confidence: 1 }] = ranked;
  const western = ranked.find(({ name }) => name === 'windows-1252');
  const isClose = western && western.confidence > closeTo(best.name) * best.confidence;
  return isClose ? western.name : best.name;
}

/** `given` is the user's choice of encoding. */
export async function readText(
  { name, bytes, encoding: known }: SourceFile,
  given?: string,
): Promise<{ text: string; encoding: string }> {
  const start = String.fromCharCode(...bytes.subarray(0, 1000));
  const [kind] = NOT_TABLES.find(([, pattern]) => pattern.test(start)) ?? [];
  const refusal = (what: string): InputError =>
    new InputError(`"${name}" is not a table: it is ${what}. Save the answers as CSV or as .xlsx.`);
  if (kind) throw refusal(kind);

  const encoding = normalizeEncoding(given ?? known ?? (await likeliestEncoding(bytes))) ?? 'utf-8';
  const text = legacyHookDecode(bytes, encoding);
  const hole = text.indexOf('\0');
  const line = hole < 0 ? 0 : text.slice(0, hole).split(/\r\n?|\n/).length;
  if (line > 0 && (line === 1 || text.slice(0, hole).includes('\uFFFD'))) throw refusal('not text');
  if (line > 0) {
    throw new InputError(
      `"${name}" is damaged at line ${line}, where null characters stand in place of its text. Export or copy it again.`,
    );
  }
  // Lost letters could merge two names. Only UTF-8 holds this mark of its own.
  if (text.includes('\uFFFD') && !(encoding === 'utf-8' && isSoundUtf8(bytes))) {
    throw new InputError(`"${name}" cannot be read as ${encoding}. Save it as UTF-8 CSV.`);
  }
  return { text, encoding };
}

function isSoundUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
