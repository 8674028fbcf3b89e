/** The sizes that every interface is timed on: a class, ten times that, and three awkward shapes. */
import { randomInt } from 'node:crypto';
import { numberedQ, PAPER_Q } from '../src/core/data/qmatrix.ts';
import { createRandom } from '../src/core/math/random.ts';
import type { ClassRequest } from '../src/core/models/simulate.ts';

/** New on each run, unless BKT_SEED sets it. */
export const seed = Number(process.env.BKT_SEED ?? randomInt(2 ** 31));

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

const random = createRandom(seed);
const denseQ = numberedQ(
  upTo(30).map((j) => upTo(8).filter((k) => k === 1 + (j % 8) || random() < 0.6)),
);

export type Shape = Omit<ClassRequest, 'seed'>;

export const SHAPES: Record<string, Shape> = {
  '30 students × 100': { q: PAPER_Q, students: 30, steps: 100 },
  '300 students × 100': { q: PAPER_Q, students: 300, steps: 100 },
  'one sequence of 100,000': { q: numberedQ([[1], [2], [1, 2]]), students: 1, steps: 100_000 },
  '2,000 skills': { q: numberedQ(upTo(2000).map((k) => [k])), students: 40, steps: 500 },
  'dense 30 × 8 Q-matrix': { q: denseQ, students: 100, steps: 30 },
};
