import { randomNormal } from 'd3-random';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { simulate } from '../../src/core/models/simulate.ts';

/** A class with a = 1 and b ~ N(0, 1). Items are drawn at random, unless everyone meets them all. */
export function classOf(
  students: number,
  items: number,
  steps: number,
  seed: number,
  wander = 0,
): Dataset {
  const q = numberedQ(Array.from({ length: items }, () => [1]));
  const { data } = simulate({ model: 'irt-1pl', q, students, steps, seed });
  const random = createRandom(seed);
  const normal = randomNormal.source(random)();
  const b = q.items.map(() => normal());
  const item = data.item.map((_, i) => (steps === items ? i % steps : random() * items));
  let theta = 0;
  const correct = data.correct.map((_, i) => {
    theta = i % steps === 0 ? normal() : theta + wander * normal();
    return Number(random() < logistic(1.7 * (theta - b[item[i]])));
  });
  return { ...data, item, correct };
}
