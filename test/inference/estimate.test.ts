import { describe, expect, it } from 'vitest';
import { estimate, joinEstimations } from '../../src/core/inference/estimate.ts';
import { addCounts } from '../../src/core/inference/problem.ts';
import * as specs from '../../src/core/inference/specs.ts';

const defaults = { switches: {}, seed: 1, mle: false, fixed: {}, bounds: {}, intervals: true };
const mle = { ...defaults, mle: true };
const block = (quantity, count = 1, more = {}) => ({
  spec: { ...quantity, ...specs.perSkill },
  keys: Array.from({ length: count }, (_, i) => `k${i}`),
  ...more,
});

const coin = (quantity, heads, tails) => ({
  blocks: { p: block(quantity) },
  cost: 1,
  logLikelihood({ p }) {
    addCounts(p, 0, heads, tails);
    return heads * Math.log(p.value[0]) + tails * Math.log(1 - p.value[0]);
  },
});

describe('a proportion', () => {
  it('has the textbook estimate and arcsine interval under mle', () => {
    const [{ estimate: p, low }] = estimate(coin(specs.learn, 300, 700), mle).estimates;
    expect(p).toBeCloseTo(0.3, 7);
    expect(Math.asin(Math.sqrt(low))).toBeCloseTo(
      Math.asin(Math.sqrt(0.3)) - 1.96 / Math.sqrt(4000),
      5,
    );
  });

  it('stays off 0 by default, and is still determined', () => {
    const [value] = estimate(coin(specs.learn, 0, 99), defaults).estimates;
    expect(value.estimate).toBeCloseTo(0.005, 6);
    expect(value.undetermined).toBeUndefined();
  });

  it('gets the likelihood-ratio interval when mle puts it at 0 or 1, unless answers are few', () => {
    const [[none], [all], [few]] = [
      [0, 500],
      [500, 0],
      [0, 2],
    ].map(([heads, tails]) => estimate(coin(specs.learn, heads, tails), mle).estimates);
    expect([none.low, all.high, none.undetermined, few.undetermined]).toEqual([
      0,
      1,
      undefined,
      true,
    ]);
    expect(500 * Math.log(1 - none.high)).toBeCloseTo(-1.92, 1);
    expect(500 * Math.log(all.low)).toBeCloseTo(-1.92, 1);
  });

  it('is undetermined, with the whole range, when there are no data', () => {
    for (const options of [defaults, mle]) {
      const [value] = estimate(coin(specs.learn, 0, 0), options).estimates;
      expect(value).toMatchObject({ low: 0, high: 1, undetermined: true });
    }
  });

  it('has no cap on guess, and keeps slip below one half except under mle', () => {
    expect(estimate(coin(specs.guess, 80, 20), defaults).estimates[0].estimate).toBeCloseTo(
      80.5 / 101,
      4,
    );
    const [slip] = estimate(coin(specs.slip, 80, 20), defaults).estimates;
    expect(slip.estimate).toBeLessThan(0.5);
    expect(slip.atBound).toBe(true);
    expect(estimate(coin(specs.slip, 80, 20), mle).estimates[0].estimate).toBeCloseTo(0.8, 6);
  });

  it('obeys fixed values and bounds', () => {
    const problem = coin(specs.learn, 30, 70);
    const held = estimate(problem, { ...mle, fixed: { learn: 0.5 } });
    expect(held).toMatchObject({ freeParameters: 0, estimates: [{ estimate: 0.5, low: 0.5 }] });
    expect(held.logLikelihood).toBeCloseTo(100 * Math.log(0.5), 10);
    const bounded = estimate(problem, { ...mle, bounds: { learn: [0.4, 0.9] } });
    expect(bounded.estimates[0].estimate).toBeCloseTo(0.4, 10);
    expect(joinEstimations([held, bounded]).freeParameters).toBe(1);
  });
});

it('calls two probabilities undetermined when only their product is seen', () => {
  const problem = {
    blocks: { p: block(specs.learn, 2) },
    cost: 1,
    logLikelihood({ p: { value, gradient } }) {
      const both = value[0] * value[1];
      const slope = 3000 / both - 7000 / (1 - both);
      gradient.set([slope * value[1], slope * value[0]]);
      return 3000 * Math.log(both) + 7000 * Math.log(1 - both);
    },
  };
  for (const options of [defaults, mle]) {
    const [first, second] = estimate(problem, options).estimates;
    expect(first.estimate * second.estimate).toBeCloseTo(0.3, 3);
    expect([first.undetermined, second.undetermined]).toEqual([true, true]);
  }
});

it('finds the higher of two peaks by restarting', () => {
  const problem = {
    blocks: { b: block(specs.difficulty, 1, { start: -0.3 }) },
    cost: 1,
    logLikelihood({ b: { value, gradient } }) {
      const [x] = value;
      gradient[0] = -40 * x * (x * x - 1) + 1;
      return -10 * (x * x - 1) ** 2 + x;
    },
  };
  expect(estimate(problem, mle).estimates[0].estimate).toBeLessThan(0);
  expect(estimate({ ...problem, multimodal: true }, mle).estimates[0].estimate).toBeGreaterThan(1);
});

it('finds higher maxima where it is told which parts of the model have maxima of their own', () => {
  const wells = (more) => ({
    blocks: { b: block(specs.difficulty, 8, { start: -0.3, ...more }) },
    cost: 1,
    multimodal: true,
    logLikelihood({ b: { value, gradient } }) {
      value.forEach((x, i) => (gradient[i] = -40 * x * (x * x - 1) + 1));
      return value.reduce((sum, x) => sum - 10 * (x * x - 1) ** 2 + x, 0);
    },
  });
  const heightOf = (problem) =>
    Array.from(
      { length: 40 },
      (_, seed) => estimate(problem, { ...mle, seed }).logLikelihood,
    ).reduce((x, y) => x + y) / 40;
  const parts = Array.from({ length: 8 }, (_, i) => [i]);
  expect(heightOf(wells({ parts }))).toBeGreaterThan(heightOf(wells({})) + 0.5);
});

it('a value pressed against its bound does not spoil the interval of a value linked to it', () => {
  // A saddle: only the bound on the first value makes it a peak.
  const problem = {
    blocks: {
      x: block(specs.difficulty, 1, { start: 0.5 }),
      y: block({ ...specs.difficulty, name: 'y' }),
    },
    cost: 1,
    logLikelihood({ x, y }) {
      const gap = y.value[0] - x.value[0];
      x.gradient[0] = 60 * x.value[0] + 100 * gap;
      y.gradient[0] = -100 * gap;
      return 30 * x.value[0] ** 2 - 50 * gap ** 2;
    },
  };
  const [, linked] = estimate(problem, { ...mle, bounds: { b: [0, 1] } }).estimates;
  expect(linked.undetermined).toBeUndefined();
  expect((linked.high - linked.low) / 3.92).toBeCloseTo(0.1, 3);
});
