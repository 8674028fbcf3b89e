import { isFixed, logPrior } from './priors.ts';
import type { Variable } from './problem.ts';
import { accepts, type Chain } from './state.ts';

/** The proposals' sds, in units of 1 / √(students + skills), which is the posterior sd of the origin. */
const STEP = { shift: 2, logFactor: 1.5 };

/** The proposal x → factor × x + shift, for every value of a variable. */
interface Change {
  readonly variable: Variable;
  readonly factor: number;
  readonly shift: number;
}

/**
 * Metropolis steps on the origin and the unit of proficiency. Equation 3 depends only on a (θ − b), which
 * stays the same if every θ and b is shifted, or if they are multiplied and every `a` is divided.
 * Where students meet many skills, one value at a time would move along these lines very slowly.
 */
export function rescale(chain: Chain): void {
  const { a, b, theta } = chain.variables;
  if (isFixed(b.prior)) return;
  const sd = 1 / Math.sqrt(theta.values.length + b.values.length);
  const shift = STEP.shift * sd * chain.normal();
  propose(chain, [
    { variable: theta, factor: 1, shift },
    { variable: b, factor: 1, shift },
  ]);
  if (isFixed(a.prior)) return;
  const factor = Math.exp(STEP.logFactor * sd * chain.normal());
  propose(chain, [
    { variable: theta, factor, shift: 0 },
    { variable: b, factor, shift: 0 },
    { variable: a, factor: 1 / factor, shift: 0 },
  ]);
}

/** The likelihood does not change, so the ratio is that of the priors, times the Jacobian. */
function propose(chain: Chain, changes: readonly Change[]): void {
  let logRatio = 0;
  for (const { variable, factor, shift } of changes) {
    const { prior, values } = variable;
    logRatio += values.length * Math.log(factor);
    for (const x of values) logRatio += logPrior(prior, factor * x + shift) - logPrior(prior, x);
  }
  if (!accepts(chain, logRatio)) return;
  for (const { variable, factor, shift } of changes) {
    const { values } = variable;
    for (let i = 0; i < values.length; i++) values[i] = factor * values[i] + shift;
  }
}
