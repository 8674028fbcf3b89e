/** Plain KT, fitted on its own to each skill or to each student. */
import type { Report } from '../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../model.ts';
import { fitSkill } from './engine/fit-skill.ts';
import type { Sequences } from './engine/prefix-tree.ts';
import { forgets } from './tables.ts';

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
  names.forEach((of, index) => {
    const sequences = sequencesOf(index);
    if (sequences.start.length === 1) return;
    const fit = fitSkill(sequences, skillOptions);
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
    report((index + 1) / names.length);
  });
  return { estimates, logLikelihood, freeParameters, warnings: [] };
}
