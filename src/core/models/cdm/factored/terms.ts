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
import { creditRuleOf } from '../credit.ts';
import { effectOffsets, emissionOf, patternsOf } from '../emission.ts';
import { valuesIn, type Values } from '../specs.ts';
import type { Structure } from '../structure.ts';

/** By item, by term, and by factor: a term's factors follow its item's skills. */
export interface Coefficients {
  readonly constant: Float64Array;
  readonly weight: Float64Array;
  readonly ifKnown: Float64Array;
  readonly ifUnknown: Float64Array;
}

export interface Terms {
  /** Item j's terms run from firstTerm[j] to firstTerm[j + 1], and likewise its factors. */
  readonly firstTerm: Int32Array;
  readonly firstFactor: Int32Array;
  readonly value: Coefficients;
  /** The log-likelihood's derivative by each. */
  readonly slope: Coefficients;
}

/** What gives an item's terms: DINA's product, NIDA's, or its patterns. */
const formOf = ({ emission, credit }: Structure): string =>
  credit || emission === 'llm' ? 'patterns' : emission;

export function createTerms(structure: Structure, q: QMatrix): Terms {
  const [firstTerm, firstFactor] = [0, 1].map(() => new Int32Array(q.items.length + 1));
  q.skillsOf.forEach(({ length }, item) => {
    const terms = formOf(structure) === 'patterns' ? patternsOf(q, item).length : 1;
    firstTerm[item + 1] = firstTerm[item] + terms;
    firstFactor[item + 1] = firstFactor[item] + terms * length;
  });
  const items = q.items.length;
  const [value, slope] = [0, 1].map(() => ({
    constant: new Float64Array(items),
    weight: new Float64Array(firstTerm[items]),
    ifKnown: new Float64Array(firstFactor[items]),
    ifUnknown: new Float64Array(firstFactor[items]),
  }));
  return { firstTerm, firstFactor, value, slope };
}

/** Reads the parameters, and clears the slopes. */
export function fillTerms(structure: Structure, q: QMatrix, values: Values, terms: Terms): void {
  const { constant, weight, ifKnown, ifUnknown } = terms.value;
  const { guess, slip } = values;
  const emission = emissionOf(structure, q, values);
  const form = formOf(structure);
  q.skillsOf.forEach((skills, item) => {
    let at = terms.firstFactor[item];
    for (let term = terms.firstTerm[item], s = 0; term < terms.firstTerm[item + 1]; term++, s++) {
      const known = skills.map((_, i) => (form === 'patterns' ? (s >> i) & 1 : 1));
      if (form === 'dina') constant[item] = offEdges(guess[item]);
      const nida = form === 'nida';
      weight[term] = nida ? 1 : offEdges(emission(item, known)) - constant[item];
      skills.forEach((k, i) => {
        ifKnown[at] = nida ? offEdges(1 - slip[k]) : known[i];
        ifUnknown[at++] = nida ? offEdges(guess[k]) : 1 - known[i];
      });
    }
  });
  for (const slopes of Object.values(terms.slope) as Float64Array[]) slopes.fill(0);
}

/** The expected numbers of answers: to each item, with all its skills known, and with each factor's. */
export interface Exposure {
  readonly answers: Float64Array;
  readonly ready: Float64Array;
  /** By item and place, as the LLM's effects are. */
  readonly known: Float64Array;
}

/** The chain rule from the terms' slopes to the parameters', with complete-data curvatures. */
export function differentiateTerms(
  structure: Structure,
  q: QMatrix,
  columns: Columns<string>,
  { firstTerm, firstFactor, value, slope }: Terms,
  { answers, ready, known }: Exposure,
): void {
  const { emission } = structure;
  const { guess, slip, intercept, effect } = columns;
  const addSlope = creditRuleOf(structure, q, valuesIn(columns))?.slopeInto(columns);
  const offsets = effectOffsets(q);
  const addNoise = (
    at: number,
    byGuess: number,
    byNotSlip: number,
    met: number,
    all: number,
  ): void => {
    guess.gradient[at] += byGuess;
    slip.gradient[at] -= byNotSlip;
    guess.curvature[at] += (all - met) / (guess.value[at] * (1 - guess.value[at]));
    slip.curvature[at] += met / (slip.value[at] * (1 - slip.value[at]));
  };
  q.skillsOf.forEach((skills, item) => {
    if (addSlope) {
      const shareOf = (is: number, i: number): number => {
        const share = known[offsets[item] + i] / (answers[item] || 1);
        return is ? share : 1 - share;
      };
      return patternsOf(q, item).forEach((pattern, s) => {
        const expected = pattern.reduce((count, is, i) => count * shareOf(is, i), answers[item]);
        addSlope(item, pattern, slope.weight[firstTerm[item] + s], expected);
      });
    }
    if (emission === 'dina') {
      const byWeight = slope.weight[item];
      return addNoise(item, slope.constant[item] - byWeight, byWeight, ready[item], answers[item]);
    }
    if (emission === 'nida') {
      return skills.forEach((k, i) => {
        const at = firstFactor[item] + i;
        addNoise(k, slope.ifUnknown[at], slope.ifKnown[at], known[at], answers[item]);
      });
    }
    const terms = firstTerm[item + 1] - firstTerm[item];
    for (let s = 0; s < terms; s++) {
      const chance = value.weight[firstTerm[item] + s];
      const spread = chance * (1 - chance);
      const residual = slope.weight[firstTerm[item] + s] * spread;
      intercept.gradient[item] += residual;
      intercept.curvature[item] += (answers[item] * spread) / terms;
      for (let i = 0, at = offsets[item]; i < skills.length; i++, at++) {
        if (!((s >> i) & 1)) continue;
        effect.gradient[at] += residual;
        effect.curvature[at] += (2 * known[at] * spread) / terms;
      }
    }
  });
}
