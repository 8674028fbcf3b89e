import { readNumber } from '../../state/fields.ts';

export interface Quantity {
  /** As it is written, so 89 for `89%`. */
  readonly value: number;
  readonly percent: boolean;
}

const ANY = { min: -Infinity, max: Infinity };

/** Reads `0.25`, `0,25`, `1,358`, `89%` or `± 0.02`. */
export function readQuantity(text: string): Quantity | undefined {
  const bare = text.replace(/^\s*[±≈~<>]/, '').replace(/%\s*$/, '');
  try {
    return { value: readNumber('', bare, ANY), percent: /%\s*$/.test(text) };
  } catch {
    return undefined;
  }
}

/** Whether a typed number is within `within` of the right one. A share may be given as 0.89, 89% or 89. */
export function isClose(typed: string, right: string, within: string): boolean {
  const [given, wanted, slack] = [typed, right, within].map(readQuantity);
  if (!given || !wanted || !slack) return false;
  const inUnits = ({ value, percent }: Quantity): number =>
    percent && !wanted.percent ? value / 100 : value;
  const readings = [inUnits(given)];
  if (wanted.percent && !given.percent && Math.abs(given.value) <= 1) {
    readings.push(100 * given.value);
  }
  if (!wanted.percent && !given.percent && Math.abs(wanted.value) < 1 && given.value > 1) {
    readings.push(given.value / 100);
  }
  // 1,358 is 1.358 to those who write a decimal comma.
  if (/^[^,.]+,\d{3}$/.test(typed.trim())) readings.push(given.value / 1000);
  const most = inUnits(slack) + 1e-9 * Math.abs(wanted.value);
  return readings.some((value) => Math.abs(value - wanted.value) <= most);
}
