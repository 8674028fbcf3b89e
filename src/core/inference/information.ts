/** The observed information at an optimum, from the model or by differences of the gradient. */
import { gather, isPinned, type Objective, type Point } from './objective.ts';
import type { Problem } from './problem.ts';
import { addScaled, largest } from '../math/vectors.ts';

/** Stands in for a prior under `mle`, so that a flat direction gets a large, finite variance. */
const LEAST_PRECISION = 0.01;
const DIFFERENCE_STEP = 1e-6;

export interface Information {
  /** The diagonal part that priors supply, as against the answers. */
  readonly prior: Float64Array;
  /** Values at an active bound. The rest are at a maximum only given these. */
  readonly pinned: readonly boolean[];
  /** The whole matrix times a vector. By differences, it costs one evaluation. */
  times(this: void, vector: Float64Array): Float64Array;
}

export function informationAt(
  objective: Objective,
  point: Point,
  exact?: Problem['information'],
): Information {
  const prior = gather(objective.segments, ({ penalty, offset }, i) =>
    penalty && 'sd' in penalty && penalty.population
      ? LEAST_PRECISION
      : Math.max(point.priorCurvature[offset + i], LEAST_PRECISION),
  );
  const added = point.priorCurvature.map((own) => Math.max(LEAST_PRECISION - own, 0));
  const times = exact ? exactProduct(objective, point, exact) : differenced(objective, point);
  return {
    prior,
    pinned: Array.from(point.x, (_, i) => isPinned(objective, point, i)),
    times: (vector) => times(vector).map((value, i) => value + added[i] * vector[i]),
  };
}

/** H v ≈ (g(x) − g(x + εv)) / ε, for the gradient g. */
function differenced(objective: Objective, point: Point): Information['times'] {
  return (vector) => {
    const step = DIFFERENCE_STEP / largest(vector);
    const { gradient } = objective.at(point.x.map((x, i) => x + step * vector[i]));
    return gradient.map((slope, i) => (point.gradient[i] - slope) / step);
  };
}

/** The model's information I on the working scale x: p′ I p′ − diag(p″ ∂ℓ/∂p), plus the priors'. */
function exactProduct(
  objective: Objective,
  { x }: Point,
  exact: NonNullable<Problem['information']>,
): Information['times'] {
  const { segments } = objective;
  const { priorCurvature } = objective.at(x);
  const size = x.length;
  const matrix = exact(new Map(segments.map(({ name, offset }) => [name, offset])), size);
  const slopes = gather(segments, ({ scale, column }, i) => scale.slope(column.value[i]));
  const diagonal = gather(
    segments,
    ({ scale, column, offset }, i) =>
      priorCurvature[offset + i] - column.gradient[i] * scale.secondDerivative(column.value[i]),
  );
  return (vector) => {
    const product = new Float64Array(size);
    for (let i = 0; i < size; i++) {
      if (vector[i] === 0) continue;
      addScaled(product, vector[i] * slopes[i], matrix.subarray(i * size, (i + 1) * size));
    }
    for (let i = 0; i < size; i++) product[i] = product[i] * slopes[i] + diagonal[i] * vector[i];
    return product;
  };
}
