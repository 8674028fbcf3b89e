import { clamp } from '../math/clamp.ts';
import type { Estimate, Estimation, FitOptions } from './types.ts';
import type { Report } from '../runner.ts';
import { intervalsAt } from './intervals.ts';
import { createObjective } from './objective.ts';
import { isAtBound } from './policy.ts';
import type { Problem } from './problem.ts';
import { search } from './search.ts';

export const STEP_LIMIT = 'The search stopped at its step limit, short of the best fit.';

/**
 * Maximises a log-likelihood under the default priors and bounds, or under none with `mle`, and
 * gives every value a 95% interval. Estimates come block by block, in the order of their keys.
 */
export function estimate<Name extends string>(
  problem: Problem<Name>,
  options: FitOptions,
  report: Report = () => {},
): Estimation {
  const objective = createObjective(problem, options);
  const { segments } = objective;
  const searchShare = options.intervals ? 0.7 : 1;
  const outcome = search(problem, objective, options, (fraction) => report(searchShare * fraction));
  const { point, converged, doubtful } = outcome;
  const intervals = options.intervals ? intervalsAt(problem, objective, outcome) : undefined;

  const estimates = Object.entries((problem as Problem).blocks).flatMap(([name, block]) => {
    const segment = segments.find((candidate) => candidate.name === name);
    return block.keys.map((of, i): Estimate => {
      const value = segment
        ? clamp(segment.scale.toNatural(point.x[segment.offset + i]), ...segment.bounds)
        : options.fixed[block.spec.name];
      const atBound = segment && isAtBound(value, segment.bounds, block.spec.domain);
      const interval = (segment && intervals?.of(segment, i)) ?? { low: value, high: value };
      return {
        name: block.spec.name,
        of,
        estimate: value,
        ...interval,
        ...(atBound && { atBound }),
      };
    });
  });
  report(1);
  return {
    estimates,
    logLikelihood: point.logLikelihood,
    freeParameters: point.x.length,
    warnings: [
      ...(converged ? [] : [STEP_LIMIT]),
      ...(doubtful
        ? ['The likelihood has several local maxima, and the search may have missed a higher one.']
        : []),
      ...(intervals?.rough
        ? [
            'With so many linked parameters the intervals are approximate, and some may be too narrow.',
          ]
        : []),
    ],
  };
}

/** One estimation from those of parts that share no parameter, such as separate skills. */
export function joinEstimations(parts: readonly Estimation[]): Estimation {
  return {
    estimates: parts.flatMap((part) => part.estimates),
    logLikelihood: parts.reduce((sum, part) => sum + part.logLikelihood, 0),
    freeParameters: parts.reduce((sum, part) => sum + (part.freeParameters ?? 0), 0),
    warnings: [...new Set(parts.flatMap((part) => part.warnings))],
  };
}
