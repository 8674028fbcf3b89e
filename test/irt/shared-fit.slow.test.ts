import { mean, sampleVariance } from 'simple-statistics';
import { expect, it } from 'vitest';
import { fitPoint } from '../../src/core/models/fit.ts';
import { classOf } from './sparse-class.ts';

/** The default prior of ln a, whose true value is 0. */
const PRIOR = { mean: Math.log(0.7), variance: 0.75 ** 2 };

it.each([
  ['irt-1pl', 2, 60, 450, 15, 40],
  ['irt-1pl', 9, 9, 40, 40, 150],
  ['irt-1pl', 15, 50, 50, 15, 80],
  ['irt-1pl', 80, 80, 100, 100, 20],
  ['irt-1pl', 300, 300, 8, 8, 80],
  ['dir', 4, 50, 200, 15, 40],
])(
  '%s’s a is centred and covered at %i answers an item, to within three standard errors',
  (model, _, students, items, steps, classes) => {
    const found = Array.from({ length: classes }, (__, seed) => {
      const data = classOf(students, items, steps, seed + 1, model === 'dir' ? 0.15 : 0);
      return fitPoint({ model, data }).estimates[0];
    });
    const logs = found.map(({ estimate }) => Math.log(estimate));
    const variance = sampleVariance(logs);
    // To first order, the prior draws an estimate towards its mean by the ratio of their variances.
    const expected = (PRIOR.mean * variance) / PRIOR.variance;
    expect(Math.abs(mean(logs) - expected)).toBeLessThan(3 * Math.sqrt(variance / classes));
    // An undetermined value's interval spans the whole range, so it counts as a miss.
    const held = found.filter((a) => a.low < 1 && a.high > 1 && !a.undetermined).length;
    expect(held / classes).toBeGreaterThan(0.95 - 3 * Math.sqrt((0.95 * 0.05) / classes));
  },
);
