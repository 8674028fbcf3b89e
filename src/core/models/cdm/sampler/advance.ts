import { createRandom } from '../../../math/random.ts';
import type { Problem } from './problem.ts';
import { addSweep, createRecord, reserve, type Capacity, type SweepRecord } from './record.ts';
import type { ChainState } from './state.ts';
import { Sampler } from './sampler.ts';

export interface ChainProgress {
  readonly state: ChainState;
  readonly record: SweepRecord;
}

export interface RoundRequest {
  readonly problem: Problem;
  readonly capacity: Capacity;
  readonly seed: number;
  readonly chain: number;
  readonly burnIn: number;
  /** A round lies wholly within the burn-in or wholly after it. */
  readonly sweeps: number;
  /** Absent in the first round. The task may change it. */
  readonly from?: ChainProgress;
}

/** Runs one chain for one round. The record starts again where the burn-in ends. */
export function advanceChain(request: RoundRequest): ChainProgress {
  const { problem, capacity, seed, chain, burnIn, sweeps, from } = request;
  const done = from?.state.sweeps ?? 0;
  const sampler = new Sampler(problem, burnIn, createRandom(seed, chain, done), from?.state);
  const record = from && done !== burnIn ? from.record : createRecord(capacity, problem.size);
  reserve(record, sweeps);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    sampler.sweep();
    addSweep(record, sampler.state.vector);
  }
  return { state: sampler.state, record };
}
