import type { Dataset } from '../../data/dataset.ts';
import { sumOf } from '../../estimation/vectors.ts';

/** Where items come in students' sequences. */
export interface ItemOrder {
  /** Each item's mean step, from 0. */
  readonly usualStep: Float64Array;
  /** The mean and the sd of those, over items. */
  readonly mean: number;
  readonly sd: number;
  /** The usual steps in standard units. */
  readonly lateness: Float64Array;
}

export function itemOrder({ students, start, item, q }: Dataset): ItemOrder {
  const [usualStep, seen] = [0, 1].map(() => new Float64Array(q.items.length));
  students.forEach((_, n) => {
    for (let i = start[n]; i < start[n + 1]; i++)
      usualStep[item[i]] += (i - start[n] - usualStep[item[i]]) / ++seen[item[i]];
  });
  const mean = sumOf(usualStep) / usualStep.length;
  const sd = Math.sqrt(sumOf(usualStep.map((step) => (step - mean) ** 2)) / usualStep.length);
  return { usualStep, mean, sd, lateness: usualStep.map((step) => (step - mean) / (sd || 1)) };
}
