import { findModel } from '../../models/catalogue.ts';
import { count } from '../../text/wording.ts';
import type { Gain } from './gain.ts';
import { RERUNS, type Suggestion } from './improve.ts';

export const signed = (value: number, digits = 1): string =>
  `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;

export function describeGain({
  logLikelihood,
  low,
  high,
  rmseBefore,
  rmseAfter,
  students,
}: Gain): string {
  if (students === 0) return '';
  const verdict = low > 0 ? 'better' : high < 0 ? 'worse' : 'not clearly better';
  return `On ${count(students, 'student')} whom the search did not see, forecasts were ${verdict}: log-likelihood ${signed(logLikelihood)} (95% interval ${signed(low)} to ${signed(high)}), and RMSE from ${rmseBefore.toFixed(4)} to ${rmseAfter.toFixed(4)}.`;
}

/** Nothing until the reruns are done. */
export function describeReruns({
  gain,
  foundAgain,
}: Pick<Suggestion, 'gain' | 'foundAgain'>): string {
  if (!gain) return '';
  return foundAgain
    ? `Found again in ${foundAgain} of ${RERUNS} reruns. ${describeGain(gain)}`
    : `None of ${RERUNS} reruns on fewer students found it, so no gain is shown.`;
}

/** For a judge that `chooseJudge` put in the usual one's place. */
export const describeJudge = (model: string): string =>
  `${findModel(model).name} was the judge, since these answers look as if an item needs all of its skills.`;
