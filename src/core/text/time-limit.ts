import { InputError } from './errors.ts';

/** On one core, so that whether a request runs does not depend on the computer. */
const MOST_HOURS = 3;

export function withinTimeLimit(seconds: number): boolean {
  return seconds <= 3600 * MOST_HOURS;
}

/** Refuses `work` that is forecast to take too long, and says what to use `fewer` of. */
export function checkTimeLimit(seconds: number, work: string, fewer: string): void {
  if (withinTimeLimit(seconds)) return;
  const hours = Math.ceil(seconds / 3600).toLocaleString('en');
  throw new InputError(
    `${work} could take ${hours} hours on one core, and the limit is ${MOST_HOURS}. Use fewer ${fewer}.`,
  );
}
