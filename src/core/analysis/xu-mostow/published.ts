/** Figures printed in Xu & Mostow 2014. They are only ever shown beside computed ones. */

export const PAPER_STUDENTS: readonly number[] = [10, 20, 50, 100, 200, 500, 1000];
export const PAPER_STEPS: readonly number[] = [5, 10, 20, 50, 100];

export type GridModel = 'ho-kt' | 'hot-dina';

/** Tables 7 and 8, in percent. A row ends where the paper prints NA. */
const ALPHA_ACCURACY: Readonly<Record<GridModel, readonly (readonly number[])[]>> = {
  'ho-kt': [
    [71.01, 80.81, 83.01, 93.11, 96.16],
    [72.32, 82.74, 86.52, 94.06, 97.33],
    [73.58, 83.79, 87.34, 95.27, 98.9],
    [77.55, 84.43, 88.08, 95.81, 99.41],
    [76.52, 84.02, 89.48, 97.26],
    [78.13, 84.34, 92.5],
    [80.1, 84.59],
  ],
  'hot-dina': [
    [72.07, 75.57, 91.14, 96.9, 98.1],
    [74.32, 83.6, 91.56, 97.46, 98.53],
    [76.55, 84.71, 92.62, 97.52, 98.98],
    [77.8, 86.82, 93.83, 97.67, 99.82],
    [79.92, 88.78, 94.26, 99.41],
    [82.15, 89.95, 98.61],
    [83.58, 92.34],
  ],
};

/** The paper's α accuracy from 0 to 1, where it gives one. */
export function publishedAccuracy(
  model: GridModel,
  students: number,
  steps: number,
): number | undefined {
  const row: readonly number[] | undefined =
    ALPHA_ACCURACY[model][PAPER_STUDENTS.indexOf(students)];
  const percent = row?.[PAPER_STEPS.indexOf(steps)];
  return percent === undefined ? undefined : percent / 100;
}

export interface PublishedScores {
  readonly accuracy: number;
  readonly accuracyOnCorrect: number;
  readonly accuracyOnIncorrect: number;
  readonly logLikelihood?: number;
}

const scores = (
  all: number,
  right: number,
  wrong: number,
  logLikelihood?: number,
): PublishedScores => ({
  accuracy: all / 100,
  accuracyOnCorrect: right / 100,
  accuracyOnIncorrect: wrong / 100,
  logLikelihood,
});

/** Tables 10 and 11, on an algebra sample that is not public. */
export const PUBLISHED_SCORES = {
  hotDina: scores(82.48, 96.63, 27.27, -2021.04),
  perSkillKt: scores(80.87, 94.02, 29.6, -2075.67),
  perStudentKt: scores(79.63, 99.74, 1.2, -2464.74),
  majority: scores(79.6, 100, 0),
} as const;
