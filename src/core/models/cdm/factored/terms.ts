/**
 * Under independent beliefs m (known) and u (unknown) about an item's skills, each emission gives
 *
 *   P(right) = constant + Σ_terms weight × Π_skills (ifKnown × m + ifUnknown × u).
 *
 * DINA is guess + (1 − slip − guess) Π m, Xu & Mostow 2014, Equation 7. NIDA is one product, and the
 * LLM has a term for each pattern of the item's skills.
 */
import type { QMatrix } from '../../../data/qmatrix.ts';
import { quoted } from '../../../text/wording.ts';
import { InputError } from '../../../text/errors.ts';
import type { Columns } from '../../../inference/problem.ts';
import { offEdges } from '../../../math/underflow.ts';
import { chanceRight, effectOffsets, emissionOf } from '../emission.ts';
import type { Values } from '../specs.ts';
import { MAX_JOINT_SKILLS, type Structure } from '../structure.ts';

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

export function createTerms({ emission }: Structure, q: QMatrix): Terms {
  const [firstTerm, firstFactor] = [0, 1].map(() => new Int32Array(q.items.length + 1));
  q.skillsOf.forEach(({ length }, item) => {
    if (emission === 'llm' && length > MAX_JOINT_SKILLS) {
      throw new InputError(
        `The LLM takes at most ${MAX_JOINT_SKILLS} skills to an item, and ${quoted(q.items[item])} has ${length}.`,
      );
    }
    const terms = emission === 'llm' ? 1 << length : 1;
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
  q.skillsOf.forEach((skills, item) => {
    let at = terms.firstFactor[item];
    for (let term = terms.firstTerm[item], s = 0; term < terms.firstTerm[item + 1]; term++, s++) {
      const known = skills.map((_, i) => (structure.emission === 'llm' ? (s >> i) & 1 : 1));
      if (structure.emission === 'dina') constant[item] = offEdges(guess[item]);
      const nida = structure.emission === 'nida';
      weight[term] = nida ? 1 : offEdges(chanceRight(emission, item, known)) - constant[item];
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
  { emission }: Structure,
  q: QMatrix,
  { guess, slip, intercept, effect }: Columns<string>,
  { firstTerm, firstFactor, value, slope }: Terms,
  { answers, ready, known }: Exposure,
): void {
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
