import { expect, test } from 'vitest';
import { trial } from './random/trial.ts';

const FILES = Number(process.env.PROPERTY_RUNS ?? 1500);

test('of many random gradebooks and logs none is misread, and nine in ten need no question', async () => {
  const seeds = { right: [], answered: [], stuck: [], misread: [] };
  for (let seed = 1; seed <= FILES; seed++) seeds[(await trial(seed)).outcome].push(seed);
  expect(seeds.misread).toEqual([]);
  expect(seeds.stuck, 'a question that no offered answer settles rightly').toEqual([]);
  expect(seeds.right.length / FILES).toBeGreaterThanOrEqual(0.9);
}, 300_000);
