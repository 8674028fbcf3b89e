/** How numbers and words are written on the page. */
import { count } from '../../core/text/wording.ts';

export { count };

const withMinus = (text: string): string => text.replace(/^-(?=[0.]*%?$)/, '').replace('-', '−');

/** A dash stands for a value that does not exist. */
function finite(value: number | null | undefined, write: (value: number) => string): string {
  return typeof value === 'number' && Number.isFinite(value) ? withMinus(write(value)) : '–';
}

export function decimal(value: number | null | undefined, digits = 2): string {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return finite(value, (x) =>
    Math.abs(x) < 1000 ? x.toFixed(digits) : x.toLocaleString('en', places),
  );
}

export function percent(value: number | null | undefined, digits = 0): string {
  return finite(value, (x) => `${(100 * x).toFixed(digits)}%`);
}

/** A share, or a difference of two, in percentage points. */
export function points(share: number): string {
  return decimal(100 * share, 1);
}

export function whole(value: number | null | undefined): string {
  return decimal(value, 0);
}

export function significant(value: number | null | undefined, digits = 3): string {
  return finite(value, (x) => x.toLocaleString('en', { maximumSignificantDigits: digits }));
}

export function duration(seconds: number): string {
  if (seconds < 1) return `${significant(Math.max(1, seconds * 1000), 2)} ms`;
  return seconds < 100 ? `${significant(seconds, 2)} s` : `${significant(seconds / 60, 2)} min`;
}

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** A forecast of a wait, to one figure: `20 seconds`, `3 hours`. */
export function roughDuration(seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? ['second', 1];
  return count(Number((seconds / length).toPrecision(1)), unit);
}

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

const LIST = new Intl.ListFormat('en-GB');

/** `a, b and c`. */
export function list(words: readonly string[]): string {
  return LIST.format(words);
}

/** A paragraph of those sentences that apply. */
export function sentences(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
