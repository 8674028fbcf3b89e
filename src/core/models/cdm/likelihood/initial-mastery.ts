import { addCounts, type Columns } from '../../../inference/problem.ts';
import { OGIVE_SCALE, twoPl } from '../../../math/logistic.ts';
import type { Grid } from '../../../math/quadrature.ts';
import { offEdges } from '../../../math/underflow.ts';
import { type Structure } from '../base/structure.ts';

/**
 * The chances that skills start known, indexed by node × skills + skill, or in a class table as its
 * values are. With them go the expected numbers of students who do and do not.
 */
export interface InitialMastery {
  readonly chances: Float64Array;
  readonly known: Float64Array;
  readonly unknown: Float64Array;
  /** Reads the columns' values and clears the counts. */
  refresh(): void;
  /** Turns the counts into the columns' derivatives. */
  differentiate(): void;
}

/** @param seen The share of the complete data's information on `a` and `b` that goes into their curvature. */
export function initialMasteryOf(
  { start }: Structure,
  { a, b, prior }: Columns<string>,
  { nodes }: Grid,
  seen = 1,
): InitialMastery {
  const size = start === 'trait' ? nodes.length * a.value.length : prior.value.length;
  const [chances, known, unknown] = [0, 1, 2].map(() => new Float64Array(size));

  function refresh(): void {
    for (let at = 0; at < size; at++) known[at] = unknown[at] = 0;
    if (start !== 'trait') return chances.set(prior.value.map(offEdges));
    // Xu & Mostow 2014, Equation 3.
    for (let g = 0, at = 0; g < nodes.length; g++) {
      for (let k = 0; k < a.value.length; k++)
        chances[at++] = offEdges(twoPl(nodes[g], a.value[k], b.value[k]));
    }
  }

  function differentiate(): void {
    if (start !== 'trait') return known.forEach((n, at) => addCounts(prior, at, n, unknown[at]));
    for (let g = 0, at = 0; g < nodes.length; g++) {
      for (let k = 0; k < a.value.length; k++, at++) {
        const p = chances[at];
        const residual = known[at] * (1 - p) - unknown[at] * p;
        const information = seen * (known[at] + unknown[at]) * p * (1 - p);
        const byA = OGIVE_SCALE * (nodes[g] - b.value[k]);
        const byB = -OGIVE_SCALE * a.value[k];
        a.gradient[k] += residual * byA;
        a.curvature[k] += information * byA * byA;
        b.gradient[k] += residual * byB;
        b.curvature[k] += information * byB * byB;
      }
    }
  }

  return { chances, known, unknown, refresh, differentiate };
}
