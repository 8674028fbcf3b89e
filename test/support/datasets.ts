import type { Dataset } from '../../src/core/data/dataset.ts';
import { identityQ, type QMatrix } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';

/** A dataset from each student's [item, correct] pairs. */
export function datasetOf(q: QMatrix, students: (readonly [number, number])[][]): Dataset {
  const start = [0];
  for (const answers of students) start.push(start[start.length - 1] + answers.length);
  return {
    students: students.map((_, n) => `s${n + 1}`),
    q,
    start: Int32Array.from(start),
    item: Int32Array.from(students.flat(), ([item]) => item),
    correct: Uint8Array.from(students.flat(), ([, correct]) => correct),
  };
}

/** A dataset on the one skill "area", from each student's answers written like "0011". */
export const oneSkill = (...students: string[]) =>
  datasetOf(
    identityQ(['area']),
    students.map((answers) => answers.split('').map((answer) => [0, Number(answer)] as const)),
  );

/** Parameters from `{ learn: { area: 0.2 } }`. */
export const parametersOf = (table: Record<string, Record<string, number>>) =>
  toParameters(
    Object.entries(table).flatMap(([name, values]) =>
      Object.entries(values).map(([of, estimate]) => ({ name, of, estimate })),
    ),
  );
