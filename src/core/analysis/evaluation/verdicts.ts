/** What a difference between two models' scores shows, and how many students it rests on. */
import { count } from '../../text/wording.ts';
import { LEAST_TO_COMPARE, scoreInterval, studentsBehind, type Resampled } from './bootstrap.ts';
import type { Metrics } from './metrics.ts';

/** From best to worst. A verdict tells both whether a gap is sure and whether it is large. */
export const VERDICTS = [
  'clearly better',
  'slightly better',
  'possibly better',
  'too close to call',
  'possibly worse',
  'slightly worse',
  'clearly worse',
] as const;

export interface Gap {
  /** A model's score less the reference's, with its 95% interval. */
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
  readonly verdict: (typeof VERDICTS)[number];
}

/**
 * A gap under this is slight: a point of accuracy, AUC or RMSE. That much RMSE is worth about twice
 * as much log-likelihood for each answer.
 */
const SLIGHT = 0.01;

/** Null where the answers cannot give the score. */
export function gapFrom(
  reference: Resampled,
  scores: Resampled,
  metric: keyof Metrics,
): Gap | null {
  const interval = scoreInterval(metric, scores, reference);
  if (!interval) return null;
  const { estimate, low, high } = interval;
  const scale = metric === 'logLikelihood' ? 2 * scores.answers : 1;
  const isSlight = Math.abs(estimate) < SLIGHT * scale;
  const side = estimate > 0 === (metric === 'rmse') ? 'worse' : 'better';
  if (low > 0 || high < 0) {
    return { ...interval, verdict: `${isSlight ? 'slightly' : 'clearly'} ${side}` };
  }
  return { ...interval, verdict: isSlight ? 'too close to call' : `possibly ${side}` };
}

const FEW = 2;

/** The one or two students who hold half of the total, if any do. */
function fewBehind(amounts: Float64Array): { who: string; share: string } | undefined {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  const largest = amounts.toSorted().toReversed();
  for (let students = 1, held = 0; students <= FEW && total > 0; students++) {
    held += largest[students - 1];
    if (2 * held < total) continue;
    const who = students === 1 ? 'One student accounts' : 'Two students account';
    return { who, share: `${Math.round((100 * held) / total)}%` };
  }
  return undefined;
}

/** A sentence where few students decide how `rivals` compare with `reference`. */
export function fewStudentsNote(
  reference: Resampled,
  rivals: readonly { readonly name: string; readonly scores: Resampled }[],
  metric: keyof Metrics,
): string | undefined {
  const { byStudent } = reference;
  const students = studentsBehind(metric, reference);
  if (students < LEAST_TO_COMPARE) {
    return `This score rests on only ${count(students, 'student')}, so no difference can be sure.`;
  }
  const busiest = fewBehind(byStudent.answers);
  if (busiest) {
    return `${busiest.who} for ${busiest.share} of the scored answers, so another class could rank the models differently.`;
  }
  if (metric !== 'logLikelihood') return undefined;
  for (const { name, scores } of rivals) {
    const gaps = scores.byStudent.logLikelihood.map((own, n) =>
      Math.abs(own - byStudent.logLikelihood[n]),
    );
    const deciders = fewBehind(gaps);
    if (deciders && gapFrom(reference, scores, metric)?.verdict !== 'too close to call') {
      return `${deciders.who} for ${deciders.share} of the differences from ${name}, so another class could rank it differently.`;
    }
  }
  return undefined;
}
