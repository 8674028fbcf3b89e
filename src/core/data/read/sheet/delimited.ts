import Papa from 'papaparse';
import { InputError } from '../../../text/errors.ts';
import { checkLimit } from './limits.ts';
import { commonest, hasText, type Rows } from './rows.ts';

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

const singleSpaced = (text: string): string => text.replace(/ {2,}/g, ' ').replace(/^ | $/gm, '');

interface Chunk {
  readonly rows: string[][];
  /** The first of them with a stray quotation mark, if any has one. */
  readonly misquoted?: number;
  /** Whether any cell holds a line break. */
  readonly wrapped: boolean;
  readonly from: number;
}

/** Small enough that a chunk's cells die before the garbage collector has to move them. */
const CHUNK_SIZE = 1 << 12;

/**
 * The text's rows, a chunk at a time. `literal` ignores quotation marks. Papa Parse's own chunking
 * recurses once for each chunk, and takes quadratic time over a long row.
 */
function* chunksOf(text: string, delimiter: string, literal: boolean): Generator<Chunk> {
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: literal });
  for (let from = 0, size = CHUNK_SIZE; from < text.length;) {
    // Chunks that all end alike, at a line's end, let the parser stay optimised.
    const end = text.indexOf('\n', from + size) + 1 || text.length;
    const chunk = text.slice(from, end);
    const more = end < text.length;
    const parsed = parser.parse(chunk, 0, more) as Papa.ParseResult<string[]>;
    const { data: rows, errors, meta } = parsed;
    // A fault beyond the last whole row may only be the chunk's end, and is met again if not.
    const misquoted = errors.find(({ row = 0 }) => row < rows.length)?.row;
    const breaks = more ? rows.length : rows.length - 1;
    const wrapped = chunk.includes('"') && countLines(chunk.slice(0, meta.cursor)) > breaks;
    yield { rows, misquoted, wrapped, from };
    from += meta.cursor;
    size = rows.length > 0 ? Math.max(CHUNK_SIZE, size / 2) : size * 4;
  }
}

/** `source` is what messages call the text. */
export function delimitedRows(raw: string, source: string): Rows {
  // Papa Parse merges rows where line ends are mixed.
  let text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
  checkLimit('rows', countLines(text) - 1);
  const delimiter = guessDelimiter(text);
  if (delimiter === ' ') text = singleSpaced(text);
  const literal = delimiter === '\t' && text.includes('"') && hasStrayQuotes(text);

  return (visit) => {
    let line = 1;
    for (const { rows, misquoted, wrapped, from } of chunksOf(text, delimiter, literal)) {
      for (let row = 0; row < rows.length; row++) {
        if (row === misquoted) {
          throw new InputError(
            `Line ${line} of ${source} has a quotation mark that does not close its cell.`,
          );
        }
        const cells = rows[row];
        if (
          (hasText(cells[0]) || cells.some(hasText)) &&
          visit(cells, line, from / text.length) === 'stop'
        )
          return;
        line += wrapped ? 1 + countLines(cells.join()) : 1;
      }
    }
  };
}

/** In order of preference, since a comma may be a decimal comma and a space may be in a name. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];

/** The delimiter that splits the first rows most evenly. Papa Parse's own guess trips on titles. */
function guessDelimiter(text: string): string {
  const sample = text
    .trimStart()
    .slice(0, 1 << 18)
    .split('\n', 1000)
    .join('\n');
  const scores = DELIMITERS.map((delimiter) => {
    const spaced = delimiter === ' ' ? singleSpaced(sample) : sample;
    const { data } = Papa.parse<string[]>(spaced, { delimiter, newline: '\n', preview: 100 });
    const widths = data.map((cells) => cells.length).filter((width) => width > 1);
    const usual = commonest(widths);
    const score = widths.length + widths.filter((width) => width === usual).length;
    return delimiter === ' ' ? score / 3 : score;
  });
  const best = DELIMITERS[scores.indexOf(Math.max(...scores))];
  // In `a, "b, c"` the quotation mark opens a cell only if the space belongs to the delimiter.
  const padded = sample.includes(`${best} "`) && !sample.replaceAll(`${best} `, '').includes(best);
  return padded ? `${best} ` : best;
}

/** DataShop writes tabs without quoting, so a cell of its may begin with a mere quotation mark. */
function hasStrayQuotes(text: string): boolean {
  if (!/(?:^|\t)"/m.test(text)) return true;
  const swallowsRows = (cell: string): boolean => cell.includes('\n') && cell.includes('\t');
  for (const { rows, misquoted, wrapped } of chunksOf(text, '\t', false)) {
    if (misquoted !== undefined || (wrapped && rows.flat().some(swallowsRows))) return true;
  }
  return false;
}
