/** Summaries of an experiment's estimates, which come four to a replicate. */
import { byName } from '../../hmm/values.ts';
import type { ByParameter } from './design.ts';

export interface Spread {
  readonly mean: ByParameter;
  readonly sd: ByParameter;
}

export function spreadOf(estimates: Float64Array): Spread {
  const count = estimates.length / 4;
  const mean = byName((_, j) => sumOfPowers(estimates, j, 0, 1) / count);
  const sd = byName((name, j) => Math.sqrt(sumOfPowers(estimates, j, mean[name], 2) / (count - 1)));
  return { mean, sd };
}

function sumOfPowers(estimates: Float64Array, j: number, centre: number, power: 1 | 2): number {
  let sum = 0;
  for (let i = j; i < estimates.length; i += 4) {
    const offset = estimates[i] - centre;
    sum += power === 1 ? offset : offset * offset;
  }
  return sum;
}

/** Each parameter's estimates, in the order of the replicates. */
export function columnsOf(estimates: Float64Array): ByParameter<number[]> {
  return byName((_, j) => {
    const column: number[] = [];
    for (let i = j; i < estimates.length; i += 4) column.push(estimates[i]);
    return column;
  });
}
