import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { traceSideBySide } from '../../src/core/analysis/xu-mostow/side-by-side.ts';

const CLASS = { students: 300, steps: 12, seed: 3, learn: 0.1, guess: 0.2, slip: 0.1 };

test('with one skill to a step and no effect of ability, HOT-DINA is KT', () => {
  const { together, alone } = traceSideBySide({ ...CLASS, a: 0, mostSkills: 1 });
  expect(Math.max(...together.map((belief, i) => Math.abs(belief - alone[i])))).toBeLessThan(1e-9);
});

test('on its own students HOT-DINA is calibrated, and full blame underrates them', () => {
  const { together, alone, knowledge } = traceSideBySide({ ...CLASS, a: 0.5, mostSkills: 4 });
  const [known, traced, blamed] = [knowledge, together, alone].map((all) => mean([...all]));
  // The mean error over 300 students has an sd of about 0.01.
  expect(Math.abs(traced - known)).toBeLessThan(0.03);
  expect(known - blamed).toBeGreaterThan(0.1);
});
