import { shuffle } from 'simple-statistics';
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import { createRandom } from '../../math/random.ts';

const SAMPLE_STREAM = 103;

/** Students drawn at random until they have given `most` answers. Each gives their first `usual`, or more where they are few. */
export function sampleOf(data: Dataset, seed: number, most: number, usual: number): Dataset {
  if (data.item.length <= most) return data;
  const { students, start } = data;
  const each = Math.max(usual, Math.ceil(most / students.length));
  const order = shuffle([...students.keys()], createRandom(seed, SAMPLE_STREAM));
  const taken = new Int32Array(students.length);
  for (let at = 0, left = most; at < order.length && left > 0; at++) {
    const n = order[at];
    left -= taken[n] = Math.min(start[n + 1] - start[n], each, left);
  }
  return selectAnswers(data, (i, n) => i - start[n] < taken[n]);
}
