/** Intervals for scores, from students drawn with replacement. */
import { quantile } from 'simple-statistics';
import { clamp } from '../../math/clamp.ts';
import { Z_95 } from '../../math/proportion.ts';
import { createRandom, randomIndex } from '../../math/random.ts';
import { dot } from '../../math/vectors.ts';
import type { Metrics, StudentSums } from './metrics.ts';

const RESAMPLES = 400;
const RESAMPLE_STREAM = 102;

/** Scores of classes drawn with replacement. One seed draws the same classes for every model. */
export function resampleStudents<Score>(
  score: (weights: Float64Array) => Score,
  students: number,
  seed: number,
): Score[] {
  const random = createRandom(seed, RESAMPLE_STREAM);
  const weights = new Float64Array(students);
  return Array.from({ length: RESAMPLES }, () => {
    weights.fill(0);
    for (let n = 0; n < students; n++) weights[randomIndex(random, students)]++;
    return score(weights);
  });
}

export interface Resampled {
  /** How many students and answers were scored. */
  readonly students: number;
  readonly answers: number;
  readonly metrics: Metrics;
  readonly byStudent: StudentSums;
  readonly resamples: readonly Partial<Metrics>[];
}

/** Several models' scores with resamples of the log-likelihood alone, which cost far less than AUC's. */
export function resampleLikelihoods(all: readonly Resampled[], seed: number): Resampled[] {
  const columns = all.map(({ byStudent }) => byStudent.logLikelihood);
  const draws = resampleStudents(
    (weights) => columns.map((column) => dot(column, weights)),
    columns[0].length,
    seed,
  );
  return all.map((scores, at) => ({
    ...scores,
    resamples: draws.map((draw) => ({ logLikelihood: draw[at] })),
  }));
}

/** How many students a score rests on. Some need right answers, wrong answers or both. */
export function studentsBehind(metric: keyof Metrics, { students, byStudent }: Resampled): number {
  const withRight = byStudent.right.filter((right) => right > 0).length;
  const withWrong = byStudent.right.filter((right, n) => right < byStudent.answers[n]).length;
  if (metric === 'auc') return Math.min(withRight, withWrong);
  if (metric === 'accuracyOnCorrect') return withRight;
  return metric === 'accuracyOnIncorrect' ? withWrong : students;
}

/** With fewer, one model wins for every student by chance more than one time in twenty. */
export const LEAST_TO_COMPARE = 6;
/** The 97.5th percentile of Student's t with 1 and 2 degrees of freedom. */
const FIRST_T = [12.706, 4.303];

/**
 * How much too narrow a percentile interval is: it takes z for Student's t, and divides by n for
 * n − 1. From 3 degrees of freedom, t is Fisher's expansion about z, which is within 1%.
 */
function narrowness(students: number): number {
  const freedom = Math.max(students - 1, 1);
  const z2 = Z_95 ** 2;
  const terms = [
    1,
    (z2 + 1) / 4,
    (5 * z2 ** 2 + 16 * z2 + 3) / 96,
    (3 * z2 ** 3 + 19 * z2 ** 2 + 17 * z2 - 15) / 384,
  ];
  const tOverZ =
    freedom <= FIRST_T.length
      ? FIRST_T[freedom - 1] / Z_95
      : terms.reduce((sum, term, power) => sum + term / freedom ** power, 0);
  return tOverZ * Math.sqrt(1 + 1 / freedom);
}

/**
 * A score with its 95% interval, from the percentiles of the resamples, or, given `reference`, the
 * paired difference from that model's score. Null where the answers cannot give it.
 */
export function scoreInterval(
  metric: keyof Metrics,
  scores: Resampled,
  reference?: Resampled,
): { estimate: number; low: number; high: number } | null {
  const gap = (own: Partial<Metrics>, other: Partial<Metrics> | undefined): number | null => {
    const [value, base] = [own[metric], other ? other[metric] : 0];
    return typeof value === 'number' && typeof base === 'number' ? value - base : null;
  };
  const estimate = gap(scores.metrics, reference?.metrics);
  const gaps = scores.resamples.flatMap((own, i) => gap(own, reference?.resamples[i]) ?? []);
  if (estimate === null || gaps.length === 0) return null;
  const [least, most] =
    metric === 'logLikelihood' ? [-Infinity, reference ? Infinity : 0] : [reference ? -1 : 0, 1];
  const students = studentsBehind(metric, scores);
  const stretch = narrowness(students);
  const [low, high] = quantile(gaps, [0.025, 0.975]).map((end) =>
    clamp(estimate + stretch * (end - estimate), least, most),
  );
  return reference && students < LEAST_TO_COMPARE
    ? { estimate, low: Math.min(low, 0), high: Math.max(high, 0) }
    : { estimate, low, high };
}
