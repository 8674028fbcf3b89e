/** What the grids that draw only the cells in sight have in common. */
import { defaultRangeExtractor, type Range } from '@tanstack/react-virtual';

/** How far each key moves the cursor, down and across. */
export const MOVES: ReadonlyMap<string, readonly [number, number]> = new Map([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
  ['PageUp', [-10, 0]],
  ['PageDown', [10, 0]],
  ['Home', [0, -Infinity]],
  ['End', [0, Infinity]],
]);

/** The rows or columns in sight, and these too, such as one that is pinned or has the cursor. */
export const keeping =
  (...kept: number[]) =>
  (range: Range): number[] =>
    [...new Set([...kept, ...defaultRangeExtractor(range)])]
      .filter((at) => at >= 0 && at < range.count)
      .toSorted((x, y) => x - y);
