import type { Dataset } from '../../src/core/data/dataset.ts';
import type { QMatrix } from '../../src/core/data/qmatrix.ts';
import type { Problem } from '../../src/core/inference/problem.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { resolveModel, type ModelChoice } from '../../src/core/models/catalogue.ts';
import type { FitOptions } from '../../src/core/inference/types.ts';
import { toParameters, type Parameters } from '../../src/core/inference/parameters.ts';
import { simulate } from '../../src/core/models/simulate.ts';

export const optionsFor = (choice: ModelChoice): FitOptions => ({
  switches: resolveModel(choice).switches,
  seed: 1,
  mle: false,
  fixed: {},
  bounds: {},
  intervals: false,
});

/** A small class, and values for a model drawn at random from the middle of their ranges. */
export function randomCase(choice: ModelChoice, q: QMatrix, seed: number) {
  const { data } = simulate({ ...choice, q, students: 4, steps: 7, seed });
  const { model, switches } = resolveModel(choice);
  const random = createRandom(seed, 9);
  const values = model
    .parameters(switches)
    .flatMap(({ name, range: [low, high], ...spec }) =>
      spec
        .keys(data)
        .map((of) => ({ name, of, estimate: low + (high - low) * (0.05 + 0.9 * random()) })),
    );
  return { data, parameters: toParameters(values) };
}

export const valueIn = (parameters: Parameters, name: string, of: string) =>
  parameters.get(name)!.get(of)!;

/** One student's answers as [item, correct]. */
export const answersOf = ({ start, item, correct }: Dataset, n: number) =>
  Array.from(item.subarray(start[n], start[n + 1]), (j, t) => [j, correct[start[n] + t]]);

export interface Step {
  correct: number;
  learn: number;
  forget: number;
  guess: number;
  slip: number;
}

/** The chance of one sequence of answers, summed over every path of hidden states. */
export function sumOverPaths(prior: number, steps: Step[]) {
  let total = 0;
  for (let path = 0; path < 2 ** steps.length; path++) {
    const known = (t: number) => (path >> t) & 1;
    total += steps.reduce(
      (chance, { correct, learn, forget, guess, slip }, t) => {
        const right = known(t) ? 1 - slip : guess;
        const next = known(t) ? 1 - forget : learn;
        const move = t + 1 === steps.length ? 1 : known(t + 1) ? next : 1 - next;
        return chance * (correct ? right : 1 - right) * move;
      },
      known(0) ? prior : 1 - prior,
    );
  }
  return steps.length === 0 ? 1 : total;
}

/** A problem's log-likelihood at `parameters`, and how far its gradient is from central differences. */
export function checkProblem(problem: Problem, parameters: Parameters) {
  const columns = Object.fromEntries(
    Object.entries(problem.blocks).map(([name, { keys }]) => {
      const value = Float64Array.from(keys, (of) => valueIn(parameters, name, of));
      return [name, { value, gradient: value.map(() => 0), curvature: value.map(() => 0) }];
    }),
  );
  const logLikelihood = problem.logLikelihood(columns);
  const gradients = Object.values(columns).map(({ gradient }) => gradient.slice());
  const errors = Object.values(columns).flatMap(({ value }, block) =>
    [...value].map((at, i) => {
      const [below, above] = [-1e-6, 1e-6].map((step) => {
        value[i] = at + step;
        return problem.logLikelihood(columns);
      });
      value[i] = at;
      return Math.abs((above - below) / 2e-6 - gradients[block][i]);
    }),
  );
  return { logLikelihood, gradientError: Math.max(...errors) };
}
