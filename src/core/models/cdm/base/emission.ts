import type { QMatrix } from '../../../data/qmatrix.ts';
import { logistic } from '../../../math/logistic.ts';
import { InputError } from '../../../text/errors.ts';
import { quoted } from '../../../text/wording.ts';
import { creditRuleOf } from './credit.ts';
import type { Values } from './specs.ts';
import { MAX_JOINT_SKILLS, type Structure } from './structure.ts';

/** The chance of a right answer, where `known` holds a 1 or a 0 for each of the item's skills. */
export type Emission = (item: number, known: readonly number[]) => number;

/** Where each item's skill effects begin in the LLM's `effect` values. */
export function effectOffsets(q: QMatrix): Int32Array {
  const offsets = new Int32Array(q.items.length + 1);
  q.skillsOf.forEach((skills, item) => (offsets[item + 1] = offsets[item] + skills.length));
  return offsets;
}

export function emissionOf(structure: Structure, q: QMatrix, values: Values): Emission {
  const { guess, slip, intercept, effect } = values;
  const rule = creditRuleOf(structure, q, values);
  if (rule) return (item, known) => rule(item, known).chance;
  if (structure.emission === 'dina') {
    // Xu & Mostow 2014, Equations 2 and 5, and on chances Equations 6 and 7.
    return (item, known) => {
      let eta = 1;
      for (let i = 0; i < known.length; i++) eta *= known[i];
      return eta * (1 - slip[item]) + (1 - eta) * guess[item];
    };
  }
  if (structure.emission === 'nida') {
    return (item, known) => {
      let product = 1;
      for (let i = 0; i < known.length; i++) {
        const skill = q.skillsOf[item][i];
        product *= known[i] * (1 - slip[skill]) + (1 - known[i]) * guess[skill];
      }
      return product;
    };
  }
  const offsets = effectOffsets(q);
  return (item, known) =>
    logistic(known.reduce((sum, is, i) => sum + is * effect[offsets[item] + i], intercept[item]));
}

/** Every way in which an item's skills can stand. In pattern s, bit i is the item's skill number i. */
export function patternsOf(q: QMatrix, item: number): number[][] {
  const skills = q.skillsOf[item];
  if (skills.length > MAX_JOINT_SKILLS) {
    throw new InputError(
      `This model takes at most ${MAX_JOINT_SKILLS} skills to an item, and ${quoted(q.items[item])} has ${skills.length}.`,
    );
  }
  return Array.from({ length: 1 << skills.length }, (_, s) => skills.map((_k, i) => (s >> i) & 1));
}

/**
 * The emission on chances of knowing: its mean over independent skills. DINA and NIDA are linear in
 * each skill, so they are their own means, and the LLM takes the chances as they stand.
 */
export function meanEmission(structure: Structure, q: QMatrix, emission: Emission): Emission {
  if (!structure.credit) return emission;
  const tables: number[][] = [];
  const means = new Float64Array(1 << MAX_JOINT_SKILLS);
  return (item, chances) => {
    let from: ArrayLike<number> = (tables[item] ??= patternsOf(q, item).map((known) =>
      emission(item, known),
    ));
    for (let i = chances.length - 1; i >= 0; i--, from = means) {
      for (let s = 0, bit = 1 << i; s < bit; s++) {
        means[s] = from[s] + chances[i] * (from[s + bit] - from[s]);
      }
    }
    return means[0];
  };
}
