/**
 * The chain rule from an answer's chance to each emission's parameters. The curvatures are the
 * information that the answers would hold if every student's mastery were seen.
 */
import type { QMatrix } from '../../../data/qmatrix.ts';
import type { Columns } from '../../../inference/problem.ts';
import { offEdges } from '../../../math/underflow.ts';
import { creditRuleOf } from './credit.ts';
import { effectOffsets } from './emission.ts';
import { valuesIn } from './specs.ts';
import type { Structure } from './structure.ts';

/**
 * Takes one pattern of an item's skills: its chance of a right answer, the log-likelihood's
 * derivative by that chance, and its expected number of answers.
 */
type AddGradient = (
  item: number,
  known: readonly number[],
  chance: number,
  byChance: number,
  answers: number,
) => void;

/** Takes the derivative by e, the chance of applying a skill: 1 − slip if it is `known`, and guess if not. */
export function addNoise(
  { guess, slip }: Columns<string>,
  at: number,
  known: number,
  byApplied: number,
  answers: number,
): void {
  const { value, gradient, curvature } = known ? slip : guess;
  gradient[at] += known ? -byApplied : byApplied;
  curvature[at] += answers / (value[at] * (1 - value[at]));
}

export function emissionGradient(
  structure: Structure,
  q: QMatrix,
  columns: Columns<string>,
): AddGradient {
  const { guess, slip, intercept, effect, weight } = columns;
  const rule = creditRuleOf(structure, q, valuesIn(columns));
  if (rule) {
    return (item, known, chance, byChance, answers) => {
      const { applied, slopes, noiseAt, weightAt } = rule(item, known);
      slopes.forEach((slope, i) => {
        // As in a mixture, each answer is taken to come from skill i with chance `slope`.
        addNoise(columns, noiseAt[i], known[i], slope * byChance, Math.abs(slope) * answers);
        const at = weightAt[i];
        if (at < 0) return;
        const byWeight = (slope * (applied[i] - chance)) / weight.value[at];
        weight.gradient[at] += byWeight * byChance;
        weight.curvature[at] += (answers * byWeight ** 2) / (chance * (1 - chance));
      });
    };
  }
  if (structure.emission === 'dina') {
    return (item, known, _, byChance, answers) =>
      addNoise(columns, item, known[0], byChance, answers);
  }
  if (structure.emission === 'nida') {
    // P = Π e, so ∂P/∂e = P / e.
    return (item, known, chance, byChance, answers) =>
      q.skillsOf[item].forEach((k, i) => {
        const applied = offEdges(known[i] ? 1 - slip.value[k] : guess.value[k]);
        addNoise(columns, k, known[i], (byChance * chance) / applied, answers);
      });
  }
  const offsets = effectOffsets(q);
  return (item, known, chance, byChance, answers) => {
    const variance = chance * (1 - chance);
    intercept.gradient[item] += byChance * variance;
    intercept.curvature[item] += answers * variance;
    for (let i = 0; i < known.length; i++) {
      effect.gradient[offsets[item] + i] += known[i] * byChance * variance;
      effect.curvature[offsets[item] + i] += known[i] * answers * variance;
    }
  };
}
