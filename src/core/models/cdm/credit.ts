/**
 * The rules of Xu & Mostow 2014, Section 2, besides the product. Each skill of an item has a chance
 * e of being applied: 1 − slip if it is known, and guess if not. Under NIDO those are the skill's
 * own, and under DINO the item's. A rule makes one chance P of them, and P = e for a single skill.
 */
import type { QMatrix } from '../../data/qmatrix.ts';
import type { Columns } from '../../inference/problem.ts';
import { logistic, logit } from '../../math/logistic.ts';
import { offEdges } from '../../math/underflow.ts';
import type { Values } from './specs.ts';
import type { Credit, Structure } from './structure.ts';

/** Returns P, and turns `weights`, which arrive summing to 1, into ∂P/∂e. */
type Rule = (e: readonly number[], weights: number[]) => number;

const mean: Rule = (e, weights) => e.reduce((sum, own, i) => sum + weights[i] * own, 0);

/** A fit often ends where two skills tie, and on a sharp corner it would have no curvature for intervals. */
export const CORNER = 0.002;

/**
 * The least or the largest e, with its corner rounded: P = Σ w e / Σ w, where w = (1 − d)² for an e
 * that is d × CORNER from the extreme, and 0 for one further off.
 */
const extreme =
  (pick: (...values: number[]) => number): Rule =>
  (e, weights) => {
    const edge = pick(...e);
    const near = e.map((own) => Math.max(1 - Math.abs(own - edge) / CORNER, 0));
    const total = near.reduce((sum, own) => sum + own * own, 0);
    const chance = e.reduce((sum, own, i) => sum + near[i] ** 2 * own, 0) / total;
    near.forEach((own, i) => {
      weights[i] = (own * (own - (2 * Math.sign(e[i] - edge) * (e[i] - chance)) / CORNER)) / total;
    });
    // Every d moves with the extreme too, and raising all e alike raises P as much.
    weights[e.indexOf(edge)] += 1 - weights.reduce((sum, own) => sum + own);
    return chance;
  };

const RULES: Readonly<Record<Credit, Rule>> = {
  minimum: extreme(Math.min),
  maximum: extreme(Math.max),
  sum: mean,
  'weighted average': mean,
  sigmoid(e, weights) {
    const chance = logistic(mean(e.map(logit), weights));
    e.forEach((own, i) => (weights[i] *= (chance * (1 - chance)) / (own * (1 - own))));
    return chance;
  },
};

/** The skills of an item that have a fitted weight: all but the first by name, whose weight is 1. */
export function weightedSkills(q: QMatrix, item: number): number[] {
  return q.skillsOf[item].toSorted((x, y) => (q.skills[x] < q.skills[y] ? -1 : 1)).slice(1);
}

/** Takes the log-likelihood's derivative by the chance in one case, and that case's expected answers. */
export type AddSlope = (
  item: number,
  known: readonly number[],
  byChance: number,
  answers: number,
) => void;

export interface CreditRule {
  /** The chance of a right answer, where `known` holds a 1 or a 0 for each of the item's skills. */
  readonly chance: (item: number, known: readonly number[]) => number;
  readonly slopeInto: (columns: Columns<string>) => AddSlope;
}

/** Absent for the product and the LLM. */
export function creditRuleOf(
  { credit, emission }: Structure,
  q: QMatrix,
  { guess, slip, weight }: Values,
): CreditRule | undefined {
  if (!credit) return undefined;
  const noiseAt = (item: number, place: number): number =>
    emission === 'dina' ? item : q.skillsOf[item][place];
  let next = 0;
  /** By item and place: the index of the weight, or −1 where it is 1. */
  const weightAt = q.skillsOf.map((skills, item) => {
    const own = weight ? weightedSkills(q, item) : [];
    const first = (next += own.length) - own.length;
    return skills.map((skill) => (own.includes(skill) ? first + own.indexOf(skill) : -1));
  });

  function evaluate(item: number, known: readonly number[]): [number, number[], number[]] {
    const e = known.map((is, i) =>
      offEdges(is ? 1 - slip[noiseAt(item, i)] : guess[noiseAt(item, i)]),
    );
    const raw = weightAt[item].map((at) => (at < 0 ? 1 : weight[at]));
    const total = raw.reduce((sum, own) => sum + own);
    const slopes = raw.map((own) => own / total);
    return [RULES[credit as Credit](e, slopes), e, slopes];
  }

  return {
    chance: (item, known) => evaluate(item, known)[0],
    slopeInto: (columns) => (item, known, byChance, answers) => {
      const [chance, e, slopes] = evaluate(item, known);
      slopes.forEach((slope, i) => {
        // The curvature is a mixture's, in which each answer comes from skill i with chance `slope`.
        const { gradient, curvature } = known[i] ? columns.slip : columns.guess;
        gradient[noiseAt(item, i)] += (known[i] ? -slope : slope) * byChance;
        curvature[noiseAt(item, i)] += (answers * Math.abs(slope)) / (e[i] * (1 - e[i]));
        const at = weightAt[item][i];
        if (at < 0) return;
        const byWeight = (slope * (e[i] - chance)) / weight[at];
        columns.weight.gradient[at] += byWeight * byChance;
        columns.weight.curvature[at] += (answers * byWeight ** 2) / (chance * (1 - chance));
      });
    },
  };
}
