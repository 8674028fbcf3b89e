import { InputError } from '../../../text/errors.ts';
import { randomIndex, type Random } from '../../../math/random.ts';
import type { Layout } from './layout.ts';
import { isFixed, tabulatePrior } from './priors.ts';
import { variablesOf, type Problem, type Variables } from './problem.ts';
import type { ChainState } from './state.ts';

/** Starts are drawn from this many evenly spaced quantiles of the prior. */
const START_CHOICES = 64;

/** Halves each guess and slip's distance from its least value, until knowing helps. */
function lowerNoise({ guess, slip }: Variables): void {
  if (guess.prior.low + slip.prior.low >= 1) {
    throw new InputError(
      'These priors allow no guess below 1 − slip. Give both a prior of your own.',
    );
  }
  for (let at = 0; at < guess.values.length; at++) {
    while (guess.values[at] + slip.values[at] >= 1) {
      for (const { prior, values } of [guess, slip]) values[at] = (prior.low + values[at]) / 2;
    }
  }
}

/** A dispersed start: parameters from their priors, and every skill known. */
export function startChain(problem: Problem, layout: Layout, random: Random): ChainState {
  const vector = new Float64Array(problem.size);
  const variables = variablesOf(problem, vector);
  for (const { prior, values } of Object.values(variables)) {
    const table = isFixed(prior) ? undefined : tabulatePrior(prior);
    const choices = Array.from(
      { length: START_CHOICES },
      (_, i) => table?.quantile((i + 0.5) / START_CHOICES) ?? prior.low,
    );
    for (let i = 0; i < values.length; i++) values[i] = choices[randomIndex(random, START_CHOICES)];
  }
  if (problem.gap) lowerNoise(variables);
  const masteredAt = layout.first.slice(0, -1);
  return { vector, masteredAt, tuning: new Map(), sweeps: 0 };
}
