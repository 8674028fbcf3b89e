import type { Dataset } from '../../data/dataset.ts';
import { sumOf } from '../../math/vectors.ts';
import { practiceAfter } from '../base/practice.ts';
import { timePoint } from '../base/time-points.ts';
import type { Moves } from './structure.ts';

/** Where items come in students' sequences. Steps are counted as the drift adds them up. */
export interface ItemOrder {
  /** By answer. */
  readonly steps: Float64Array;
  readonly testLength?: number;
  /** Each item's mean step, from 0. */
  readonly usualStep: Float64Array;
  /** The mean and the sd of those, over items. */
  readonly mean: number;
  readonly sd: number;
  /** The usual steps in standard units. */
  readonly lateness: Float64Array;
}

export function itemOrder(
  { students, start, item, q }: Dataset,
  { decay, testLength }: Moves = { decay: 1 },
): ItemOrder {
  const [usualStep, seen] = [0, 1].map(() => new Float64Array(q.items.length));
  const steps = new Float64Array(item.length);
  students.forEach((_, n) => {
    for (let i = start[n]; i < start[n + 1]; i++) {
      steps[i] = practiceAfter(timePoint(i - start[n], testLength), decay);
      usualStep[item[i]] += (steps[i] - usualStep[item[i]]) / ++seen[item[i]];
    }
  });
  const mean = sumOf(usualStep) / usualStep.length;
  const sd = Math.sqrt(sumOf(usualStep.map((step) => (step - mean) ** 2)) / usualStep.length);
  return {
    steps,
    testLength,
    usualStep,
    mean,
    sd,
    lateness: usualStep.map((step) => (step - mean) / (sd || 1)),
  };
}
