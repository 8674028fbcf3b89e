import type { QMatrix } from '../../data/qmatrix.ts';
import { logistic } from '../../math/logistic.ts';
import type { Values } from './specs.ts';
import type { Structure } from './structure.ts';

/** Every model here multiplies one factor for each of an item's skills, and then applies a link. */
export interface Emission {
  /** For the item's skill number `place`, where `known` is 1, 0 or the chance of knowing it. */
  factor(item: number, place: number, known: number): number;
  /** The chance of a right answer. */
  link(item: number, product: number): number;
}

/** The chance of a right answer. On chances, DINA and NIDA give the mean over independent skills. */
export function chanceRight(emission: Emission, item: number, known: readonly number[]): number {
  let product = 1;
  for (let i = 0; i < known.length; i++) product *= emission.factor(item, i, known[i]);
  return emission.link(item, product);
}

/** Where each item's skill effects begin in the LLM's `effect` values. */
export function effectOffsets(q: QMatrix): Int32Array {
  const offsets = new Int32Array(q.items.length + 1);
  q.skillsOf.forEach((skills, item) => (offsets[item + 1] = offsets[item] + skills.length));
  return offsets;
}

export function emissionOf(structure: Structure, q: QMatrix, values: Values): Emission {
  const { guess, slip, intercept, effect } = values;
  if (structure.emission === 'dina') {
    // Xu & Mostow 2014, Equations 2 and 5, and on chances Equations 6 and 7.
    return {
      factor: (_item, _place, known) => known,
      link: (item, eta) => eta * (1 - slip[item]) + (1 - eta) * guess[item],
    };
  }
  if (structure.emission === 'nida') {
    return {
      factor(item, place, known) {
        const skill = q.skillsOf[item][place];
        return known * (1 - slip[skill]) + (1 - known) * guess[skill];
      },
      link: (_item, product) => product,
    };
  }
  // The LLM's factors divide the odds against a right answer.
  const offsets = effectOffsets(q);
  return {
    factor: (item, place, known) => Math.exp(-known * effect[offsets[item] + place]),
    link: (item, product) => logistic(intercept[item] - Math.log(product)),
  };
}
