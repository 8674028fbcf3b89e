/** Simulate, fit, repeat: the work behind every simulated figure. */
import { clamp } from '../../math/clamp.ts';
import { createRandom } from '../../math/random.ts';
import { optimise } from '../../hmm/optimise.ts';
import { rangesOf } from '../../hmm/fit-skill.ts';
import { masteryTimeLikelihood } from '../../hmm/mastery-time.ts';
import { angleAt, Objective, zeros } from '../../hmm/objective.ts';
import type { PrefixTree } from '../../hmm/prefix-tree.ts';
import { SIZE, toVector } from '../../hmm/values.ts';
import {
  fillsPatterns,
  mostPrefixes,
  PAPER_ITERATIONS,
  type ByParameter,
  type Experiment,
} from './design.ts';
import { treeExpectation } from '../../hmm/tree-forward-backward.ts';
import { runEm } from './em.ts';
import { patternExpectation } from '../../hmm/patterns.ts';
import { createSampler } from './sampler.ts';

/** Some of an experiment's replicates, from number `first` on, in the given random stream. */
export interface Batch extends Experiment {
  readonly seed: number;
  readonly stream: number;
  readonly first: number;
}

/** Fits a sample by maximum likelihood. The next call overwrites the values that it returns. */
type Fitter = (tree: PrefixTree) => Float64Array;

/** In log-likelihood. */
const TOLERANCE = 1e-9;
/** How far inside 0 and 1 the optimiser starts. On a bound, an angle's gradient is always 0. */
const INSET = 1e-3;

/** Prior, learn, guess and slip for each replicate in turn. */
export function fitReplicates(batch: Batch): Float64Array {
  const { protocol, seed, stream, first, replicates } = batch;
  const sample = createSampler(batch);
  const fit = protocol === 'paper' ? cappedFitter(batch) : convergedFitter(batch.truth);
  const estimates = new Float64Array(4 * replicates);
  for (let r = 0; r < replicates; r++) {
    const values = fit(sample(createRandom(seed, stream, first + r)));
    for (let j = 0; j < 4; j++) estimates[4 * r + j] = values[j];
  }
  return estimates;
}

function cappedFitter({ iterations = PAPER_ITERATIONS, ...cohort }: Experiment): Fitter {
  const expectationOn = fillsPatterns(cohort)
    ? patternExpectation(cohort.steps)
    : treeExpectation(mostPrefixes(cohort));
  const start = toVector(cohort.truth);
  const values = new Float64Array(SIZE);
  return (tree) => {
    values.set(start);
    runEm(expectationOn(tree), values, iterations);
    return values;
  };
}

export function convergedFitter(from: ByParameter): Fitter {
  let sample: PrefixTree;
  const objective = new Objective(
    (at, derivatives) => masteryTimeLikelihood(sample, at, derivatives),
    rangesOf({ mle: true }),
    false,
  );
  const start = toVector(from).map((value) => angleAt(clamp(value, INSET, 1 - INSET)));
  const angles = zeros(SIZE);
  const values = new Float64Array(SIZE);
  return (tree) => {
    sample = tree;
    for (let j = 0; j < SIZE; j++) angles[j] = start[j];
    optimise(objective, angles, TOLERANCE);
    for (let j = 0; j < 4; j++) values[j] = objective.valueAt(j, angles[j]);
    return values;
  };
}
