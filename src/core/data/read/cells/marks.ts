/** What a cell says as a mark, in any of the ways that marks are written. */
import { isUnanswered, parseNumber, plainly, SCORE_WORDS } from './cells.ts';

export interface Mark {
  /** A `verdict` is a word or a sign for right or wrong. */
  readonly form: 'number' | 'percent' | 'fraction' | 'verdict';
  readonly score: number;
  /** The full marks that the cell itself states, or NaN. */
  readonly outOf: number;
}

const verdicts = (score: number, words: string): [string, number][] =>
  words.split(' ').map((word) => [word, score]);

const VERDICTS = new Map([
  ...SCORE_WORDS,
  ...verdicts(1, '+ ✅ ☑ √ ○ 〇 ◯ ja oui sí si sì sim да richtig juste correcto correcta correto'),
  ...verdicts(1, 'corretto vero verdadeiro goed waar верно правильно истина 正解 正确 对 정답'),
  ...verdicts(0, '❌ ✕ ✖ × nein nee nej non não нет incorrecto incorrecta incorreto errado errato'),
  ...verdicts(0, 'sbagliato fout onwaar неверно неправильно ложь 不正解 错误 错 오답'),
]);

const ABSENT = /^(?:abs\.?|exc\.?|exempt|study|unanswered|not answered|--\s*\/.*|#[A-Z/0]+[!?])$/i;

/** A test for cells that hold no answer, of which `words` are the user's own. */
export function absences(words: readonly string[] = []): (text: string) => boolean {
  const own = new Set(words.map(outcomeKey));
  return (text) =>
    isUnanswered(text) || ABSENT.test(text) || (own.size > 0 && own.has(outcomeKey(text)));
}

/** Whether a cell is empty or a dash, which `--blanks wrong` counts as a wrong answer. */
export const isDash = (text: string): boolean => /^[-–—]?$/.test(text);

/** Equal for outcomes that differ only in case, or in how a number is written. */
export function outcomeKey(text: string): string | number {
  const number = parseNumber(text.trim());
  return Number.isNaN(number) ? text.trim().toLowerCase() : number;
}

const WITH_UNIT = /^([\d.,+-]+)\s*(?:(%)|(?:\/|of|out of)\s*([\d.,]+)|pts?\.?|points?|marks?)$/i;

/** From "7", "70%", "7/10" or "right". */
export function parseMark(cell: string): Mark | undefined {
  const text = plainly(
    cell.includes('½') ? cell.replace(/(?<=\d)½/, '.5').replace('½', '0.5') : cell,
  );
  const number = parseNumber(text);
  if (Number.isFinite(number)) return { form: 'number', score: number, outOf: NaN };
  const verdict = VERDICTS.get(text.toLowerCase().replace('\uFE0F', ''));
  if (verdict !== undefined) return { form: 'verdict', score: verdict, outOf: 1 };
  const [, digits = '', percent, full] = WITH_UNIT.exec(text) ?? [];
  const [score, outOf] = [parseNumber(digits), parseNumber(full ?? '')];
  if (!Number.isFinite(score) || (full && !(outOf > 0))) return undefined;
  if (percent) return { form: 'percent', score, outOf: 100 };
  return { form: full ? 'fraction' : 'number', score, outOf };
}

const UNIT = String.raw`\s*(?:p|pts?|pkt|points?|marks?|punkte?|punt[oi]s?|pontos?|punten|poäng|балл\p{L}*|点|分)\.?`;
const OUT_OF = String.raw`(?:out of|max(?:imum)?\.?:?|sur|von|sobre|из|\/)\s*`;
const AMOUNT = String.raw`(\d+(?:[.,]\d+)?)`;
const STATED = [
  String.raw`^(.*?\S)\s*[([]\s*${OUT_OF}${AMOUNT}(?:${UNIT})?\s*[)\]]$`,
  String.raw`^(.*?\S)\s*[([]\s*${AMOUNT}${UNIT}\s*[)\]]$`,
  String.raw`^(.*?[^\s,])[\s,]+(?:${OUT_OF})${AMOUNT}(?:${UNIT})?$`,
  String.raw`^(.*?\S)\s*<[^>]*MaxPoints:${AMOUNT}.*>$`,
  String.raw`^(.*?\S)\s*\[Total Pts: (?:up to )?${AMOUNT}.*$`,
].map((pattern) => new RegExp(pattern, 'iu'));
/** These numbers may as well be an id, a year or part of a name. */
const HINTED = [
  String.raw`^(.*?\S)\s*[([]\s*${AMOUNT}\s*\p{L}*\.?\s*[)\]]$`,
  String.raw`^(.*?\p{L}.*?)\s*\/${AMOUNT}$`,
  String.raw`^(.*?[^\s,:-])[\s,:-]+${AMOUNT}${UNIT}$`,
].map((pattern) => new RegExp(pattern, 'iu'));

export interface HeadingMarks {
  /** The heading without them. */
  readonly name: string;
  readonly outOf: number;
  /** Whether its words say that the number is the full marks. */
  readonly stated: boolean;
}

/** From "Q. 1 /2.00", "Essay (5 pts)" or "Quiz (10)". */
export function marksInHeading(heading: string): HeadingMarks | undefined {
  const text = plainly(heading).replace(/\s+/g, ' ');
  if (!/\d/.test(text) || /^[\p{L}_]* ?[\d.]+$/u.test(text)) return undefined;
  for (const pattern of [...STATED, ...HINTED]) {
    const [, name, amount = ''] = pattern.exec(text) ?? [];
    const outOf = parseNumber(amount);
    if (outOf > 0) return { name, outOf, stated: STATED.includes(pattern) };
  }
  return undefined;
}

/** From a cell in a row of full marks: "10", "/10" or "10 pts". NaN where it holds none. */
export function parseFullMarks(cell: string): number {
  const mark = parseMark(cell);
  const outOf =
    mark?.form === 'verdict' ? NaN : (mark?.score ?? marksInHeading(`x ${cell}`)?.outOf);
  return outOf !== undefined && outOf > 0 ? outOf : NaN;
}

/** Marks a response 1 or 0 against the right one. */
export const markAgainst =
  (isAbsent: (text: string) => boolean) =>
  (response: string, key: string): string => {
    if (outcomeKey(response) === outcomeKey(key) && key !== '') return '1';
    return isAbsent(response) ? response : key === '' ? '' : '0';
  };
