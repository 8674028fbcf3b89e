/** Students against answers each: how the errors change with the length of a sequence. */
import type { Runner } from '../../runner.ts';
import { LENGTH_RULE, studyOf, type StudyDesign } from './design.ts';
import { analyticErrors, type ValueError } from './precision.ts';

export interface AtLength {
  readonly steps: number;
  readonly values: readonly ValueError[];
}

/** The answers behind each length's information: a first sketch, and then the result. */
const ANSWERS = [500, 24_000];
const LEAST_STUDENTS = [8, 300];

/** The errors with items drawn at random, from an eighth of the design's length to four times it. */
export async function errorsByLength(
  design: StudyDesign,
  seed: number,
  runner: Runner,
  report: (fraction: number, soFar: readonly AtLength[]) => void = () => {},
): Promise<readonly AtLength[]> {
  const { length, values } = studyOf(design);
  const ratios = [1, 2, 1 / 2, 4, 1 / 4, 1 / 8, 1.4, 0.7];
  const lengths = [...new Set(ratios.map((ratio) => Math.ceil(ratio * Math.round(length))))].filter(
    (steps) => steps <= LENGTH_RULE.max,
  );
  const found = new Map<number, AtLength>();
  const soFar = (): AtLength[] => [...found.values()].toSorted((a, b) => a.steps - b.steps);
  let done = 0;
  for (const [pass, answers] of ANSWERS.entries()) {
    const each = lengths.map(async (steps) => {
      const wanted = (answers * Math.max(1, values.length / 50)) / steps;
      const students = Math.ceil(Math.max(LEAST_STUDENTS[pass], wanted));
      const precision = await analyticErrors({ ...design, steps }, runner, { seed, students });
      found.set(steps, { steps, values: precision.values });
      done += pass;
      if (found.size > 2) report(done / lengths.length, soFar());
    });
    await Promise.all(each);
  }
  return soFar();
}
