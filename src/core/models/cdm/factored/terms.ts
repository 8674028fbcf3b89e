/**
 * Under independent beliefs m (known) and u (unknown) about an item's skills, each emission gives
 *
 *   P(right) = constant + Σ_terms weight × Π_skills (ifKnown × m + ifUnknown × u).
 *
 * DINA is guess + (1 − slip − guess) Π m, Xu & Mostow 2014, Equation 7. NIDA is one product, and the
 * others have a term for each pattern of the item's skills.
 */
import type { QMatrix } from '../../../data/qmatrix.ts';
import type { Columns } from '../../../inference/problem.ts';
import { offEdges } from '../../../math/underflow.ts';
import { addNoise, emissionGradient } from '../base/emission-gradient.ts';
import { effectOffsets, emissionOf, patternsOf } from '../base/emission.ts';
import { valuesIn } from '../base/specs.ts';
import type { Structure } from '../base/structure.ts';

/** By item, by term, and by factor: a term's factors follow its item's skills. */
type Coefficients = Record<'constant' | 'weight' | 'ifKnown' | 'ifUnknown', Float64Array>;

export interface Terms {
  /** Item j's terms run from firstTerm[j] to firstTerm[j + 1], and likewise its factors. */
  readonly firstTerm: Int32Array;
  readonly firstFactor: Int32Array;
  readonly value: Coefficients;
  /** The log-likelihood's derivative by each. */
  readonly slope: Coefficients;
  /** The expected answers to each item: in all, with all of its skills known, and with each one known. */
  readonly expected: Record<'answers' | 'ready' | 'known', Float64Array>;
  /** Where each item's skills begin in `expected.known`. */
  readonly firstSkill: Int32Array;
  /** Reads the columns' values, and clears the slopes and the expected answers. */
  refresh(columns: Columns<string>): void;
  /** Turns those into the columns' derivatives. */
  differentiate(columns: Columns<string>): void;
}

export function termsOf(structure: Structure, q: QMatrix): Terms {
  const form = structure.credit || structure.emission === 'llm' ? 'patterns' : structure.emission;
  const patterns = q.skillsOf.map((skills, item) =>
    form === 'patterns' ? patternsOf(q, item) : [skills.map(() => 1)],
  );
  const items = q.items.length;
  const firstSkill = effectOffsets(q);
  const [firstTerm, firstFactor] = [0, 1].map(() => new Int32Array(items + 1));
  patterns.forEach(({ length }, item) => {
    firstTerm[item + 1] = firstTerm[item] + length;
    firstFactor[item + 1] = firstFactor[item] + length * q.skillsOf[item].length;
  });
  const [value, slope] = [0, 1].map(() => ({
    constant: new Float64Array(items),
    weight: new Float64Array(firstTerm[items]).fill(1),
    ifKnown: Float64Array.from(patterns.flat(2)),
    ifUnknown: Float64Array.from(patterns.flat(2), (is) => 1 - is),
  }));
  const [answers, ready, known] = [items, items, firstSkill[items]].map((n) => new Float64Array(n));

  function refresh(columns: Columns<string>): void {
    const values = valuesIn(columns);
    const emission = emissionOf(structure, q, values);
    q.skillsOf.forEach((skills, item) => {
      if (form === 'dina') value.constant[item] = offEdges(values.guess[item]);
      if (form === 'nida') {
        skills.forEach((k, i) => {
          value.ifKnown[firstFactor[item] + i] = offEdges(1 - values.slip[k]);
          value.ifUnknown[firstFactor[item] + i] = offEdges(values.guess[k]);
        });
      } else {
        patterns[item].forEach((own, s) => {
          value.weight[firstTerm[item] + s] = offEdges(emission(item, own)) - value.constant[item];
        });
      }
    });
    for (const sums of [...Object.values(slope), answers, ready, known]) sums.fill(0);
  }

  function differentiate(columns: Columns<string>): void {
    const addGradient = emissionGradient(structure, q, columns);
    q.skillsOf.forEach((skills, item) => {
      const answersWith = (is: number, i: number): number =>
        is ? known[firstSkill[item] + i] : answers[item] - known[firstSkill[item] + i];
      if (form === 'dina') {
        const byGuess = slope.constant[item] - slope.weight[item];
        addNoise(columns, item, 0, byGuess, answers[item] - ready[item]);
        addNoise(columns, item, 1, slope.weight[item], ready[item]);
      } else if (form === 'nida') {
        skills.forEach((k, i) => {
          addNoise(columns, k, 0, slope.ifUnknown[firstFactor[item] + i], answersWith(0, i));
          addNoise(columns, k, 1, slope.ifKnown[firstFactor[item] + i], answersWith(1, i));
        });
      } else if (answers[item] > 0) {
        patterns[item].forEach((own, s) => {
          const share = own.reduce((all, is, i) => (all * answersWith(is, i)) / answers[item], 1);
          const term = firstTerm[item] + s;
          addGradient(item, own, value.weight[term], slope.weight[term], share * answers[item]);
        });
      }
    });
  }

  const expected = { answers, ready, known };
  return { firstTerm, firstFactor, firstSkill, value, slope, expected, refresh, differentiate };
}
