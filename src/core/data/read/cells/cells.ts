/** What the text of one cell means. */
import { unguard } from '../../csv.ts';

/** ASCII that cleaning would leave alone, as it does most cells. */
const CLEAN = /^(?![ '])[ -~]*(?<! )$/;

export function cleanName(cell: string): string {
  if (CLEAN.test(cell)) return cell;
  return unguard(cell.trim()).trim().replaceAll('\u00a0', ' ').normalize();
}

/** Full-width characters and the typographer's minus, as ASCII. */
export const plainly = (text: string): string =>
  CLEAN.test(text) ? text : text.normalize('NFKC').replace('−', '-');

/** A heading without case, spaces or underscores, so that "User ID" and "user_id" are one. */
export function headingKey(heading: string): string {
  return plainly(heading)
    .toLowerCase()
    .replace(/[\s_.-]+/g, '');
}

const BLANK = /^(?:[.-]?|NA|#?N\/A|n\/a|NaN|nan|NULL|null|noskill)$/;

/** Whether a cell is empty, or holds what R, pandas, SQL or a tutor write for "empty". */
export function isBlank(name: string): boolean {
  return BLANK.test(name);
}

const NUMBER = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;

/** A number with a decimal point or a decimal comma, or else NaN. */
export function parseNumber(cell: string): number {
  const text = plainly(cell);
  return NUMBER.test(text) ? Number(text.replace(',', '.')) : NaN;
}

const wordsFor = (score: number, words: string): [string, number][] =>
  words.split(',').map((word) => [word, score]);

export const SCORE_WORDS: ReadonlyMap<string, number> = new Map([
  ...wordsFor(1, 'true,t,yes,y,correct,right,pass,passed,success,wahr,vrai,verdadero,✓,✔'),
  ...wordsFor(0, 'false,f,no,n,incorrect,wrong,fail,failed,failure,falsch,faux,falso,✗,✘'),
  ...wordsFor(0, 'hint,initial_hint,hint_level_change,error,bug'),
  ...wordsFor(0.5, 'partial,partially correct'),
]);

const UNANSWERED =
  /^(?:[-–—.?]*|#?n\/?a|nan|null|none|missing|absent|ex|excused|not yet graded|requires grading)$/i;

export function isUnanswered(text: string): boolean {
  return UNANSWERED.test(text);
}

/** A score from a number, a word such as TRUE, "80%" or "3 / 4", or else NaN. */
export function parseScore(cell: string): number {
  if (cell === '0' || cell === '1') return Number(cell);
  const text = plainly(cell);
  if (text.endsWith('%')) return parseNumber(text.slice(0, -1).trim()) / 100;
  const parts = text.split('/');
  const score =
    parts.length === 2
      ? parseNumber(parts[0].trim()) / parseNumber(parts[1].trim())
      : (SCORE_WORDS.get(text.toLowerCase()) ?? parseNumber(text));
  return Number.isFinite(score) ? score : NaN;
}

export function isBinary(text: string): boolean {
  const score = parseScore(text);
  return score === 0 || score === 1;
}
