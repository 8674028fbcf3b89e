import { expect, it } from 'vitest';
import { headlineOf } from '../../src/app/views/your-data/class/wording.ts';
import { assessClass } from '../../src/core/analysis/report/assess.ts';
import { findingsOf } from '../../src/core/analysis/report/findings.ts';
import { oneSkill } from '../support/datasets.ts';

it('names those who are stuck, where nobody is "not yet"', () => {
  const data = oneSkill('1111110000000000', ...Array(10).fill(['11111111', '00001111']).flat());
  const estimates = Object.entries({ prior: 0.5, learn: 0.2, guess: 0.01, slip: 0.2 }).map(
    ([name, estimate]) => ({ name, of: 'area', estimate }),
  );
  const assessment = assessClass({ data, as: 'practice', model: 'kt', estimates });
  const findings = findingsOf(assessment, 0.95);
  expect(findings.totals['not yet']).toBe(0);
  expect(headlineOf({ assessment, findings, names: data.students })).toBe(
    '1 of 21 students is stuck despite much practice.',
  );
});
