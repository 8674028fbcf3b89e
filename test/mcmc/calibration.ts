/** Simulation-based calibration, shared by the tests and scripts/calibrate.ts. */
import { randomNormal } from 'd3-random';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { createRandom, type Random } from '../../src/core/math/random.ts';
import { resolveModel } from '../../src/core/models/catalogue.ts';
import { GAP_POWER } from '../../src/core/estimation/policy.ts';
import { fitModel } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/models/parameters.ts';
import { randomSchedule, simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/tasks.ts';

/** Skills 2 and 3 are seldom met without skill 1, so every kind of move is used. */
const CLASS = { q: numberedQ([[1], [2], [1, 2], [1, 3], [1, 2, 3]]), students: 10, steps: 12 };
const TRACE_POINTS = 396;
const RANKED_DRAWS = 99;
export const RANK_BINS = 10;
/** The 99.99% point of χ² with RANK_BINS − 1 degrees of freedom. */
export const CHI_SQUARE_LIMIT = 33.72;

/** Values from the default priors, written apart from the sampler's own. */
export function drawFromPrior(values: readonly { name: string; of: string }[], random: Random): number[] {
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

export interface Tally {
  covered: number;
  intervals: number;
  /** How often the truth's rank among the draws fell in each tenth. Students' values have none. */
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
  const tallies = new Map<string, Tally>();
  for (let seed = 1; seed <= replicates; seed++) {
    const random = createRandom(seed, model.length, model.charCodeAt(4), clock.length);
    const design = randomSchedule({ ...CLASS, seed });
    const keys = specs.flatMap(({ name, drawn, ...spec }) => drawn ? [] : spec.keys(design).map((of) => ({ name, of })));
    const values = drawFromPrior(keys, random);
    const parameters = toParameters(keys.map((key, i) => ({ ...key, estimate: values[i] })));
    const newSeed = () => Math.floor(random() * 2 ** 32);
    const { data, truth } = simulate({ ...choice, ...CLASS, parameters, seed: newSeed() });
    const run = { chains: 1, burnIn: 150, draws: TRACE_POINTS * thinning, seed: newSeed() };
    const fit = await fitModel({ ...choice, data, ...run }, inlineRunner);
    for (const { name, of, low, high } of fit.estimates) {
      const tally = tallies.get(name) ?? {
        covered: 0,
        intervals: 0,
        ranks: Array(RANK_BINS).fill(0),
      };
      tallies.set(name, tally);
      const value = truth.get(name)!.get(of)!;
      tally.intervals++;
      if (low <= value && value <= high) tally.covered++;
      const trace = fit.chains!.traces.find((each) => each.name === name && each.of === of);
      if (!trace) continue;
      const spacing = TRACE_POINTS / RANKED_DRAWS;
      const rank = trace.draws[0].filter((draw, i) => i % spacing === 0 && draw < value).length;
      tally.ranks[Math.floor((rank * RANK_BINS) / (RANKED_DRAWS + 1))]++;
    }
  }
  return tallies;
}

/** Pearson's statistic against equal counts. */
export function chiSquare(counts: readonly number[]): number {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}
