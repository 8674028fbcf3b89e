import { scratch } from '../../math/scratch.ts';
import { logStayOf } from '../latent-class/structure.ts';
import type { Layout } from './layout.ts';

/**
 * The table of transitions has rows of four cells: the chances of learning and of not learning across
 * a gap, and then the slopes of their logs in ln(1 − learn), the first with its sign changed.
 */
export const LEARNED = 0;
export const STAYED = 1;
export const LEARNED_SLOPE = 2;
export const STAYED_SLOPE = 3;

/** Each gap's row is followed by one in which learning is ruled out, and one in which it must happen. */
export const BARRED = 4;
export const FORCED = 8;
/** The row that follows a track's last answer. It takes every student who is left. */
export const END_ROW = 0;

export function rowOf(gap: number): number {
  return 4 + 12 * gap;
}

export function createTransitions({ ticks }: Layout): Float64Array {
  const rows = scratch(rowOf(ticks.length));
  rows[END_ROW + LEARNED] = 1;
  return rows;
}

/** Xu & Mostow 2014, Equation 4, once for each tick. A rate of 0 or 1 is kept just off it. */
export function fillTransitions(
  { ticks, firstGap }: Layout,
  skill: number,
  learn: number,
  rows: Float64Array,
): void {
  const logStay = logStayOf(Math.max(learn, 1e-250));
  for (let gap = firstGap[skill]; gap < firstGap[skill + 1]; gap++) {
    const row = rowOf(gap);
    const wait = ticks[gap];
    const stayed = wait === 0 ? 1 : Math.exp(wait * logStay);
    const learned = wait === 0 || stayed < 0.999 ? 1 - stayed : -Math.expm1(wait * logStay);
    rows[row + LEARNED] = rows[row + FORCED + LEARNED] = learned;
    rows[row + STAYED] = rows[row + BARRED + STAYED] = stayed;
    rows[row + LEARNED_SLOPE] = rows[row + FORCED + LEARNED_SLOPE] =
      wait === 0 ? 0 : (wait * stayed) / learned;
    rows[row + STAYED_SLOPE] = rows[row + BARRED + STAYED_SLOPE] = wait;
  }
}
