/** "Is this enough data?", for one skill. */
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import { decimal, significant } from '../../../ui/format.ts';

export interface Verdict {
  readonly enough: boolean;
  readonly answer: string;
  readonly reason: string;
}

export function verdictOn(
  { weakest, students }: SkillSummary,
  wanted: number,
  misfit: boolean,
): Verdict {
  if (!weakest)
    return { enough: false, answer: 'Unknown.', reason: 'These parameters have no intervals.' };
  const { name, halfWidth, span, undetermined } = weakest;
  if (undetermined)
    return { enough: false, answer: 'No.', reason: `These data cannot determine ${name}.` };
  if (misfit)
    return {
      enough: false,
      answer: 'Cannot say.',
      reason: 'The answers do not follow the model, so its intervals may be too narrow.',
    };
  const margin = `±${decimal(halfWidth)}`;
  const excess = halfWidth / span / wanted;
  if (excess <= 1)
    return {
      enough: true,
      answer: 'Yes.',
      reason: `The least certain value, ${name}, is known to ${margin}.`,
    };
  // Intervals narrow as 1/√n: Coetzee 2014, Section 5.
  const needed = significant(Math.ceil(students * excess ** 2), 2);
  return {
    enough: false,
    answer: 'Not yet.',
    reason: `The value of ${name} is known to ${margin}. Roughly ${needed} students would do.`,
  };
}
