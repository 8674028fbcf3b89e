import { addCounts, type Column, type Columns } from '../../../estimation/problem.ts';
import { OGIVE_SCALE, twoPl } from '../../../math/logistic.ts';
import { NO_GRID } from '../../../math/quadrature.ts';
import { THETA_GRID } from '../start.ts';
import { offEdges, type Structure } from '../structure.ts';
import type { AnswerTable } from './answer-table.ts';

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
 * The chances that skills start known, indexed by node × skills + skill, or in a class table as its
 * values are. With them go the expected numbers of students who do and do not.
 */
interface Firsts {
  readonly chances: Float64Array;
  readonly known: Float64Array;
  readonly unknown: Float64Array;
}

/** Xu & Mostow 2014, Equation 3. */
function fillFromTrait({ chances }: Firsts, a: Column, b: Column): void {
  const { nodes } = THETA_GRID;
  for (let g = 0, at = 0; g < nodes.length; g++) {
    for (let k = 0; k < a.value.length; k++)
      chances[at++] = twoPl(nodes[g], a.value[k], b.value[k]);
  }
}

function creditTrait({ chances, known, unknown }: Firsts, a: Column, b: Column): void {
  const { nodes } = THETA_GRID;
  for (let g = 0, at = 0; g < nodes.length; g++) {
    for (let k = 0; k < a.value.length; k++, at++) {
      const p = chances[at];
      const residual = known[at] * (1 - p) - unknown[at] * p;
      const information = (known[at] + unknown[at]) * p * (1 - p);
      const byA = OGIVE_SCALE * (nodes[g] - b.value[k]);
      const byB = -OGIVE_SCALE * a.value[k];
      a.gradient[k] += residual * byA;
      a.curvature[k] += information * byA * byA;
      b.gradient[k] += residual * byB;
      b.curvature[k] += information * byB * byB;
    }
  }
}

/** The first distribution over classes: at each proficiency node, or with `mixed` their average. */
export function startTable(
  { start }: Structure,
  { a, b, prior }: Columns<string>,
  { classes, classOf }: AnswerTable,
  mixed: boolean,
): StartTable {
  const { nodes, weights } = start === 'trait' ? THETA_GRID : NO_GRID;
  const patterns = classOf.length;
  const skills = 31 - Math.clz32(patterns);
  const stride = mixed ? 0 : classes;
  const size = start === 'trait' ? nodes.length * skills : prior.value.length;
  const [chances, known, unknown] = [0, 1, 2].map(() => new Float64Array(size));
  const firsts = { chances, known, unknown };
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
      if (start === 'trait') fillFromTrait(firsts, a, b);
      else chances.set(prior.value);
      for (let at = 0; at < size; at++) {
        chances[at] = offEdges(chances[at]);
        known[at] = unknown[at] = 0;
      }
      for (let at = 0; at < shares.length; at++) shares[at] = slopes[at] = 0;
      for (let g = 0; g < nodes.length; g++) fillNode(g);
    },
    differentiate() {
      for (let g = 0; g < nodes.length; g++) countNode(g);
      if (start === 'trait') creditTrait(firsts, a, b);
      else for (let at = 0; at < size; at++) addCounts(prior, at, known[at], unknown[at]);
    },
  };
}
