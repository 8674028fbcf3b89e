import { expect, test } from 'vitest';
import { studentsFor } from '../../src/core/analysis/planning/goal.ts';
import { adviseItem } from '../../src/core/analysis/planning/added-item.ts';
import { eachItemOnce } from '../../src/core/analysis/planning/design.ts';
import { planModel } from '../../src/core/analysis/planning/plan.ts';
import { analyticErrors, leastCertain } from '../../src/core/analysis/planning/precision.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { coverage, randomRequest } from './coverage.ts';

const forgetting = { model: 'kt', switches: { forgetting: 'on' }, q: numberedQ([[1]]) };

test('a plan for KT with forgetting covers its confidence', async () => {
  const drawn = randomRequest('forgetting', createRandom(5));
  const request = { ...drawn, parameter: 'forget', margin: 0.07, confidence: 0.9 };
  const { students, of } = await planModel(request, inlineRunner);
  const share = coverage(request, students!, 300).get(of)!;
  expect(Math.abs(share - 0.9)).toBeLessThan(3 * Math.sqrt((0.9 * 0.1) / 300));
});

test('a plan rises above the 1/√n law where small classes miss the margin', async () => {
  const parameters = toParameters([{ name: 'learn', of: 'skill1', estimate: 0.04 }]);
  const request = { ...forgetting, parameters, steps: 8, parameter: 'learn', margin: 0.08 };
  const { students, unitSd } = await planModel(request, inlineRunner);
  expect(coverage(request, studentsFor(unitSd, request), 500).get('skill1')).toBeLessThan(0.93);
  expect(coverage(request, students!, 500).get('skill1')).toBeGreaterThan(0.925);
});

test('there is no plan for a value that the default fit cannot reach', async () => {
  const parameters = toParameters([
    { name: 'slip', of: 'step1', estimate: 0.6 },
    ...[2, 3, 4].map((j) => ({ name: 'slip', of: `step${j}`, estimate: 0.1 })),
  ]);
  const q = numberedQ([[1], [1], [1], [1]]);
  const request = { model: 'dina', q, parameters, steps: 12, parameter: 'slip', margin: 0.02 };
  const plan = await planModel(request, inlineRunner);
  expect(plan.students).toBeNull();
  expect(plan.warnings[0]).toMatch(/settle about 0\.1\d? from the true slip of "step1"/);
});

test('a skill that is never tested alone is undetermined, until the advised item is added', async () => {
  const q = numberedQ([[1, 2], [1, 2], [2], [2]]);
  const design = { model: 'dina', q, schedule: eachItemOnce(q), steps: undefined };
  const precision = await analyticErrors(design, inlineRunner, { students: 500 });
  const lost = precision.values.filter(({ unitSd }) => unitSd === Infinity);
  expect(new Set(lost.map(({ name }) => name))).toEqual(new Set(['prior']));
  const plan = await planModel({ ...design, parameter: 'prior', margin: 0.05 }, inlineRunner);
  expect(plan.students).toBeNull();
  expect(plan.warnings[0]).toMatch(/^No number of students would determine prior of "skill1"/);

  const longer = { model: 'dina', q, steps: 40 };
  const rough = await analyticErrors(longer, inlineRunner, { students: 50 });
  const advice = await adviseItem(longer, rough, leastCertain(rough.values), inlineRunner);
  expect(advice.unitSd).toBe(Infinity);
  expect(advice.additions[0].skills).toEqual(['skill1']);
  expect(advice.additions[0].unitSd).toBeLessThan(2);
});

const shared = catalogue.map(({ id }) => id).filter((id) => id !== 'kt-per-student');

test.for([...shared, 'dynamic.multiple.maximum.trait.dino'])(
  'the errors of %s do not depend much on the students drawn',
  async (model) => {
    const design = { model, q: numberedQ([[1], [2], [1], [2], [1, 2]]), steps: 12 };
    const [one, other] = await Promise.all(
      [1, 2].map((seed) => analyticErrors(design, inlineRunner, { seed, students: 120 })),
    );
    one.values.forEach(({ name, unitSd }, j) => {
      const twin = other.values[j].unitSd;
      const gap = Object.is(unitSd, twin) ? 0 : Math.abs(Math.log(unitSd / twin));
      expect(gap, name).toBeLessThan(0.5);
    });
  },
);
