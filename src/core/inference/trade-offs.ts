/**
 * Variances where the information H is too large to invert. Its diagonal blocks miss trade-offs between
 * blocks, such as a shift of all difficulties against all proficiencies. So preconditioned conjugate
 * gradients solve H u = r for random r, as in Hutchinson's (1990) estimator. Each direction costs one
 * evaluation, and updates the diagonal of H⁻¹ by the BFGS formula (Nocedal & Wright 2006, Equation 6.17).
 */
import { randomNormal } from 'd3-random';
import { createRandom } from '../math/random.ts';
import { timesBlocks, withinBlocks, type CovarianceBlock, type Uncertainty } from './covariance.ts';
import type { Information } from './information.ts';
import { addScaled, dot, sumOf } from '../math/vectors.ts';

const PRIOR_PROBES = 6;
const DIRECTIONS_PER_PRIOR_PROBE = 12;
const MAX_DIRECTIONS = 200;
const DIRECTIONS_PER_COLUMN = 100;
/** A probe ends when its residual's squared length has fallen to this share. */
const SOLVED = { priorProbe: 1e-3, ownProbe: 1e-6, column: 1e-6 };
/** Probing stops once variances that rest on the answers fall short by less than this share on average. */
const SETTLED = 0.05;
/** The most values whose priors' part is worked out directly, and the least inflation of their variance. */
const INFLATED = { most: 200, least: 2 };

/**
 * @param importance Each value's weight in the mean shortfall.
 * @param exact The few values whose own column of the inverse is solved for.
 */
export function addTradeOffs(
  information: Information,
  blocks: readonly CovarianceBlock[],
  importance: Float64Array,
  exact: readonly number[],
): Uncertainty {
  const { prior, pinned } = information;
  const within = withinBlocks(blocks, information);
  const solver = new Solver(information, blocks, within.variance.slice());
  const normal = randomNormal.source(createRandom(0))();
  const probeWith = (variances: Float64Array): Float64Array =>
    variances.map((variance, i) => (pinned[i] ? 0 : Math.sqrt(variance) * normal()));

  // For r ~ N(0, P), E u² is the diagonal of Σ P Σ, which shows up flat directions however many
  // there are. The blocks' own solution is its control variate.
  const fromPrior = within.fromPrior.slice();
  for (let probe = 1; probe <= PRIOR_PROBES; probe++) {
    const r = probeWith(prior);
    const unlinked = timesBlocks(blocks, r);
    const { solution } = solver.solve(r, SOLVED.priorProbe, DIRECTIONS_PER_PRIOR_PROBE * probe);
    solution.forEach((u, i) => (fromPrior[i] += (u * u - unlinked[i] ** 2) / PRIOR_PROBES));
  }
  // For rᵢ ~ N(0, wᵢ / vᵢ), with the variances v found so far, E r · u = Σᵢ wᵢ (H⁻¹)ᵢᵢ / vᵢ. That
  // measures how far they still fall short.
  const counts = solver.variance.map((variance, i) =>
    fromPrior[i] < variance / 2 ? importance[i] : 0,
  );
  let shortfall = Infinity;
  while (shortfall > SETTLED && solver.directions < MAX_DIRECTIONS) {
    const r = probeWith(solver.variance.map((variance, i) => counts[i] / variance));
    shortfall = solver.solve(r, SOLVED.ownProbe, MAX_DIRECTIONS).unforeseen / sumOf(counts);
  }
  const found = {
    rough: solver.directions >= MAX_DIRECTIONS,
    fromPrior: fromPrior.map((part, i) => Math.max(part, within.fromPrior[i])),
    variance: solver.variance.map((variance, i) =>
      Math.max(variance, within.variance[i] + Math.max(fromPrior[i] - within.fromPrior[i], 0)),
    ),
  };
  const unit = (at: number): Float64Array => prior.map((_, i) => Number(i === at));
  const priorPart = (column: Float64Array): number =>
    column.reduce((sum, u, i) => sum + u * u * prior[i], 0);
  // A few probes can miss a lone flat direction, as of two skills that always occur together.
  const inflation = solver.variance.map((variance, i) => variance / within.variance[i]);
  const inflated = [...inflation.keys()].filter((i) => inflation[i] > INFLATED.least);
  for (const at of inflated
    .toSorted((i, j) => inflation[j] - inflation[i])
    .slice(0, INFLATED.most)) {
    const { solution } = solver.solve(unit(at), 0, solver.directions);
    found.fromPrior[at] = Math.max(found.fromPrior[at], priorPart(solution));
  }
  for (const at of exact.filter((i) => !pinned[i])) {
    const most = solver.directions + DIRECTIONS_PER_COLUMN;
    const { solution } = solver.solve(unit(at), SOLVED.column, most);
    found.variance[at] = solution[at];
    found.fromPrior[at] = priorPart(solution);
    found.rough ||= solver.directions >= most;
  }
  return found;
}

