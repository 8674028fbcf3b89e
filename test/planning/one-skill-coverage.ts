/** A check of plans that shares neither the planner's sampler nor its random streams. */
import { binomial } from '../../src/core/math/binomial.ts';
import { createRandom, type Random } from '../../src/core/math/random.ts';
import { fitSkill } from '../../src/core/hmm/fit-skill.ts';
import { KT_NAMES } from '../../src/core/hmm/values.ts';
import type { Population } from '../../src/core/analysis/coetzee/design.ts';
import type { Goal } from '../../src/core/analysis/planning/goal.ts';
import { enumerate, sequencesOf } from '../hmm/support.ts';

/** The share of fresh classes of this size that are fitted within the margin. */
export function coverage(request: Population & Goal, students: number, classes: number): number {
  const { truth, steps, parameter, margin, mle, seed = 1 } = request;
  const patterns = Array.from({ length: 2 ** steps }, (_, bits) =>
    Array.from({ length: steps }, (__, t) => (bits >> t) & 1),
  );
  const chances = Float64Array.from(patterns, (answers) => enumerate(truth, answers));
  const sequences = sequencesOf(patterns);
  const random = createRandom(777, seed);
  let within = 0;
  for (let c = 0; c < classes; c++) {
    let [left, rest] = [students, 1];
    const weight = chances.map((chance) => {
      const drawn = binomial(random, left, Math.min(chance / Math.max(rest, 1e-300), 1));
      left -= drawn;
      rest -= chance;
      return drawn;
    });
    const { values } = fitSkill({ ...sequences, weight }, { mle, intervals: false });
    within += Number(Math.abs(values[parameter] - truth[parameter]) <= margin);
  }
  return within / classes;
}

/** Any guess that the default fit allows, few answers, and one value in five near or on an end. */
export function randomRequest(random: Random): Population & Required<Omit<Goal, 'mle'>> {
  const pick = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)];
  const share = () =>
    random() < 0.2 ? pick([0, 0.005, 0.02, 0.95, 0.98]) : 0.05 + 0.85 * random();
  const slip = share() / 2;
  return {
    truth: { prior: share(), learn: share(), guess: share() * (1 - slip), slip },
    steps: pick([3, 4, 5]),
    parameter: pick(KT_NAMES),
    margin: pick([0.01, 0.02, 0.05, 0.1, 0.2]),
    confidence: pick([0.8, 0.9, 0.95, 0.95, 0.99]),
    seed: Math.floor(random() * 1e6),
  };
}
