/** How each model's fit grows with ten times the answers, in CPU time. BKT_MODELS can list the ids. */
import { sum } from 'simple-statistics';
import { numberedQ, PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { duration, type Row } from '../case.ts';
import { seed, type Shape } from '../shapes.ts';

const ids = process.env.BKT_MODELS?.split(',') ?? catalogue.map(({ id }) => id);
const separate = (skills: number) => numberedQ(Array.from({ length: skills }, (_, k) => [k + 1]));

const PAIRS: Record<string, [Shape, Shape]> = {
  students: [
    { q: PAPER_Q, students: 200, steps: 50 },
    { q: PAPER_Q, students: 2000, steps: 50 },
  ],
  'answers each': [
    { q: PAPER_Q, students: 200, steps: 30 },
    { q: PAPER_Q, students: 200, steps: 300 },
  ],
  'students and skills': [
    { q: separate(10), students: 100, steps: 100 },
    { q: separate(32), students: 313, steps: 320 },
  ],
  'students, spread over more skills': [
    { q: separate(8), students: 200, steps: 50 },
    { q: separate(80), students: 2000, steps: 50 },
  ],
};

/** The least of up to five fits, so that neither compiling nor a stray pause counts as growth. */
function secondsToFit(model: string, shape: Shape): number {
  const { data } = simulate({ model, ...shape, seed });
  const times: number[] = [];
  while (times.length < 5 && sum(times) < 1) {
    const before = process.cpuUsage();
    fitPoint({ model, data });
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1e6);
  }
  return Math.min(...times);
}

export default async function* growth(): AsyncGenerator<Row> {
  yield { work: 'Seed', ours: String(seed) };
  for (const model of ids) {
    for (const [name, [small, large]] of Object.entries(PAIRS)) {
      const [before, after] = [small, large].map((shape) => secondsToFit(model, shape));
      yield {
        work: `${model}, more ${name}`,
        ours: duration(after),
        peer: `A tenth of the answers: ${duration(before)}`,
        ratio: after / before,
        target: { atMost: 12 },
      };
    }
  }
}
