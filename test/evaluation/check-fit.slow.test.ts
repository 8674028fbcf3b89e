import { expect, test } from 'vitest';
import { classOf, fitAndCheck, type ClassPlan } from './classes.ts';

const CLASSES = 100;

function alarms(plan: ClassPlan): string[] {
  return Array.from({ length: CLASSES }, (_, seed) => classOf(plan, 1000 + seed)).flatMap(
    (data) => fitAndCheck(data).misfits[0]?.kind ?? [],
  );
}

test.each<ClassPlan>([
  { ability: 1 },
  { ability: 1, ableToLearn: true },
  { ability: 1, skills: 4 },
])('a spread of ability is named in at least 9 classes of 10: %j', (plan) => {
  expect(alarms(plan).filter((kind) => kind === 'students').length).toBeGreaterThan(0.9 * CLASSES);
});

test.each<ClassPlan>([{}, { skills: 4 }, { students: 25 }, { steps: 30, stopAfter: 3 }])(
  'at most 1 class in 20 that follows the model raises an alarm: %j',
  (plan) => {
    expect(alarms(plan).length).toBeLessThanOrEqual(CLASSES / 20);
  },
);
