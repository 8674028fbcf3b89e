import { InputError } from '../../../text/errors.ts';

/** The most that is read. docs/your-data.md states them. */
export const LIMITS = {
  megabytes: 400,
  rows: 5_000_000,
  columns: 20_000,
  answers: 10_000_000,
  /** Of a workbook, a Q-matrix or a parameter file, which are held whole. */
  cells: 25_000_000,
} as const;

const written = (amount: number): string => amount.toLocaleString('en');

/** Lets a caller refuse a file by its size, before loading it. */
export function checkFileSize(name: string, bytes: number, state = ''): void {
  if (bytes <= LIMITS.megabytes * 1e6) return;
  const size = `${written(Math.ceil(bytes / 1e6))} MB${state}`;
  throw new InputError(`"${name}" is ${size}, and the limit is ${LIMITS.megabytes} MB.`);
}

/** `found` may be a count so far, so that the reading stops as soon as it passes the limit. */
export function checkLimit(what: Exclude<keyof typeof LIMITS, 'megabytes'>, found: number): void {
  if (found <= LIMITS[what]) return;
  throw new InputError(
    `The file has ${written(found)} ${what} or more, and the limit is ${written(LIMITS[what])}.`,
  );
}
