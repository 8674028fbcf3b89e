import { expect, test } from 'vitest';
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule } from '../../src/core/analysis/tutor/exact.ts';
import { scratchCli } from '../support/cli.ts';

const { json, output } = scratchCli();

test('tutor gives the library’s outcome, with any of the tutor’s values changed', () => {
  const truth = { ...BASELINE, forget: 0.05 };
  const flags = Object.entries(truth).map(([name, value]) => `--${name} ${value}`);
  expect(json(`tutor ${flags.join(' ')} --tutor-guess 0.4 --rule threshold:0.9 --most 12`)).toEqual(
    assessRule({ truth, tutor: { ...truth, guess: 0.4 }, rule: 'threshold:0.9', most: 12 }),
  );
});

test('simulate stops by a rule', () => {
  const lines = output('simulate --model kt --students 2 --steps 9 --stop fixed:3')
    .trim()
    .split('\n');
  expect(lines).toHaveLength(1 + 2 * 3);
});
