import { LARGE_CLASS } from '../../../core/analysis/tutor/scenario.ts';
import { SIMULATED_STUDENTS } from '../../../core/analysis/tutor/students.ts';
import { KT_NAMES, type KtValues } from '../../../core/hmm/values.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import type { Rule } from '../../../core/models/stopping.ts';
import { count, decimal, list, percent, sentences, significant } from '../../ui/format.ts';
import { isPlain } from './requests.ts';
import type { TutorValues } from './settings.ts';

export const MEASURES = {
  problems: 'Problems each',
  tooEarly: 'Stopped too early',
  overPractice: 'Over-practice',
  unfinished: 'Never finish',
};

export const share = (value: number): string => percent(value, 1);
export const problems = (value: number): string => decimal(value, 1);

/** Completes "Stopping at …". */
export function ruleName({ kind, level }: Rule): string {
  return {
    threshold: `${significant(100 * level)}% belief`,
    streak: `${level} right in a row`,
    average: `an average of ${significant(100 * level)}%`,
    fixed: count(level, 'problem'),
  }[kind];
}

export const valueList = (values: KtValues): string =>
  list(KT_NAMES.map((name) => `${name} ${decimal(values[name])}`));

export const isDegenerate = ({ guess, slip }: KtValues): boolean => guess + slip >= 1;

/** Where the numbers come from, and the tutor's values where no slider shows them. */
export function methodOf(values: TutorValues, tutor: KtValues, usesTutor: boolean): string {
  const plain = isPlain(values);
  const fittedTo = { true: plain ? 0 : LARGE_CLASS.students, hand: 0, fitted: values.trained }[
    values.tutor
  ];
  return sentences(
    plain
      ? 'Worked out over every sequence of answers, with no simulation.'
      : `From ${count(SIMULATED_STUDENTS, 'simulated student')} who follow ${findModel(values.model).name}.`,
    usesTutor &&
      fittedTo > 0 &&
      `Fitted to ${count(fittedTo, 'earlier student')}, the tutor has ${valueList(tutor)}.`,
  );
}

export const KINDS = {
  threshold: 'BKT threshold',
  streak: 'Streak',
  average: 'Moving average',
  fixed: 'Fixed number',
};
