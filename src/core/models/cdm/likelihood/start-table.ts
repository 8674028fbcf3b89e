import type { Columns } from '../../../inference/problem.ts';
import { NO_GRID } from '../../../math/quadrature.ts';
import { THETA_GRID } from '../base/start.ts';
import type { Structure } from '../base/structure.ts';
import type { AnswerTable } from './answer-table.ts';
import { initialMasteryOf } from './initial-mastery.ts';

/** Both arrays are indexed by node × classes + class. */
export interface StartTable {
  /** The chance of starting in the class. */
  readonly shares: Float64Array;
  /** The log-likelihood's derivative by each share. */
  readonly slopes: Float64Array;
  /** Reads the columns' values and clears the slopes. */
  refresh(): void;
  /** Turns the slopes into the columns' derivatives. */
  differentiate(): void;
}

/**
 * One group's answers show little of θ and the first pattern, so they hold a small share of the complete
 * data's information on `a` and `b`. A curvature that ignored this would slow the search, most in large classes.
 */
const SEEN = 0.25;

/** The first distribution over classes: at each proficiency node, or with `mixed` their average. */
export function startTable(
  structure: Structure,
  columns: Columns<string>,
  { classes, classOf }: AnswerTable,
  mixed: boolean,
): StartTable {
  const { start } = structure;
  const { nodes, weights } = start === 'trait' ? THETA_GRID : NO_GRID;
  const patterns = classOf.length;
  const skills = 31 - Math.clz32(patterns);
  const stride = mixed ? 0 : classes;
  const initial = initialMasteryOf(structure, columns, THETA_GRID, mixed ? SEEN : 1);
  const { chances, known, unknown } = initial;
  const byPattern = new Float64Array(nodes.length * patterns);
  const shares = new Float64Array(mixed ? classes : nodes.length * classes);
  const slopes = new Float64Array(shares.length);
  const looksBack = start === 'table';

  function fillNode(g: number): void {
    const first = g * patterns;
    byPattern[first] = mixed ? weights[g] : 1;
    for (let k = 0, bit = 1; k < skills; k++, bit <<= 1) {
      for (let s = 0; s < bit; s++) {
        const chance = chances[looksBack ? bit - 1 + s : g * skills + k];
        byPattern[first + s + bit] = byPattern[first + s] * chance;
        byPattern[first + s] *= 1 - chance;
      }
    }
    for (let s = 0; s < patterns; s++) shares[g * stride + classOf[s]] += byPattern[first + s];
  }

  /** Turns the patterns' chances into expected counts, and sums their skills out, last first. */
  function countNode(g: number): void {
    const first = g * patterns;
    for (let s = 0; s < patterns; s++) byPattern[first + s] *= slopes[g * stride + classOf[s]];
    for (let bit = patterns >> 1, k = skills - 1; bit > 0; bit >>= 1, k--) {
      for (let s = 0; s < bit; s++) {
        const at = looksBack ? bit - 1 + s : g * skills + k;
        known[at] += byPattern[first + s + bit];
        unknown[at] += byPattern[first + s];
        byPattern[first + s] += byPattern[first + s + bit];
      }
    }
  }

  return {
    shares,
    slopes,
    refresh() {
      initial.refresh();
      for (let at = 0; at < shares.length; at++) shares[at] = slopes[at] = 0;
      for (let g = 0; g < nodes.length; g++) fillNode(g);
    },
    differentiate() {
      for (let g = 0; g < nodes.length; g++) countNode(g);
      initial.differentiate();
    },
  };
}
