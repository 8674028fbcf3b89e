import { clamp } from '../math/clamp.ts';
import type { Estimate, Estimation, FitOptions } from '../models/model.ts';
import type { Report } from '../runner.ts';
import { edgeInterval, intervalOf } from './intervals.ts';
import { createObjective, writeValues, type Segment } from './objective.ts';
import type { Problem } from './problem.ts';
import { search } from './search.ts';
import { uncertainty } from './uncertainty.ts';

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
  const { point, converged, doubtful } = search(problem, objective, options, (fraction) =>
    report(searchShare * fraction),
  );
  const spread = options.intervals ? uncertainty(objective, point, problem) : undefined;
  for (const segment of segments) writeValues(segment, point.x);

  const estimates = Object.entries((problem as Problem).blocks).flatMap(([name, block]) => {
    const segment = segments.find((candidate) => candidate.name === name);
    return block.keys.map((of, i): Estimate => {
      const value = segment
        ? clamp(segment.column.value[i], ...segment.bounds)
        : options.fixed[block.spec.name];
      const exact = { name: block.spec.name, of, estimate: value, low: value, high: value };
      if (!segment || !spread) return exact;
      const atEdge = edgeInterval(segment, value, point.gradient[segment.offset + i]);
      return { ...exact, ...(atEdge ?? intervalOf(segment, i, value, spread)) };
    });
  });
  report(1);
  return {
    estimates,
    logLikelihood: point.logLikelihood,
    freeParameters: point.x.length,
    warnings: [
      ...(converged
        ? []
        : ['The search stopped at its step limit, a little short of the best fit.']),
      ...(doubtful
        ? ['The likelihood has several peaks. Another seed may find a higher one.']
        : []),
      ...(spread?.rough
        ? [
            'With so many linked parameters the intervals are approximate, and some may be too narrow.',
          ]
        : []),
      ...segments.flatMap(boundWarnings),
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

function boundWarnings({ block: { spec }, column, bounds }: Segment): string[] {
  return bounds
    .filter((bound, side) => bound !== spec.domain[side])
    .filter((bound) => column.value.some((value) => Math.abs(value - bound) < 1e-9))
    .map((bound) => `At least one value of ${spec.name} rests on its bound of ${bound}.`);
}
