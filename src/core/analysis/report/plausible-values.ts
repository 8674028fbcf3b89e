/** Sets of parameters that a fit's intervals allow, for averaging a result over. */
import { probit, shuffle } from 'simple-statistics';
import { clamp } from '../../math/clamp.ts';
import { logistic, logit } from '../../math/logistic.ts';
import { Z_95 } from '../../math/proportion.ts';
import { createRandom } from '../../math/random.ts';
import { toParameters, type Parameters, type ParameterSpec } from '../../inference/parameters.ts';
import type { SavedEstimate } from '../../models/saved.ts';

const EDGE = 1e-6;
/**
 * Fitted values trade off, so independent draws from their full intervals mostly give sets that the
 * answers rule out. Each is drawn with half of its variance.
 */
const INDEPENDENT_SHARE = Math.SQRT1_2;
/** An undetermined value's interval is its whole range, whose ends are infinitely far in log-odds. */
const MOST_SD = 1;

type Transform = (value: number) => number;

/** To a scale without ends, and back. */
function transformsFor([least, most]: ParameterSpec['domain']): [Transform, Transform] {
  if (most === 1) return [(p) => logit(clamp(p, EDGE, 1 - EDGE)), logistic];
  return least === 0 ? [(x) => Math.log(Math.max(x, EDGE)), Math.exp] : [Number, Number];
}

export function hasIntervals(estimates: readonly SavedEstimate[]): boolean {
  return estimates.some(({ low = 0, high = 0 }) => low < high);
}

/**
 * A Latin hypercube of `pairs` mirrored pairs. A value's draws follow from its rank among the
 * estimates, and so depend on neither the names nor the order of items.
 */
export function plausibleValues(
  estimates: readonly SavedEstimate[],
  specs: readonly ParameterSpec[],
  pairs: number,
): Parameters[] {
  if (!hasIntervals(estimates)) return [toParameters(estimates)];
  const random = createRandom(1);
  const quantiles = Array.from({ length: pairs }, (_, i) => probit((i + 0.5) / (2 * pairs)));
  const drawn = specs
    .filter((spec) => !spec.drawn)
    .flatMap(({ name, domain }) => {
      const [forth, back] = transformsFor(domain);
      return estimates
        .filter((value) => value.name === name)
        .toSorted((x, y) => x.estimate - y.estimate)
        .map(({ of, estimate, low = estimate, high = estimate }) => {
          const sd = INDEPENDENT_SHARE * Math.min((forth(high) - forth(low)) / (2 * Z_95), MOST_SD);
          const draws = shuffle(quantiles, random)
            .flatMap((z) => (random() < 0.5 ? [z, -z] : [-z, z]))
            .map((z) => (sd > 0 ? back(forth(estimate) + sd * z) : estimate));
          return { name, of, draws };
        });
    });
  return Array.from({ length: 2 * pairs }, (_, d) =>
    toParameters(drawn.map(({ name, of, draws }) => ({ name, of, estimate: draws[d] }))),
  );
}
