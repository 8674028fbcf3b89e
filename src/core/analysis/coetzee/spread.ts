/** Summaries of an experiment's estimates, which come four to a replicate. */
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { byName } from '../../hmm/values.ts';
import type { ByParameter } from './design.ts';

export interface Spread {
  readonly mean: ByParameter;
  readonly sd: ByParameter;
}

export function spreadOf(estimates: Float64Array): Spread {
  const columns = columnsOf(estimates);
  return {
    mean: byName((name) => mean(columns[name])),
    sd: byName((name) => sampleStandardDeviation(columns[name])),
  };
}

/** Each parameter's estimates, in the order of the replicates. */
export function columnsOf(estimates: Float64Array): ByParameter<number[]> {
  return byName((_, j) => {
    const column: number[] = [];
    for (let i = j; i < estimates.length; i += 4) column.push(estimates[i]);
    return column;
  });
}
