import { addCounts, type Columns } from '../../../estimation/problem.ts';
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

/** How a skill's first state follows from the node and the pattern of the skills before it. */
interface Rule {
  readonly looksBack: boolean;
  chance(skill: number, theta: number, earlier: number): number;
  credit(skill: number, theta: number, earlier: number, known: number, unknown: number): void;
}

function ruleOf({ start }: Structure, { a, b, prior }: Columns<string>): Rule {
  if (start !== 'trait') {
    const place = (k: number, earlier: number): number =>
      start === 'table' ? (1 << k) - 1 + earlier : k;
    return {
      looksBack: start === 'table',
      chance: (k, _, earlier) => prior.value[place(k, earlier)],
      credit: (k, _, earlier, known, unknown) =>
        addCounts(prior, place(k, earlier), known, unknown),
    };
  }
  const chance = (k: number, theta: number): number => twoPl(theta, a.value[k], b.value[k]);
  return {
    looksBack: false,
    chance,
    credit(k, theta, _, known, unknown) {
      const p = chance(k, theta);
      const residual = known * (1 - p) - unknown * p;
      const information = (known + unknown) * p * (1 - p);
      const [byA, byB] = [OGIVE_SCALE * (theta - b.value[k]), -OGIVE_SCALE * a.value[k]];
      a.gradient[k] += residual * byA;
      a.curvature[k] += information * byA * byA;
      b.gradient[k] += residual * byB;
      b.curvature[k] += information * byB * byB;
    },
  };
}

/** The first distribution over classes: at each proficiency node, or with `mixed` their average. */
export function startTable(
  structure: Structure,
  columns: Columns<string>,
  { classes, classOf }: AnswerTable,
  mixed: boolean,
): StartTable {
  const { nodes, weights } = structure.start === 'trait' ? THETA_GRID : NO_GRID;
  const rule = ruleOf(structure, columns);
  const patterns = classOf.length;
  const stride = mixed ? 0 : classes;
  const byPattern = new Float64Array(nodes.length * patterns);
  const counts = new Float64Array(patterns);
  const shares = new Float64Array(mixed ? classes : nodes.length * classes);
  const slopes = new Float64Array(shares.length);

  function fillNode(g: number): void {
    const first = g * patterns;
    byPattern[first] = mixed ? weights[g] : 1;
    for (let k = 0, bit = 1; bit < patterns; k++, bit <<= 1) {
      for (let s = 0, chance = 0; s < bit; s++) {
        if (s === 0 || rule.looksBack) chance = offEdges(rule.chance(k, nodes[g], s));
        byPattern[first + s + bit] = byPattern[first + s] * chance;
        byPattern[first + s] *= 1 - chance;
      }
    }
    for (let s = 0; s < patterns; s++) shares[g * stride + classOf[s]] += byPattern[first + s];
  }

  /** Sums the last skill out of the expected counts, then the one before it, and so on. */
  function creditNode(g: number): void {
    for (let s = 0; s < patterns; s++) {
      counts[s] = byPattern[g * patterns + s] * slopes[g * stride + classOf[s]];
    }
    for (let bit = patterns >> 1; bit > 0; bit >>= 1) {
      const k = 31 - Math.clz32(bit);
      let [known, unknown] = [0, 0];
      for (let s = 0; s < bit; s++) {
        if (rule.looksBack) rule.credit(k, nodes[g], s, counts[s + bit], counts[s]);
        known += counts[s + bit];
        unknown += counts[s];
        counts[s] += counts[s + bit];
      }
      if (!rule.looksBack) rule.credit(k, nodes[g], 0, known, unknown);
    }
  }

  return {
    shares,
    slopes,
    refresh() {
      shares.fill(0);
      slopes.fill(0);
      for (let g = 0; g < nodes.length; g++) fillNode(g);
    },
    differentiate() {
      for (let g = 0; g < nodes.length; g++) creditNode(g);
    },
  };
}
