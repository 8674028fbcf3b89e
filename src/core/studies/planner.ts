/** How many students a margin of error needs: Coetzee 2014, Sections 5 and 5.1. */
import { probit } from 'simple-statistics';
import { checkChoice, checkNumber } from '../errors.ts';
import { wilsonInterval } from '../math/proportion.ts';
import { KT_NAMES, type KtName } from '../models/kt/engine/values.ts';
import { approximationWarnings, precisionOf, whyUndetermined } from './analytic.ts';
import type { Population } from './design.ts';

export interface Goal {
  readonly parameter: KtName;
  /** How far from the truth an estimate may be. */
  readonly margin: number;
  /** The share of samples that must be within the margin. Defaults to 0.95. */
  readonly confidence?: number;
}

export interface Plan {
  /** Null where no sample would be enough. The warnings then say why. */
  readonly students: number | null;
  /** The standard deviation of the estimate, times √n. */
  readonly unitSd: number;
  readonly warnings: readonly string[];
}

export const MARGIN_RULE = { min: 0.0001, max: 0.5 } as const;
export const CONFIDENCE_RULE = { min: 0.5, max: 0.9999 } as const;

export function checkGoal({ parameter, margin, confidence = 0.95 }: Goal): void {
  checkChoice('The parameter', parameter, KT_NAMES);
  checkNumber('The margin', margin, MARGIN_RULE);
  checkNumber('The confidence', confidence, CONFIDENCE_RULE);
}

export function marginFor(unitSd: number, students: number, confidence = 0.95): number {
  return (probit((1 + confidence) / 2) * unitSd) / Math.sqrt(students);
}

export function studentsFor(unitSd: number, { margin, confidence }: Goal): number {
  return Math.max(1, Math.ceil((marginFor(unitSd, 1, confidence) / margin) ** 2));
}

export function noPlan(reason: string): Plan {
  return { students: null, unitSd: Infinity, warnings: [reason] };
}

export function planStudents(request: Population & Goal): Plan {
  checkGoal(request);
  const all = precisionOf(request).unitSd;
  const unitSd = all[request.parameter];
  if (unitSd === Infinity) return noPlan(`No sample would be enough: ${whyUndetermined(request)}.`);
  const students = studentsFor(unitSd, request);
  return { students, unitSd, warnings: approximationWarnings({ ...request, students }, all) };
}

/** The share of estimates within the margin, with its 95% Monte Carlo interval. */
export function coverageOf(
  estimates: readonly number[],
  truth: number,
  margin: number,
): { share: number; low: number; high: number } {
  const within = estimates.filter((estimate) => Math.abs(estimate - truth) <= margin).length;
  return { share: within / estimates.length, ...wilsonInterval(within, estimates.length) };
}
