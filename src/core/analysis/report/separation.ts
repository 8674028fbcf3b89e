/** Whether the answers on a skill show that some students know it and others do not. */
import { answerLogLikelihood } from '../../models/base/tracing.ts';
import type { Dataset } from '../../data/dataset.ts';
import { firstTries, tallyItems, type ItemSummary } from '../../data/item-analysis.ts';

/** One-sided, and the better of two tries: tossed coins pass about one time in twenty. */
const LEAST_Z = 2;
/** Leaving out the item that disagrees most flatters the rest by about this much. */
const SELECTION_Z = 0.7;
/** Half of χ²(3) at 90%, for the three values that KT has beyond a constant. */
const LEAST_GAIN = 3.1;

type SkillsOf = readonly (readonly number[])[];

/**
 * In a test, a skill's items must agree with one another, or with the test as a whole. Each is a
 * score test of the summed covariances of pairs of items against their being independent. One whose key
 * looks wrong is left out, since it would hide the agreement of the rest.
 */
export function separatedInTest(
  data: Dataset,
  skillsOf: SkillsOf,
  skills: number,
  items: readonly ItemSummary[],
): boolean[] {
  const tries = firstTries(data).map((own) => own.filter((i) => !items[data.item[i]].suspectKey));
  const shares = tallyItems(data, tries.flat()).map(({ right, answers }) => right / answers);
  const zeros = (): Float64Array => new Float64Array(skills);
  const [within, withinVariance, across, acrossVariance] = [zeros(), zeros(), zeros(), zeros()];
  for (const own of tries) {
    const [departures, variances] = [zeros(), zeros()];
    let [departure, variance] = [0, 0];
    for (const i of own) {
      const share = shares[data.item[i]];
      const [d, v] = [data.correct[i] - share, share * (1 - share)];
      for (const k of skillsOf[data.item[i]]) {
        within[k] += d * departures[k];
        withinVariance[k] += v * variances[k];
        departures[k] += d;
        variances[k] += v;
      }
      departure += d;
      variance += v;
    }
    for (let k = 0; k < skills; k++) {
      across[k] += departures[k] * (departure - departures[k]);
      acrossVariance[k] += variances[k] * (variance - variances[k]);
    }
  }
  const trimmed = new Set(items.flatMap(({ suspectKey }, j) => (suspectKey ? skillsOf[j] : [])));
  return Array.from(within, (sum, k) => {
    const z = Math.max(
      sum / Math.sqrt(withinVariance[k]) || 0,
      (sum + across[k]) / Math.sqrt(withinVariance[k] + acrossVariance[k]) || 0,
    );
    return z > LEAST_Z + (trimmed.has(k) ? SELECTION_Z : 0);
  });
}

/** In practice, the model's forecasts must beat the skill's plain share of right answers. */
export function separatedInPractice(
  data: Dataset,
  skillsOf: SkillsOf,
  shares: readonly number[],
  forecasts: Float64Array,
): boolean[] {
  const gains = shares.map(() => 0);
  data.correct.forEach((correct, i) => {
    const own = answerLogLikelihood(forecasts[i], correct);
    for (const k of skillsOf[data.item[i]])
      gains[k] += own - answerLogLikelihood(shares[k], correct);
  });
  return gains.map((gain) => gain > LEAST_GAIN);
}
