/** What the errors of simulated classes show about a goal. */
import { mean, standardDeviation } from 'simple-statistics';
import { wilsonInterval, Z_95 } from '../../math/proportion.ts';
import { STUDENTS_RULE } from '../coetzee/design.ts';
import type { Check } from './goal.ts';

/** One value's errors in classes of one size. Only the part beyond `bias` falls as 1/√n. */
export interface Errors {
  readonly size: number;
  readonly errors: number[];
  readonly bias: number;
}

export interface Standard {
  readonly margin: number;
  readonly confidence: number;
  /** The share within the margin must pass the confidence by this many standard errors. */
  readonly z: number;
  /** The places of the values that must be shown to meet it. The rest need only not refute it. */
  readonly watched: ReadonlySet<number>;
}

// In standard errors.
const CLEARLY_SHORT = 4;
const CLEAR_BIAS = 2.5;

/** Whether each class would have been within the margin, had it had this many students. */
function within({ size, errors, bias }: Errors, students: number, margin: number): boolean[] {
  const scale = Math.sqrt(size / students);
  return errors.map((error) => Math.abs(bias + (error - bias) * scale) <= margin);
}

export function checkOf(own: Errors, students: number, margin: number): Check {
  const [hits, classes] = [within(own, students, margin).filter(Boolean).length, own.errors.length];
  return { students: own.size, classes, share: hits / classes, ...wilsonInterval(hits, classes) };
}

/** The share of the classes in which every value would have been within the margin. */
export function shareTogether(all: readonly Errors[], students: number, margin: number): number {
  const hits = all.map((own) => within(own, students, margin));
  return mean(hits[0].map((_, i) => Number(hits.every((own) => own[i]))));
}

/** The score test of a share: (share − c) / √(c (1 − c) / classes). At ±1.96 it is Wilson's interval. */
function excess({ share, classes }: Check, confidence: number): number {
  return (share - confidence) / Math.sqrt((confidence * (1 - confidence)) / classes);
}

/** Whether more classes are unlikely to change the outcome. Repeated looks need a stricter test. */
export function isSettled(all: readonly Errors[], students: number, standard: Standard): boolean {
  const { margin, confidence, z } = standard;
  const least = Math.min(...all.map((own) => excess(checkOf(own, students, margin), confidence)));
  // Where smaller classes stand in, no later round follows to make up for a hasty one.
  return least > 2 * z || (least < -CLEARLY_SHORT && all[0].size === students);
}

/** The least size from `students` at which every value meets the standard, and the last to do so. */
export function sizeNeeded(
  all: readonly Errors[],
  students: number,
  { margin, confidence, z, watched }: Standard,
): { needed: number; decisive: number } {
  let [needed, decisive] = [students, 0];
  all.forEach((own, j) => {
    if (!watched.has(j) && excess(checkOf(own, students, margin), confidence) >= -Z_95) return;
    while (needed <= STUDENTS_RULE.max) {
      const check = checkOf(own, needed, margin);
      if (check.share === 1 || excess(check, confidence) >= z) break;
      [needed, decisive] = [Math.ceil(1.01 * needed), j];
    }
  });
  return { needed, decisive };
}

/** The mean of some errors, where it is clearly not 0. */
export function clearMean(errors: number[]): number {
  const noise = standardDeviation(errors) / Math.sqrt(errors.length);
  return Math.abs(mean(errors)) > CLEAR_BIAS * noise ? mean(errors) : 0;
}
