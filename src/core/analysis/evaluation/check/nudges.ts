/** How a model's forecasts move with its parameters, found through its tracer alone. */
import type { Dataset } from '../../../data/dataset.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import type { Parameters, ParameterSpec } from '../../../inference/parameters.ts';
import type { Clue } from './clues.ts';

/** A fit on some answers. */
export interface Traced {
  readonly data: Dataset;
  readonly specs: readonly ParameterSpec[];
  readonly parameters: Parameters;
  readonly forecasts: Float64Array;
  readonly clues: readonly Clue[];
  readonly forecastAt: (parameters: Parameters) => Float64Array;
}

/** The forecasts with every value of some parameters moved: a probability's in log-odds. */
function nudged(traced: Traced, steps: Readonly<Record<string, number>>): Float64Array {
  const moved = new Map(traced.parameters);
  for (const { name, scale } of traced.specs.filter((spec) => spec.name in steps)) {
    const move = (value: number): number =>
      scale === 'probability' ? logistic(logit(value) + steps[name]) : value + steps[name];
    moved.set(name, new Map([...(moved.get(name) ?? [])].map(([of, x]) => [of, move(x)])));
  }
  return traced.forecastAt(moved);
}

const DIFFERENCE_STEP = 0.02;

/** For each parameter, the slope of each forecast's log-odds, by a forward difference. */
export function sensitivities(traced: Traced): Float64Array[] {
  return (
    traced.specs
      // The shares of skill patterns add up to 1, so they cannot all move one way.
      .filter(({ drawn, per }) => !drawn && per !== 'skill pattern')
      .map(({ name }) =>
        nudged(traced, { [name]: DIFFERENCE_STEP }).map(
          (chance, i) => (logit(chance) - logit(traced.forecasts[i])) / DIFFERENCE_STEP,
        ),
      )
  );
}

const ABILITY_STEP = 0.7;

/** How the forecasts would differ if half of the students guessed better and slipped less. */
export function abilityClue(traced: Traced): Clue {
  const { data, forecasts } = traced;
  const noise = traced.specs.filter(({ partner }) => partner);
  const [weak, strong] = [-ABILITY_STEP, ABILITY_STEP].map((step) =>
    nudged(
      traced,
      Object.fromEntries(noise.map(({ name, role }) => [name, role === 'guess' ? step : -step])),
    ),
  );
  const values = new Float64Array(forecasts.length);
  for (let n = 0; n < data.students.length; n++) {
    for (let i = data.start[n], isStrong = 0.5; i < data.start[n + 1]; i++) {
      const chance = isStrong * strong[i] + (1 - isStrong) * weak[i];
      values[i] = logit(chance) - logit(forecasts[i]);
      isStrong *= data.correct[i] ? strong[i] / chance : (1 - strong[i]) / (1 - chance);
      isStrong = Math.min(isStrong, 1);
    }
  }
  return { kind: 'students', values };
}
