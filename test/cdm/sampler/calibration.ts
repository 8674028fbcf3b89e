/** Simulation-based calibration, shared by the tests and scripts/calibrate.ts. */
import { randomNormal } from 'd3-random';
import { mean, sampleStandardDeviation, sum } from 'simple-statistics';
import { numberedQ } from '../../../src/core/data/qmatrix.ts';
import { createRandom, type Random } from '../../../src/core/math/random.ts';
import { resolveModel } from '../../../src/core/models/catalogue.ts';
import { GAP_POWER } from '../../../src/core/inference/policy.ts';
import { fitModel } from '../../../src/core/models/fit.ts';
import { toParameters } from '../../../src/core/inference/parameters.ts';
import { randomSchedule, simulate } from '../../../src/core/models/simulate.ts';
import { inlineRunner } from '../../../src/core/run/tasks.ts';

/** Skills 2 and 3 are seldom met without skill 1, so every kind of move is used. */
const CLASS = { q: numberedQ([[1], [2], [1, 2], [1, 3], [1, 2, 3]]), students: 10, steps: 12 };
const TRACE_POINTS = 396;
export const RANKED_DRAWS = 99;
const RANK_BINS = 10;
/** The 99.99% point of χ² with RANK_BINS − 1 degrees of freedom. */
const CHI_SQUARE_LIMIT = 33.72;
/** The two-sided 99.99% point of Student's t for 30 replicates, which more replicates only lower. */
const T_LIMIT = 4.5;

/** Values from the default priors, written apart from the sampler's own. */
export function drawFromPrior(
  values: readonly { name: string; of: string }[],
  random: Random,
): number[] {
  const normal = randomNormal.source(random)();
  const noise = new Map<string, Record<string, number>>();
  const drawNoise = (): Record<string, number> => {
    const [guess, slip] = [random(), random() / 2];
    return random() < Math.max(1 - slip - guess, 0) ** GAP_POWER ? { guess, slip } : drawNoise();
  };
  const drawA = (): number => {
    const a = Math.exp(normal());
    return a < 5 ? a : drawA();
  };
  return values.map(({ name, of }) => {
    if (name === 'b' || name === 'theta') return normal();
    if (name === 'a') return drawA();
    if (name !== 'guess' && name !== 'slip') return random();
    if (!noise.has(of)) noise.set(of, drawNoise());
    return noise.get(of)![name];
  });
}

/** One parameter's values in one replicate. */
export interface Replicate {
  /** 1 for each 95% interval that held the truth, and otherwise 0. */
  readonly covered: number[];
  /** Each truth's rank among the draws, from 0 to `RANKED_DRAWS`. Students' values have none. */
  readonly ranks: number[];
}

/** Draws a truth from the priors, simulates a class and fits it, again and again. By parameter name. */
export async function calibrate(
  model: string,
  clock: string,
  replicates: number,
  thinning: number,
) {
  const choice = { model, switches: { clock } };
  const resolved = resolveModel(choice);
  const specs = resolved.model.parameters(resolved.switches);
  const results: Record<string, Replicate[]> = {};
  for (let seed = 1; seed <= replicates; seed++) {
    const random = createRandom(seed, model.length, model.charCodeAt(4), clock.length);
    const design = randomSchedule({ ...CLASS, seed });
    const keys = specs.flatMap(({ name, drawn, ...spec }) =>
      drawn ? [] : spec.keys(design).map((of) => ({ name, of })),
    );
    const values = drawFromPrior(keys, random);
    const parameters = toParameters(keys.map((key, i) => ({ ...key, estimate: values[i] })));
    const newSeed = () => Math.floor(random() * 2 ** 32);
    const { data, truth } = simulate({ ...choice, ...CLASS, parameters, seed: newSeed() });
    const run = { chains: 1, burnIn: 150, draws: TRACE_POINTS * thinning, seed: newSeed() };
    const fit = await fitModel({ ...choice, data, ...run }, inlineRunner);
    for (const { name, of, low, high } of fit.estimates) {
      const own = ((results[name] ??= [])[seed - 1] ??= { covered: [], ranks: [] });
      const value = truth.get(name)!.get(of)!;
      own.covered.push(Number(low <= value && value <= high));
      const trace = fit.chains!.traces.find((each) => each.name === name && each.of === of);
      if (!trace) continue;
      const spacing = TRACE_POINTS / RANKED_DRAWS;
      own.ranks.push(trace.draws[0].filter((draw, i) => i % spacing === 0 && draw < value).length);
    }
  }
  return results;
}

/**
 * How one parameter fails calibration, if it does. Values of one replicate are correlated, so standard
 * errors come from the spread of the replicates' means.
 */
export function faultsOf(replicates: readonly Replicate[]): string[] {
  const standardError = (means: number[]) =>
    sampleStandardDeviation(means) / Math.sqrt(means.length);
  const faults: string[] = [];
  const shares = replicates.map(({ covered }) => mean(covered));
  const binomial = Math.sqrt((0.95 * 0.05) / (shares.length * replicates[0].covered.length));
  if (Math.abs(mean(shares) - 0.95) > T_LIMIT * Math.max(binomial, standardError(shares))) {
    faults.push(`95% intervals cover ${mean(shares).toFixed(3)}`);
  }
  const ranks = replicates.flatMap((each) => each.ranks);
  if (ranks.length === 0) return faults;
  const means = replicates.map((each) => mean(each.ranks));
  if (Math.abs(mean(means) - RANKED_DRAWS / 2) > T_LIMIT * standardError(means)) {
    faults.push(`the mean rank is ${mean(means).toFixed(1)}`);
  }
  const counts = Array<number>(RANK_BINS).fill(0);
  for (const rank of ranks) counts[Math.floor((rank * RANK_BINS) / (RANKED_DRAWS + 1))]++;
  const expected = ranks.length / RANK_BINS;
  const chiSquare = sum(counts.map((count) => (count - expected) ** 2 / expected));
  if (chiSquare > CHI_SQUARE_LIMIT) faults.push(`the ranks' χ² is ${chiSquare.toFixed(0)}`);
  return faults;
}
