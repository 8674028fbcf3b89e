/** Reads an order column's cells as numbers that sort. */
import { naturalOrder } from '../../../text/wording.ts';
import { isBlank, parseNumber } from './cells.ts';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const CLOCK =
  /(?:^|[\sT,_-])(\d{1,2})[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*(?:([+-])(\d\d):?(\d\d)?)?/i;
const PLAIN_ISO = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
const GROUPED_DIGITS = /^\d{1,3}([,. '’\u00a0\u202f])\d{3}(?:\1\d{3})*$/;
const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl'];

let months: Map<string, number> | undefined;

/** The month, from 1, that a word names in full or in short. */
function monthNamed(word: string): number | undefined {
  months ??= new Map([
    ['sept', 9],
    ...MONTH_LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const format = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        const name = (m: number): string =>
          format.format(Date.UTC(2000, m)).toLowerCase().replace('.', '');
        return Array.from({ length: 12 }, (_, m): [string, number] => [name(m), m + 1]);
      }),
    ),
  ]);
  return months.get(word.toLowerCase());
}

function dayOf(year: number, month: number, day: number): number {
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return NaN;
  return Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day);
}

function parseDate(text: string, order: DateOrder): number {
  const digits = text.match(/\d+/g) ?? [];
  const [a, b, c] = digits.map(Number);
  const yearFirst = digits[0]?.length === 4;
  // The last such word, since a weekday may come first and "mar" is Tuesday in French.
  const month = text
    .match(/\p{L}{3,}/gu)
    ?.map(monthNamed)
    .findLast(Boolean);
  if (month) return digits.length === 2 ? dayOf(yearFirst ? a : b, month, yearFirst ? b : a) : NaN;
  if (digits.length !== 3) return NaN;
  if (yearFirst) return dayOf(a, b, c);
  return order === 'dmy' ? dayOf(c, b, a) : dayOf(c, a, b);
}

type Parser = (text: string) => number;

/** Milliseconds from a date, a time of day or both, or else NaN. Each day is parsed once. */
function timeParser(order: DateOrder): Parser {
  const days = new Map<string, number>();
  return (text) => {
    if (PLAIN_ISO.test(text)) return Date.parse(`${text.replace(' ', 'T')}Z`);
    const clock = CLOCK.exec(text);
    if (!clock) return parseDate(text, order);
    const [whole, hours, minutes, seconds = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] =
      clock;
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const zone = (+zoneHours * 60 + +zoneMinutes) * (sign === '-' ? -1 : 1);
    const date = `${text.slice(0, clock.index)} ${text.slice(clock.index + whole.length)}`;
    let day = days.get(date);
    if (day === undefined) days.set(date, (day = /\d/.test(date) ? parseDate(date, order) : 0));
    return day + ((hour * 60 + +minutes - zone) * 60 + parseNumber(seconds)) * 1000;
  };
}

/** Numbers, which may all be whole ones with their thousands set apart, as in 1,221,878. */
function numberParser(texts: readonly string[]): Parser {
  const grouped = texts.every((text) => /^\d{0,3}$/.test(text) || GROUPED_DIGITS.test(text));
  return grouped ? (text) => parseNumber(text.replace(/\D/g, '')) : parseNumber;
}

/** Ranks for labels that differ only in a closing number, such as "week 9" and "week 10". */
function labelRanks(texts: readonly string[]): number[] | undefined {
  const stems = new Set(texts.filter(Boolean).map((text) => text.replace(/\d+$/, '')));
  if (stems.size !== 1) return undefined;
  const ranks = texts.map(() => NaN);
  naturalOrder(texts).forEach((code, rank) => (ranks[code] = texts[code] ? rank : NaN));
  return ranks;
}

/**
 * A key for each cell, with NaN for a blank one, under each reading that fits them all. Where none
 * does, `misfit` is the cell at which the best one failed.
 */
export function sortKeys(
  cells: readonly string[],
  given?: DateOrder,
): { readings: number[][]; misfit: number } {
  const texts = cells.map((text) => (isBlank(text) ? '' : text));
  let misfit = 0;
  const readAll = (parse: Parser): number[][] => {
    const keys: number[] = [];
    for (const text of texts) {
      const key = text ? parse(text) : NaN;
      if (text && Number.isNaN(key)) break;
      keys.push(key);
    }
    misfit = Math.max(misfit, keys.length);
    return keys.length === texts.length ? [keys] : [];
  };
  const numbers = readAll(numberParser(texts));
  if (numbers.length > 0) return { readings: numbers, misfit };
  const yearFirst = texts.every((text) => /^(?:\d{4}|$)/.test(text));
  const orders = given ? [given] : DATE_ORDERS.slice(0, yearFirst ? 1 : 2);
  const times = orders.map(timeParser).flatMap(readAll);
  const ranks = times.length === 0 && labelRanks(texts);
  return { readings: ranks ? [ranks] : times, misfit };
}

/** Whether text is a date or a time of day. A day and a month suffice where the month is a word. */
export function looksLikeTime(text: string): boolean {
  if (!/\d/.test(text) || text.length > 50) return false;
  if (/(?:^|[\sT])\d\d?:\d\d(?!\d)|^\d{1,4}([-/.]) ?\d\d?\1 ?\d{1,4}\.?$|\d月\d+日/.test(text))
    return true;
  const words = text.match(/\p{L}{3,}/gu) ?? [];
  // Not "Jan 2", who may be a pupil, unless a year follows.
  const dated = /^\d|\d\D+\d/.test(text) && words.length <= 2;
  return dated && words.some((word) => monthNamed(word) !== undefined);
}

/** The same, or a day and a month such as "9/2", which in a cell of scores would be a fraction. */
export const looksLikeDay = (text: string): boolean =>
  looksLikeTime(text) ||
  /^(?:0?[1-9]|[12]\d|3[01])(?:\/(?:0?[1-9]|[12]\d|3[01])|\.\d\d?\.)$/.test(text);
