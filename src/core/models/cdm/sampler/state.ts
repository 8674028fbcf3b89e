import type { Random } from '../../../math/random.ts';
import type { Layout } from './layout.ts';
import type { Problem, Variables } from './problem.ts';

/** A chain between rounds. It survives structured cloning. */
export interface ChainState {
  /** Every parameter's values and each θ, placed by the problem's columns. */
  readonly vector: Float64Array;
  /** Each sequence's mastery time: the first opportunity met with the skill known, or the sequence's end. */
  readonly masteredAt: Int32Array;
  /** What each kind of proposal has learned during burn-in. */
  readonly tuning: Map<string, Float64Array>;
  /** Sweeps so far, with the burn-in. */
  sweeps: number;
}

/** A chain at work: what every part of the sampler shares. */
export interface Chain {
  readonly problem: Problem;
  readonly layout: Layout;
  readonly state: ChainState;
  /** Views of the state's vector. */
  readonly variables: Variables;
  readonly random: Random;
  readonly normal: Random;
  /** The weight of this sweep in the proposals' running averages. It falls during burn-in, and is then 0. */
  adaptation: number;
}

/** The tuning kept under `name`. It begins as `count` copies of `initial`. */
export function tuningOf(
  { state }: Chain,
  name: string,
  count: number,
  initial: number,
): Float64Array {
  const tuning = state.tuning.get(name) ?? new Float64Array(count).fill(initial);
  state.tuning.set(name, tuning);
  return tuning;
}

/** The Metropolis–Hastings test. A ratio that is not a number fails it. */
export function accepts({ random }: Chain, logRatio: number): boolean {
  return logRatio >= 0 || random() < Math.exp(logRatio);
}

const LARGEST_STEP = 5;

/** During burn-in, lengthens or shortens a step so that a share `target` of its moves is accepted (Robbins–Monro). */
export function tuneStep(
  chain: Chain,
  steps: Float64Array,
  at: number,
  logRatio: number,
  target: number,
): void {
  if (chain.adaptation === 0) return;
  const chance = Math.min(1, Math.exp(logRatio)) || 0;
  const change = Math.sqrt(chain.adaptation) * (chance - target);
  steps[at] = Math.min(LARGEST_STEP, steps[at] * Math.exp(change));
}
