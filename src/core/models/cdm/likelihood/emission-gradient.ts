/** From expected counts of answers to the derivatives of each emission's parameters. */
import type { QMatrix } from '../../../data/qmatrix.ts';
import { addCounts, type Columns } from '../../../inference/problem.ts';
import { creditRuleOf } from '../credit.ts';
import { effectOffsets } from '../emission.ts';
import { valuesIn } from '../specs.ts';
import type { Structure } from '../structure.ts';

/** Takes expected counts of right and wrong answers in one case, whose chance is `chance`. */
type AddGradient = (
  item: number,
  known: readonly number[],
  chance: number,
  right: number,
  wrong: number,
) => void;

export function emissionGradient(
  structure: Structure,
  q: QMatrix,
  columns: Columns<string>,
): AddGradient {
  const { emission } = structure;
  const { guess, slip, intercept, effect } = columns;
  const addSlope = creditRuleOf(structure, q, valuesIn(columns))?.slopeInto(columns);
  if (addSlope) {
    return (item, known, chance, right, wrong) =>
      addSlope(item, known, right / chance - wrong / (1 - chance), right + wrong);
  }
  const addNoise = (at: number, known: number, right: number, wrong: number): void =>
    known ? addCounts(slip, at, wrong, right) : addCounts(guess, at, right, wrong);
  if (emission === 'dina') {
    return (item, known, _, right, wrong) => addNoise(item, known[0], right, wrong);
  }
  if (emission === 'nida') {
    // Each skill's own success is imputed: it may have worked even where the answer was wrong.
    return (item, known, chance, right, wrong) =>
      q.skillsOf[item].forEach((k, i) => {
        const fails = known[i] ? slip.value[k] : 1 - guess.value[k];
        const failures = wrong * Math.min(1, fails / (1 - chance));
        addNoise(k, known[i], right + wrong - failures, failures);
      });
  }
  const offsets = effectOffsets(q);
  return (item, known, chance, right, wrong) => {
    const residual = right - (right + wrong) * chance;
    const information = (right + wrong) * chance * (1 - chance);
    intercept.gradient[item] += residual;
    intercept.curvature[item] += information;
    for (let i = 0; i < known.length; i++) {
      effect.gradient[offsets[item] + i] += known[i] * residual;
      effect.curvature[offsets[item] + i] += known[i] * information;
    }
  };
}
