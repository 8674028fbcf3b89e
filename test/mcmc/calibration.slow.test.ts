import { expect, test } from 'vitest';
import { calibrate, chiSquare, CHI_SQUARE_LIMIT, RANK_BINS } from './calibration.ts';

test.each([
  ['hot-dina', 'practice'],
  ['hot-dina', 'step'],
  ['hot-nida', 'practice'],
  ['hot-nida', 'step'],
])(
  '%s on the %s clock has uniform ranks, and intervals that cover the truth',
  async (model, clock) => {
    const tallies = [...(await calibrate(model, clock, 30, 1)).values()];
    const total = (of: (tally: (typeof tallies)[0]) => number) =>
      tallies.reduce((sum, tally) => sum + of(tally), 0);
    const ranks = Array.from({ length: RANK_BINS }, (_, bin) => total((tally) => tally.ranks[bin]));
    expect(chiSquare(ranks)).toBeLessThan(CHI_SQUARE_LIMIT);
    // About 800 intervals give a standard error of 0.8 points.
    const coverage = total((tally) => tally.covered) / total((tally) => tally.intervals);
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.025);
  },
);
