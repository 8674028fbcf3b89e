/** Plain KT, fitted on its own to each skill or to each student. */
import { borrowedAnswers } from '../../../inference/policy.ts';
import type { Report } from '../../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { fitSkill } from '../../../hmm/fit-skill.ts';
import type { Sequences } from '../../../hmm/prefix-tree.ts';
import type { KtValues } from '../../../hmm/values.ts';
import { forgets } from './tables.ts';

/** A fit that only centres a prior needs about this many answers. */
const POOL_ANSWERS = 5000;

/** Whole sequences from each owner, until it has given an equal share of the pool. */
function sampleOf(owners: readonly { readonly sequences: Sequences }[]): Sequences {
  const share = POOL_ANSWERS / owners.length;
  const [starts, answers] = [[0], [] as number[]];
  for (const { start, correct } of owners.map(({ sequences }) => sequences)) {
    for (let n = 1; n < start.length && start[n - 1] - start[0] < share; n++) {
      for (let i = start[n - 1]; i < start[n]; i++) answers.push(correct[i]);
      starts.push(answers.length);
    }
  }
  return { start: Int32Array.from(starts), correct: Uint8Array.from(answers) };
}

/** A name without answers gets no estimates, so that predictions give it the pooled ones. */
export function fitEach(
  names: readonly string[],
  sequencesOf: (index: number) => Sequences,
  options: FitOptions,
  report: Report = () => {},
): Estimation {
  const skillOptions = { ...options, forgets: forgets(options.switches) };
  const estimates: Estimate[] = [];
  let [logLikelihood, freeParameters] = [0, 0];
  const answered = names
    .map((of, index) => ({ of, sequences: sequencesOf(index) }))
    .filter(({ sequences }) => sequences.start.length > 1);
  let pooled: KtValues | undefined;
  answered.forEach(({ of, sequences }, index) => {
    const { start } = sequences;
    const answers = borrowedAnswers(start[start.length - 1] - start[0]);
    const borrows = answers > 0 && answered.length > 1 && !options.mle;
    if (borrows)
      pooled ??= fitSkill(sampleOf(answered), { ...skillOptions, intervals: false }).values;
    const borrowed = borrows && pooled ? { from: pooled, answers } : undefined;
    const fit = fitSkill(sequences, { ...skillOptions, borrowed });
    logLikelihood += fit.logLikelihood;
    freeParameters += fit.freeParameters;
    for (const { name, estimate, low, high, undetermined, atBound } of fit.estimates) {
      estimates.push({
        name,
        of,
        estimate,
        low,
        high,
        ...(undetermined && { undetermined }),
        ...(atBound && { atBound }),
      });
    }
    report((index + 1) / answered.length);
  });
  return { estimates, logLikelihood, freeParameters, warnings: [] };
}
