/** Whether a row's scores are a statistic of other rows. */
import { mean, median, sampleStandardDeviation, standardDeviation, sum } from 'simple-statistics';
import { maxOf } from '../cells/lists.ts';
import { scoreAt, type Profile } from '../cells/profile.ts';
import { roundingOf } from './derived.ts';

/** One row's scores, or some students' scores on one question. */
export type Scores = number[];

type Statistic = (scores: Scores, students: number) => number;

/** The mean (also with blanks as 0, or relative to the top), sum, count of wrong answers, sd and median. */
const STATISTICS: readonly Statistic[] = [
  mean,
  (scores, students) => sum(scores) / students,
  (scores) => (100 * mean(scores)) / maxOf(scores),
  (scores) => mean(scores) / maxOf(scores),
  sum,
  (scores) => scores.filter((score) => score === 0).length,
  standardDeviation,
  (scores) => (scores.length > 1 ? sampleStandardDeviation(scores) : NaN),
  median,
];
/** The highest, the lowest and the count. A pupil, or the full marks, could equal one throughout. */
const EXTREMES: readonly Statistic[] = [
  maxOf,
  (scores) => -maxOf(scores.map((score) => -score)),
  (scores) => scores.length,
];
const CHANCE_OF_EXTREME = 0.5;
/** Of a score that is finer or far higher than any student's. */
const CHANCE_OFF_SCALE = 1e-3;

/** A row of statistics may miss in a few columns, such as totals. Each miss multiplies the chance by this. */
const MISS = 20;
const CHANCE_WITH_MISSES = 1e-8;

export interface Comparison {
  /** The students' highest score on each question. */
  readonly tops: Scores;
  readonly couldBeFullMarks: (row: Scores) => boolean;
  /** Whether most of its scores are finer or far higher than any student's. */
  readonly isOffScale: (row: Scores) => boolean;
  /** Whether it lies much nearer the means than a student does. */
  readonly isNearMeans: (row: Scores) => boolean;
  /** If the row equals a statistic, the chance that one more student would have it. Otherwise 1. */
  readonly chanceOf: (row: Scores) => number;
}

export function compareWith(
  questions: readonly Profile[],
  students: readonly number[],
): Comparison {
  const columns = questions.map((column) =>
    students.map((row) => scoreAt(column, row)).filter((score) => !Number.isNaN(score)),
  );
  const tops = columns.map(maxOf);
  const filledIn = (row: Scores): number[] => {
    const filled = [...row.keys()].filter((j) => !Number.isNaN(row[j]) && columns[j].length > 0);
    return filled.length >= row.length / 3 ? filled : [];
  };
  const cache = new Map<Statistic, Scores>();
  const valueOf = (statistic: Statistic, j: number): number => {
    const values = cache.get(statistic) ?? [];
    cache.set(statistic, values);
    return (values[j] ??= statistic(columns[j], students.length));
  };
  const isOffScaleAt = (score: number, j: number): boolean =>
    roundingOf([score]) < valueOf(roundingOf, j) ||
    score > tops[j] * 1.5 + 1 ||
    (score > 0 &&
      score < tops[j] &&
      columns[j].length > 7 &&
      columns[j].every((own) => own === 0 || own === tops[j]));
  return {
    tops,
    isNearMeans(row) {
      const filled = filledIn(row);
      const gaps = filled.map(
        (j) => Math.abs(row[j] - valueOf(mean, j)) - (tops[j] > 1 ? roundingOf(row) : 0),
      );
      return (
        gaps.filter((gap, i) => gap <= valueOf(standardDeviation, filled[i]) * 0.4).length >
        filled.length * 0.6
      );
    },
    isOffScale: (row) => row.filter(isOffScaleAt).length > filledIn(row).length / 2,
    couldBeFullMarks: (row) =>
      filledIn(row).length > 0 && filledIn(row).every((j) => row[j] >= tops[j] && row[j] > 0),
    chanceOf(row) {
      const filled = filledIn(row);
      const rounding = roundingOf(row);
      const equals = (statistic: Statistic, j: number): boolean =>
        Math.abs(row[j] - valueOf(statistic, j)) <= rounding;
      const chanceAt = (j: number): number => {
        const alike = columns[j].filter((score) => score === row[j]).length;
        return isOffScaleAt(row[j], j) ? CHANCE_OFF_SCALE : (alike + 0.5) / (columns[j].length + 1);
      };
      if (filled.length === 0) return 1;
      if (EXTREMES.some((extreme) => filled.every((j) => equals(extreme, j))))
        return CHANCE_OF_EXTREME;
      const chances = STATISTICS.map((statistic) => {
        const misses: number[] = [];
        for (const j of filled)
          if (!equals(statistic, j) && misses.push(j) > filled.length / 3) return 1;
        const chance = filled.reduce(
          (product, j) => product * (misses.includes(j) ? MISS : chanceAt(j)),
          1,
        );
        return misses.length === 0 || chance < CHANCE_WITH_MISSES ? chance : 1;
      });
      return Math.min(...chances);
    },
  };
}
