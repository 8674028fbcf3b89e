/** Rao's score test for adding a covariate to the log-odds of a model's forecasts. */
import { logit } from '../../../math/logistic.ts';
import { addScaled } from '../../../math/vectors.ts';
import type { Clue, MisfitKind } from './clues.ts';

export interface Evidence {
  readonly kind: MisfitKind;
  /** Standard normal, or nearer 0, where the model is right. */
  readonly z: number;
  /** The root mean square of the change that the clue would make to the chance of a right answer. */
  readonly size: number;
}

/** A covariate with less than this left is a combination of those already allowed for. */
const LEAST_INFORMATION = 1e-6;

/** Σ wᵢ xᵢ yᵢ */
function dot(weights: Float64Array, x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += weights[i] * x[i] * y[i];
  return sum;
}

/**
 * The evidence for each kind of clue, strongest first. Each is tested given the stronger kinds, so
 * that one fault is not named twice, and given `nuisances`: covariates that a refit could absorb.
 * Where the model is right, an answer's error has mean 0 whatever came before it, so the test also
 * holds where a tutor chose what to ask from the answers so far.
 */
export function weighClues(
  correct: Uint8Array,
  forecasts: Float64Array,
  clues: readonly Clue[],
  nuisances?: readonly Float64Array[],
): Evidence[] {
  const [ones, logOdds, error, variance, squaredError, squaredVariance] = Array.from(
    { length: 6 },
    () => new Float64Array(forecasts.length).fill(1),
  );
  forecasts.forEach((chance, i) => {
    logOdds[i] = logit(chance);
    squaredError[i] = (error[i] = correct[i] - chance) ** 2;
    squaredVariance[i] = (variance[i] = chance * (1 - chance)) ** 2;
  });
  /** One step of Gram–Schmidt, in place. */
  const project = (out: Float64Array, from: readonly Float64Array[]): void => {
    const information = dot(variance, out, out);
    if (information < LEAST_INFORMATION) return;
    for (const values of from) addScaled(values, -dot(variance, values, out) / information, out);
  };
  const test = ({ kind, values }: Clue): Evidence => {
    const information = dot(variance, values, values);
    if (information < LEAST_INFORMATION) return { kind, z: 0, size: 0 };
    const score = dot(error, values, ones);
    const observed = dot(squaredError, values, values);
    const change = dot(squaredVariance, values, values);
    // The observed variance keeps a few great surprises from passing for a pattern.
    const z = score / Math.sqrt(Math.max(information, observed));
    // A linear step can pass the whole range of a chance, where the forecasts are near 0 or 1.
    return {
      kind,
      z,
      size: Math.min((score / information) * Math.sqrt(change / values.length), 1),
    };
  };

  let left = clues.map(({ kind, values, beyond }) => {
    const own = values.slice();
    if (beyond) project(beyond, [own]);
    return { kind, values: own };
  });
  const given = (nuisances ?? [ones, logOdds]).map((values) => values.slice());
  given.forEach((values, at) =>
    project(values, [...given.slice(at + 1), ...left.map((clue) => clue.values)]),
  );
  const evidence: Evidence[] = [];
  while (left.length > 0) {
    const tests = left.map(test);
    const best = tests.reduce((most, { z }, at) => (z > tests[most].z ? at : most), 0);
    const { kind, values } = left[best];
    evidence.push(tests[best]);
    left = left.filter((clue) => clue.kind !== kind);
    project(
      values,
      left.map((clue) => clue.values),
    );
  }
  return evidence;
}