/** A direction of unit length under the information H, and its product with H. */
interface Step {
  readonly direction: Float64Array;
  readonly image: Float64Array;
}

/** Conjugate gradients, preconditioned by the blocks, that keep every direction for later solves. */
class Solver {
  readonly variance: Float64Array;
  private readonly information: Information;
  private readonly blocks: readonly CovarianceBlock[];
  private readonly taken: Step[] = [];

  constructor(
    information: Information,
    blocks: readonly CovarianceBlock[],
    variance: Float64Array,
  ) {
    this.information = information;
    this.blocks = blocks;
    this.variance = variance;
  }

  get directions(): number {
    return this.taken.length;
  }

  /** Solves H u = r. `unforeseen` is how far r · u passes what the covariances so far implied. */
  solve(
    r: Float64Array,
    tolerance: number,
    mostDirections: number,
  ): { solution: Float64Array; unforeseen: number } {
    const residual = r.slice();
    const solution = new Float64Array(r.length);
    const left = (): number => dot(residual, timesBlocks(this.blocks, residual));
    const follow = ({ direction, image }: Step): void => {
      const distance = dot(direction, residual);
      addScaled(solution, distance, direction);
      addScaled(residual, -distance, image);
    };
    const goal = tolerance * left();
    this.taken.forEach(follow);
    const foreseen = dot(r, solution) + left();
    while (this.taken.length < mostDirections) {
      const search = this.conjugate(residual);
      if (!(dot(search, residual) > goal)) break;
      follow(this.take(search));
    }
    return { solution, unforeseen: dot(r, solution) + left() - foreseen };
  }

  private conjugate(vector: Float64Array): Float64Array {
    const result = timesBlocks(this.blocks, vector);
    for (const { direction, image } of this.taken)
      addScaled(result, -dot(image, result), direction);
    return result;
  }

  /** Where the likelihood is not concave along `search`, half of the priors' curvature stands in. */
  private take(search: Float64Array): Step {
    const { prior, pinned } = this.information;
    const product = this.information.times(search).map((value, i) => (pinned[i] ? 0 : value));
    const priorPart = search.map((value, i) => value * prior[i]);
    addScaled(product, Math.max(0.5 - dot(search, product) / dot(search, priorPart), 0), priorPart);
    const length = Math.sqrt(dot(search, product));
    const [direction, image] = [search, product].map((vector) => vector.map((v) => v / length));
    // BFGS, with s · y = 1: Σ ← Σ + (1 + yᵀ Σ y) s sᵀ − s (Σ y)ᵀ − (Σ y) sᵀ.
    const before = this.conjugate(image);
    const gain = 1 + dot(image, before);
    direction.forEach((value, i) => (this.variance[i] += value * (gain * value - 2 * before[i])));
    this.taken.push({ direction, image });
    return { direction, image };
  }
}
