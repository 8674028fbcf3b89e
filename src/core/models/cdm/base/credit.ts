/**
 * The rules of Xu & Mostow 2014, Section 2, besides the product. Each skill of an item has a chance
 * e of being applied: 1 − slip if it is known, and guess if not. Under NIDO those are the skill's
 * own, and under DINO the item's. A rule makes one chance P of them, and P = e for a single skill.
 */
import type { QMatrix } from '../../../data/qmatrix.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import { offEdges } from '../../../math/underflow.ts';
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

/** A rule at one pattern of an item's skills. The arrays are by place among those skills. */
interface Credited {
  /** P, each e, and each ∂P/∂e. */
  readonly chance: number;
  readonly applied: readonly number[];
  readonly slopes: readonly number[];
  /** The index of the skill's guess and slip, and that of its weight, or −1 where the weight is 1. */
  readonly noiseAt: readonly number[];
  readonly weightAt: readonly number[];
}

/** Absent for the product and the LLM. `known` holds a 1 or a 0 for each of the item's skills. */
export function creditRuleOf(
  { credit, emission }: Structure,
  q: QMatrix,
  { guess, slip, weight }: Values,
): ((item: number, known: readonly number[]) => Credited) | undefined {
  if (!credit) return undefined;
  let next = 0;
  const indices = q.skillsOf.map((skills, item) => {
    const fitted = new Map(weight && weightedSkills(q, item).map((skill) => [skill, next++]));
    return {
      noiseAt: emission === 'dina' ? skills.map(() => item) : skills,
      weightAt: skills.map((skill) => fitted.get(skill) ?? -1),
    };
  });
  return (item, known) => {
    const { noiseAt, weightAt } = indices[item];
    const applied = noiseAt.map((at, i) => offEdges(known[i] ? 1 - slip[at] : guess[at]));
    const weights = weightAt.map((at) => (at < 0 ? 1 : weight[at]));
    const total = weights.reduce((sum, own) => sum + own);
    const slopes = weights.map((own) => own / total);
    return { chance: RULES[credit](applied, slopes), applied, slopes, noiseAt, weightAt };
  };
}
