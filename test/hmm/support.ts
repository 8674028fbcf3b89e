import { bernoulli, createRandom } from '../../src/core/math/random.ts';
import type { KtValues } from '../../src/core/hmm/values.ts';

export function sequencesOf(lists: readonly (readonly number[])[]) {
  const start = [0];
  for (const answers of lists) start.push(start[start.length - 1] + answers.length);
  return { start: Int32Array.from(start), correct: Uint8Array.from(lists.flat()) };
}

/** The chance of a sequence, summed over every path of the hidden state. */
export function enumerate(values: KtValues, answers: readonly number[]) {
  const { prior, learn, guess, slip, forget = 0 } = values;
  let total = 0;
  for (let path = 0; path < 2 ** answers.length; path++) {
    total += answers.reduce((chance, correct, t) => {
      const known = (path >> t) & 1;
      const knowing = t === 0 ? prior : (path >> (t - 1)) & 1 ? 1 - forget : learn;
      const right = known ? 1 - slip : guess;
      return chance * (known ? knowing : 1 - knowing) * (correct ? right : 1 - right);
    }, 1);
  }
  return total;
}

/** Students simulated one at a time, by drawing the hidden state. */
export function simulateStudents(values: KtValues, students: number, steps: number, seed: number) {
  const random = createRandom(seed);
  return Array.from({ length: students }, () => {
    let known = bernoulli(random, values.prior);
    return Array.from({ length: steps }, () => {
      const correct = bernoulli(random, known ? 1 - values.slip : values.guess);
      known = bernoulli(random, known ? 1 - (values.forget ?? 0) : values.learn);
      return correct;
    });
  });
}
