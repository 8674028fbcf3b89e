/** One simulated class's likelihood over two parameters, and EM's path across it. */
import { clamp } from '../../math/clamp.ts';
import { createRandom } from '../../math/random.ts';
import { fitTree, type SkillEstimate } from '../../hmm/fit-skill.ts';
import { masteryTimeLikelihood } from '../../hmm/mastery-time.ts';
import type { PrefixTree } from '../../hmm/prefix-tree.ts';
import { createDerivatives, KT_NAMES, toVector, type KtName } from '../../hmm/values.ts';
import type { Report } from '../../runner.ts';
import { checkExperiment, type Cohort } from './design.ts';
import { treeExpectation } from '../../hmm/tree-forward-backward.ts';
import { runEm } from './em.ts';
import { createSampler } from './sampler.ts';

/** The two parameters that are not on an axis stay at their true values. */
export interface Plane extends Cohort {
  readonly x: KtName;
  readonly y: KtName;
  readonly seed: number;
}

export interface Surface {
  /** The values along either axis. */
  readonly axis: readonly number[];
  /** The log-likelihood, by row (y) and then column (x). */
  readonly logLikelihoods: readonly (readonly number[])[];
  /** The maximum, which may lie between the grid's points, with a profile interval along each axis. */
  readonly maximum: {
    readonly logLikelihood: number;
    readonly x: SkillEstimate;
    readonly y: SkillEstimate;
  };
}

export interface EmPath {
  /** The start, and then the place after each iteration. */
  readonly points: readonly { x: number; y: number; logLikelihood: number }[];
  readonly converged: boolean;
}

/** Grids are as fine, and paths as long, as about this many visits to a prefix allow. */
const BUDGET = 6e7;
const MOST_ITERATIONS = 2000;
/** EM can never leave 0 or 1. */
const INSET = 0.005;

export function likelihoodSurface(plane: Plane, report: Report = () => {}): Surface {
  const tree = sampleOf(plane);
  const side = clamp(Math.floor(Math.sqrt(BUDGET / tree.size)), 20, 100);
  const axis = Array.from({ length: side }, (_, i) => (i + 0.5) / side);
  const derivatives = createDerivatives();
  const logLikelihoods = axis.map((y, row) => {
    report(row / side);
    return axis.map((x) => masteryTimeLikelihood(tree, placeAt(plane, x, y), derivatives));
  });
  const held = KT_NAMES.filter((name) => name !== plane.x && name !== plane.y);
  const fixed = Object.fromEntries(held.map((name) => [name, plane.truth[name]]));
  const { logLikelihood, estimates } = fitTree(tree, { mle: true, fixed });
  const [x, y] = [plane.x, plane.y].map((name) => estimates[KT_NAMES.indexOf(name)]);
  return { axis, logLikelihoods, maximum: { logLikelihood, x, y } };
}

export function emPath(request: Plane & { readonly from: readonly [number, number] }): EmPath {
  const tree = sampleOf(request);
  const [x, y] = request.from.map((value) => clamp(value, INSET, 1 - INSET));
  const values = placeAt(request, x, y);
  const [across, up] = [KT_NAMES.indexOf(request.x), KT_NAMES.indexOf(request.y)];
  const expectAll = treeExpectation(tree.size)(tree);
  const expect = (at: Float64Array, counts: Float64Array): void => {
    expectAll(at, counts);
    // A parameter with no expected trials keeps its value.
    for (let j = 0; j < 4; j++) if (j !== across && j !== up) counts.fill(0, 2 * j, 2 * j + 2);
  };
  const derivatives = createDerivatives();
  const here = () => ({
    x: values[across],
    y: values[up],
    logLikelihood: masteryTimeLikelihood(tree, values, derivatives),
  });
  const points = [here()];
  const most = clamp(BUDGET / tree.size, 100, MOST_ITERATIONS);
  let converged = false;
  while (!converged && points.length <= most) {
    converged = runEm(expect, values, 1);
    points.push(here());
  }
  return { points, converged };
}

function sampleOf(plane: Plane): PrefixTree {
  checkExperiment({ ...plane, replicates: 2 });
  return createSampler(plane)(createRandom(plane.seed));
}

function placeAt(plane: Plane, x: number, y: number): Float64Array {
  return toVector({ ...plane.truth, [plane.x]: x, [plane.y]: y });
}
