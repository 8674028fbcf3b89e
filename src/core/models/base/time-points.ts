/** Fixed time points: a student's answers form tests of one length, and change comes between tests. */
import type { Design, Schedule } from '../../data/dataset.ts';
import type { Kind } from '../../data/read/kind.ts';
import { count } from '../../text/wording.ts';
import type { Model } from './model.ts';

/** The time point of a student's answer number `step`, both from 0. Without tests, each answer is one. */
export function timePoint(step: number, testLength = 1): number {
  return Math.floor(step / testLength);
}

/** Whether time moves on after answer number `step`. */
export function endsTest(step: number, testLength = 1): boolean {
  return (step + 1) % testLength === 0;
}

export function testsNote(testLength: number): string {
  return `A student’s answers are read in order, as tests of ${count(testLength, 'answer')} each. The change from one test to the next follows the same rule each time.`;
}

export function testNotices(design: Design | Schedule, testLength: number): string[] {
  if (!('start' in design)) return [];
  const lengths = design.students.map((_, n) => design.start[n + 1] - design.start[n]);
  const each = `Each test is taken to have ${count(testLength, 'answer')}`;
  if (lengths.every((length) => length <= testLength)) {
    return [`${each}, and no student has more. So there is no second test to show any change.`];
  }
  const uneven = lengths.filter((length) => length % testLength > 0).length;
  if (uneven === 0) return [];
  return [
    `${each}, which leaves a part of a test for ${count(uneven, 'student')}. After a missing answer, the start of the next test is counted with the one before.`,
  ];
}

/** A file of one row for each student looks like one test. To a model of time points it is several, in order. */
export function kindFor({ dimensions }: Model, looks: Kind): Kind {
  return dimensions.time === 'time points' ? 'practice' : looks;
}
