/** What can be said of a likelihood surface, and of EM's path across it. */
import type { EmPath, Surface } from '../../../core/analysis/coetzee/surface.ts';
import { count, decimal, list, significant, whole } from '../../ui/format.ts';

/** In log-likelihood: places this near in height are level. */
const LEVEL = 0.01;
/** Places this near along both axes are the same. */
const NEAR = 0.02;
/** A 95% interval this wide is a standard deviation of about 0.1. */
const BROAD = 0.4;

/** The highest log-likelihood that any search has found. */
export function topOf({ logLikelihoods, maximum }: Surface, path?: EmPath): number {
  const reached = path?.points.at(-1)?.logLikelihood ?? -Infinity;
  return Math.max(maximum.logLikelihood, reached, ...logLikelihoods.map((row) => Math.max(...row)));
}

export function describeEnd(surface: Surface, path: EmPath): string {
  const { x, y, logLikelihood } = surface.maximum;
  const end = path.points[path.points.length - 1];
  const opening = `EM ${path.converged ? 'ends' : 'is stopped'} at ${x.name} ${decimal(end.x)} and ${y.name} ${decimal(end.y)}`;
  const fall = topOf(surface, path) - end.logLikelihood;
  const broad = [x, y].filter(({ low, high }) => high - low > BROAD);
  const spans = list(
    broad.map(({ name, low, high }) => `${name} from ${decimal(low)} to ${decimal(high)}`),
  );
  const flatness = broad.length > 0 ? ` These answers leave room for ${spans}.` : '';
  if (fall > LEVEL) {
    return `${opening}, which is ${significant(fall, 2)} in log-likelihood below the summit.${flatness}`;
  }
  const elsewhere = Math.max(Math.abs(end.x - x.estimate), Math.abs(end.y - y.estimate)) > NEAR;
  const tied = elsewhere && end.logLikelihood - logLikelihood < LEVEL;
  return tied || broad.some(({ undetermined }) => undetermined)
    ? `${opening}, but there is no clear summit: other values fit about as well.${flatness}`
    : `${opening}, which is the summit.${flatness}`;
}

export function describeClimb({ points, converged }: EmPath): string {
  const heights = points.map((point) => point.logLikelihood);
  const last = heights.length - 1;
  const near = heights.findIndex((height) => heights[last] - height < LEVEL);
  if (near === 0)
    return `EM gains less than ${LEVEL}, because the surface is level where it starts.`;
  const arrival = `within ${LEVEL} of its last height after ${count(near, 'iteration')}`;
  return converged
    ? `No iteration goes downhill: EM is ${arrival}, and settles after ${whole(last)}.`
    : `EM is ${arrival}, and is still creeping when it is stopped after ${whole(last)}.`;
}
