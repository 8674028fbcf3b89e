import { skillSetName } from '../../src/core/data/qmatrix.ts';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { textFile, type ReadOptions } from '../../src/core/data/read/options/options.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { fileAt } from '../support/files.ts';

export const input = (name: string) =>
  fileAt(new URL(`../fixtures/inputs/${name}.csv`, import.meta.url));

/** A file from text in which " / " ends a line. */
export const csv = (text: string) => textFile('test.csv', text.replaceAll(' / ', '\n'));

export const attempt = (text: string, options?: ReadOptions, q?: string) =>
  readData({ file: csv(text), options, qMatrix: q === undefined ? undefined : csv(q) });

export const read = async (text: string, options?: ReadOptions, q?: string) =>
  settled(await attempt(text, options, q));

/** Each student's answers, as in `{ s1: '001' }`. */
export const answersOf = ({ students, start, correct }: Dataset) =>
  Object.fromEntries(
    students.map((name, n) => [name, correct.slice(start[n], start[n + 1]).join('')]),
  );

/** Each item's skills, as in `{ q1: 'a~~b' }`. */
export const skillsOf = ({ q }: Pick<Dataset, 'q'>) =>
  Object.fromEntries(q.items.map((item, j) => [item, skillSetName(q, j)]));
